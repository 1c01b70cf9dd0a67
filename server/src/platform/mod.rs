//! What every other floor may use. Nothing here knows of levels, sessions or SQL.

pub(crate) mod about;
pub mod clock;
pub mod config;
pub(crate) mod data_folder;
pub(crate) mod day;
pub mod error;
pub(crate) mod lru;
pub(crate) mod metrics;
pub(crate) mod names;
pub(crate) mod prose;
pub(crate) mod random;
pub(crate) mod scheduler;
pub(crate) mod search;
pub(crate) mod token_hash;
pub(crate) mod topics;
