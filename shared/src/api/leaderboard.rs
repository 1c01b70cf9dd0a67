//! Leaderboards.

use serde::{Deserialize, Serialize};

use super::SessionId;
use crate::engine::contest::BotSkill;

/// The best unaided win of each player on one revision of a level, and on those that play like it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Leaderboard {
    pub revision: u32,
    pub par: Option<u32>,
    /// The bot that was beaten. Null for a puzzle.
    pub difficulty: Option<BotSkill>,
    /// The first fifty.
    pub items: Vec<Placing>,
    /// The viewer's, wherever it comes.
    pub own: Option<Placing>,
    /// Everyone's results, by turns.
    pub histogram: Vec<Tally>,
    /// A revision for each of the level's leaderboards that has entries and is not the current
    /// one, newest first.
    pub earlier_revisions: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Placing {
    /// Equal results share a rank, and are listed earliest first.
    pub rank: u32,
    pub name: String,
    pub turns: u32,
    /// Milliseconds since 1970.
    pub at: i64,
    /// The session, if its replay is shared or is the viewer's.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub replay: Option<SessionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub turns: u32,
    pub players: u32,
}
