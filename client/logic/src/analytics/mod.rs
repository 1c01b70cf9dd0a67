//! What the analysts' pages work out for themselves.

pub mod chart;
pub mod parameters;
pub mod plot;
pub mod trail;
pub mod words;
