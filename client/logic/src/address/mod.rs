//! The address of each page. People keep these as links, so a released one never changes.
//!
//! The client's `app.rs` has the routes that match them.

#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::net::Ipv4Addr;

use turnstone_shared::api::{
    CollectionId, DashboardId, GroupCode, InvitationCode, LevelId, LevelRef, Note, PlayerId,
    PlaytestCode, QueryId, ReplayRef, SessionId, Vantage,
};

use crate::query::Query;

/// A path on this site, with its query. Only this module makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What can stand for a level in a path.
pub trait AnyLevelId: Display {}

impl AnyLevelId for LevelId {}
impl AnyLevelId for LevelRef {}

/// What can stand for a replay in a path.
pub trait AnyReplayId: Display {}

impl AnyReplayId for SessionId {}
impl AnyReplayId for ReplayRef {}
impl AnyReplayId for OpenedFile {}

/// The replay file that was opened in this tab, which has no id.
pub struct OpenedFile;

impl OpenedFile {
    /// Stands where an id would.
    pub const SEGMENT: &str = "file";
}

impl Display for OpenedFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Self::SEGMENT)
    }
}

/// Where a replay opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReplayPosition {
    /// How many actions have been played.
    pub at: u32,
    pub vantage: Option<Vantage>,
    /// The action after which no win was left.
    pub mark: Option<u32>,
}

impl ReplayPosition {
    pub fn after(action: u32) -> Self {
        Self { at: action, ..Self::default() }
    }

    /// Passes over any value that makes no sense, so that a mangled link still opens its replay.
    pub fn read(query: &Query) -> Self {
        let number = |key| query.get(key)?.parse().ok();
        Self {
            at: number("at").unwrap_or(0),
            vantage: query.get("as").and_then(|word| word.parse().ok()),
            mark: number("mark"),
        }
    }
}

/// Whether a host, as a browser spells it, means whichever computer it is typed on.
pub fn is_loopback(host: &str) -> bool {
    let is_local = |ip: Ipv4Addr| ip.is_loopback() || ip.is_unspecified();
    host.rsplit('.').next() == Some("localhost")
        || matches!(host, "[::1]" | "[::]")
        || host.parse().is_ok_and(is_local)
}

pub fn home() -> Address {
    Address("/".to_owned())
}

/// A game's shipped levels.
pub fn campaign(game: &str) -> Address {
    Address(format!("/games/{game}"))
}

pub fn todays_dailies() -> Address {
    Address("/daily".to_owned())
}

pub fn dailies(day: &str) -> Address {
    Address(format!("/daily/{day}"))
}

pub fn training(game: &str) -> Address {
    Address(format!("/training/{game}"))
}

/// Leads on to the player's next puzzle of training. `wishes` may name a `mechanic`, or `missed`.
pub fn next_puzzle(game: &str, wishes: &Query) -> Address {
    Address(format!("/training/{game}/next{wishes}"))
}

pub fn community(filters: &Query) -> Address {
    Address(format!("/community{filters}"))
}

/// The viewer's own stars, ratings and record.
pub fn own_profile() -> Address {
    Address("/me".to_owned())
}

pub fn profile(player: &PlayerId) -> Address {
    Address(format!("/players/{player}"))
}

pub fn levels_by(author: &PlayerId) -> Address {
    community(&Query::new().with("author", author))
}

pub fn tagged(tag: &str) -> Address {
    community(&Query::new().with("tag", &tag))
}

pub fn level(level: &dyn AnyLevelId) -> Address {
    Address(format!("/levels/{level}"))
}

pub fn playtest(code: &PlaytestCode) -> Address {
    Address(format!("/playtests/{code}"))
}

pub fn collection(id: &CollectionId) -> Address {
    Address(format!("/collections/{id}"))
}

/// A pack with its drafts, for its testers.
pub fn pack_playtest(code: &PlaytestCode) -> Address {
    Address(format!("/pack-playtests/{code}"))
}

/// The terms of a pack's group, and the way to join it.
pub fn group_invitation(code: &GroupCode) -> Address {
    Address(format!("/groups/{code}"))
}

