//! The top floor: the messages that Turnstone's programs exchange.
//!
//! The types at this level are the bodies of the HTTP API. Outside programs rely on their JSON, so
//! fields are only ever added. Their doc comments are the descriptions in the OpenAPI document,
//! where an id is a plain string and `schema(as = ...)` keeps the name that a type was released by.
//!
//! Code that builds or follows these messages needs both them and the games, so it is here too:
//! [`Shot::of`] turns a position into a shot of a film, [`mirror`] is the client's half of a session, and
//! [`review`] is what the editor and its worker say to each other.

mod about;
mod account;
mod admin;
mod analytics;
mod authoring;
mod checkpoint;
#[cfg(feature = "sqlx")]
mod columns;
mod community;
mod comparison;
mod console;
mod contest;
mod daily;
mod error;
mod film;
mod group;
mod hint;
mod leaderboard;
mod level;
mod level_history;
pub mod mirror;
mod note;
mod offline;
mod online;
mod pack;
pub mod pack_file;
mod pack_import;
mod player;
mod player_rating;
mod position;
mod profile;
mod reference;
pub mod review;
mod session;
#[cfg(test)]
mod tests;
mod training;

use serde::{Deserialize, Serialize};

pub use self::about::*;
pub use self::account::*;
pub use self::admin::*;
pub use self::analytics::*;
pub use self::authoring::*;
pub use self::checkpoint::*;
pub use self::community::*;
pub use self::comparison::*;
pub use self::console::*;
pub use self::contest::*;
pub use self::daily::*;
pub use self::error::*;
pub use self::film::*;
pub use self::group::*;
pub use self::hint::*;
pub use self::leaderboard::*;
pub use self::level::*;
pub use self::level_history::*;
pub use self::note::*;
pub use self::offline::*;
pub use self::online::*;
pub use self::pack::*;
pub use self::pack_import::*;
pub use self::player::*;
pub use self::player_rating::*;
pub use self::position::*;
pub use self::profile::*;
pub use self::reference::*;
pub use self::session::*;
pub use self::training::*;
pub use crate::core::history::History;
pub use crate::core::id::{
    BackgroundQueryId, CheckpointId, CollectionId, DailyId, DashboardId, GroupCode, GroupMemberId,
    InvitationCode, LevelId, NoteId, PlayerId, PlaytestCode, QueryId, SessionId,
};
pub use crate::engine::interval::Interval;
pub use crate::engine::rating::{NotARating, Rating};
pub use crate::engine::search::{Hint, HintStep, Outlook};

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
