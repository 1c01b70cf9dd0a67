//! The Turnstone server and its commands. The crate is internal and has no stable API.

pub mod app;
mod catalog;
pub mod clock;
pub mod commands;
mod error;
pub mod http;
mod players;
mod random;
mod sessions;
pub mod shipped;
pub mod store;
mod workers;