pub fn account() -> Address {
    Address("/account".to_owned())
}

pub fn recovery() -> Address {
    Address("/account/recover".to_owned())
}

pub fn password_reset(code: &str) -> Address {
    Address(format!("/account/recover/{code}"))
}

/// Leads on to the player's unfinished session of a level, or to a new one.
pub fn play(level: &dyn AnyLevelId) -> Address {
    Address(format!("/play/{level}"))
}

/// A contest's options.
pub fn new_game(level: &dyn AnyLevelId) -> Address {
    Address(format!("/new/{level}"))
}

/// A contest's options, with its seed filled in if there is one.
pub fn new_game_on(level: &dyn AnyLevelId, seed: Option<&str>) -> Address {
    Address(format!("/new/{level}{}", Query::new().with_optional("seed", seed)))
}

/// A contest's options, set for a challenge in the lobby.
pub fn new_challenge(level: &dyn AnyLevelId) -> Address {
    Address(format!("/new/{level}?for=lobby"))
}

pub fn lobby() -> Address {
    Address("/lobby".to_owned())
}

/// Other people's game, live.
pub fn broadcast(id: &SessionId) -> Address {
    Address(format!("/watch/{id}"))
}

pub fn invitation(code: &InvitationCode) -> Address {
    Address(format!("/join/{code}"))
}

pub fn session(id: &SessionId) -> Address {
    Address(format!("/sessions/{id}"))
}

pub fn replays() -> Address {
    Address("/replays".to_owned())
}

pub fn replay(replay: &dyn AnyReplayId) -> Address {
    Address(format!("/replays/{replay}"))
}

pub fn replay_at(replay: &dyn AnyReplayId, position: ReplayPosition) -> Address {
    let query = Query::new()
        .with("at", &position.at)
        .with_optional("as", position.vantage)
        .with_optional("mark", position.mark);
    Address(format!("/replays/{replay}{query}"))
}

pub fn my_levels() -> Address {
    Address("/studio".to_owned())
}

/// Makes a draft, and leads on to its editor.
pub fn new_level(game: &str) -> Address {
    Address(format!("/studio/new/{game}"))
}

pub fn editor(level: &LevelId) -> Address {
    Address(format!("/studio/levels/{level}"))
}

pub fn remix(level: &dyn AnyLevelId) -> Address {
    Address(format!("/studio/remix/{level}"))
}

/// The notes on one of the player's levels, or on all.
pub fn notes(level: Option<&LevelId>) -> Address {
    Address(format!("/studio/notes{}", Query::new().with_optional("level", level)))
}

/// The writer's replay, at the position that a note is about and as they saw it.
pub fn noted_position(note: &Note) -> Address {
    let vantage = Some(Vantage::of(note.seat));
    replay_at(&note.session, ReplayPosition { vantage, ..ReplayPosition::after(note.at) })
}

pub fn new_collection() -> Address {
    Address("/studio/collections".to_owned())
}

pub fn collection_editor(id: &CollectionId) -> Address {
    Address(format!("/studio/collections/{id}"))
}

/// A pack's page for its owner.
pub fn pack_overview(id: &CollectionId) -> Address {
    Address(format!("/studio/packs/{id}"))
}

/// A pack's group, for its owner.
pub fn pack_group(id: &CollectionId) -> Address {
    Address(format!("/studio/groups/{id}"))
}

pub fn insights(level: &LevelId, filters: &Query) -> Address {
    Address(format!("/studio/insights/{level}{filters}"))
}

pub fn analytics() -> Address {
    Address("/studio/analytics".to_owned())
}

pub fn console() -> Address {
    Address("/studio/console".to_owned())
}

pub fn saved_query(id: &QueryId) -> Address {
    Address(format!("/studio/console{}", Query::new().with("query", id)))
}

/// The console, with a query in it.
pub fn console_with(query: &Query) -> Address {
    Address(format!("/studio/console{query}"))
}

pub fn dashboard(id: &DashboardId) -> Address {
    Address(format!("/studio/dashboards/{id}"))
}

pub fn admin() -> Address {
    Address("/studio/admin".to_owned())
}
