//! The Turnstone server and its commands. The crate is internal and has no stable API.

mod accounts;
pub mod analytics;
pub mod app;
mod catalog;
pub mod clock;
pub mod commands;
mod dailies;
mod data_folder;
mod day;
mod error;
pub mod http;
mod leaderboards;
mod library;
mod metrics;
mod players;
mod random;
mod sessions;
pub mod shipped;
pub mod store;
mod text;
mod workers;

pub use self::error::ErrorKind;
