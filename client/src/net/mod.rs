//! Talking to the server. Only [`api`] knows its paths, and every call of the API goes through `http`.

pub mod api;
pub mod events;
mod http;
mod listing;
pub mod my_games;
pub mod offline;
pub mod outbox;
pub mod parts;
pub mod scenery;
mod upgrade;

pub use turnstone_client_logic::failure::Failure;

pub use self::http::Url;
pub use self::listing::{Listing, Pages};
