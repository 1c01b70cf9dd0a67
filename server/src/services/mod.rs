//! What the site does, a module for each part of it. Only these reach the store.
//!
//! A method that shows or changes something private takes a permit from [`access`] in place of an
//! id. So a route cannot call it without having asked.

pub(crate) mod access;
pub(crate) mod accounts;
pub(crate) mod analytics;
mod app;
pub mod catalog;
pub(crate) mod community;
pub(crate) mod dailies;
mod films;
pub(crate) mod groups;
pub(crate) mod insights;
pub(crate) mod levels;
pub(crate) mod lobby;
pub(crate) mod monitoring;
pub(crate) mod packs;
mod paging;
pub(crate) mod play;
pub(crate) mod player_ratings;
pub(crate) mod profiles;
pub(crate) mod ranking;
pub(crate) mod replays;
pub(crate) mod site;
pub(crate) mod training;
pub(crate) mod unfurls;

pub use self::app::App;
// The store's types that services take as arguments.
pub(crate) use crate::store::{PackSelection, PlayerKey, SessionSelection, Window};
