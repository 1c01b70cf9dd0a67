//! The bodies of the HTTP API. Outside programs rely on their JSON, so fields are only ever added.

mod account;
mod admin;
mod analytics;
mod authoring;
mod community;
mod contest;
mod daily;
mod error;
mod film;
mod hint;
mod level;
mod player;
mod rating;
mod session;

use serde::{Deserialize, Serialize};

pub use self::account::*;
pub use self::admin::*;
pub use self::analytics::*;
pub use self::authoring::*;
pub use self::community::*;
pub use self::contest::*;
pub use self::daily::*;
pub use self::error::*;
pub use self::film::*;
pub use self::hint::*;
pub use self::level::*;
pub use self::player::*;
pub use self::rating::{NotARating, Rating};
pub use self::session::*;

/// JSON whose shape belongs to a game, carried without being parsed.
pub type Json = Box<serde_json::value::RawValue>;

/// One page of a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass this as `cursor` to get the next page. Null on the last.
    pub next: Option<String>,
}

impl<T> Page<T> {
    /// A list that is complete in one page.
    pub fn whole(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), next: None }
    }
}
