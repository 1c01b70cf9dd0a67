//! Making and sharing levels. Playing depends on nothing in here.

pub mod admin;
pub mod analytics;
pub mod editor;
pub mod levels;
