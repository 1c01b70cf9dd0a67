//! Talking to the server.

pub mod http;
pub mod outbox;
pub mod routes;
pub mod stream;

pub use self::http::Failure;
