//! The Turnstone server and its commands. The crate is internal and has no stable API.
//!
//! Each module here is a floor, and imports only from those listed after it: [`commands`],
//! [`http`], [`services`], [`store`], `scoring` and [`platform`].

pub mod commands;
pub mod http;
pub mod platform;
mod scoring;
pub mod services;
pub mod store;
