//! The Turnstone server.

pub mod http;
