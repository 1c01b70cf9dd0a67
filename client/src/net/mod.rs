//! Talking to the server.

mod http;
pub mod outbox;
pub mod routes;

pub use self::http::Failure;
