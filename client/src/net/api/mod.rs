//! A function for each call of the API, in a file for each resource.
//!
//! An `async` function makes one request. One that returns a [`Listing`](super::Listing) or a
//! [`Url`](super::Url) only says where a list or a file is.

mod accounts;
mod admin;
mod analytics;
mod checkpoints;
mod collections;
mod drafts;
mod groups;
mod level_history;
mod levels;
mod notes;
mod offline;
mod online;
mod pack_files;
mod packs;
mod profiles;
mod replays;
mod sessions;
mod training;

pub use self::accounts::*;
pub use self::admin::*;
pub use self::analytics::*;
pub use self::checkpoints::*;
pub use self::collections::*;
pub use self::drafts::*;
pub use self::groups::*;
pub use self::level_history::*;
pub use self::levels::*;
pub use self::notes::*;
pub(super) use self::offline::*;
pub use self::online::*;
pub use self::pack_files::*;
pub use self::packs::*;
pub use self::profiles::*;
pub use self::replays::*;
pub use self::sessions::*;
pub use self::training::*;
