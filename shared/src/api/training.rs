//! Training: endless rated puzzles.

use serde::{Deserialize, Serialize};

use super::{Outlook, PlayerRating, SeatRating, SessionId};
use crate::core::cell::Cell;
use crate::core::json::Json;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NextPuzzle {
    /// A mechanic that the puzzle must need.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mechanic: Option<String>,
    /// Whether to have a missed puzzle again, unrated, rather than a new one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed: bool,
}

/// How a session of training stands. Only its first try counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct TrainingTry {
    /// Null until a win, a loss, a resignation, an undo, a restart or a hint decides it.
    pub won: Option<bool>,
    /// The player's. Null unless the try is rated.
    pub rating: Option<SeatRating>,
    /// As it was before the try.
    pub puzzle_rating: i32,
    /// Those that the puzzle cannot be won at par without.
    pub mechanics: Vec<String>,
}

/// What went wrong in a try that was missed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Miss {
    /// Of the position in which the try ended.
    pub outlook: Outlook,
    /// How many of its moves are known to leave a win. A fork `at` this retries from there.
    pub sound_moves: u32,
    /// The move after those, if it is proven to have lost the win.
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Mistake {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub action: Json,
    /// Where it took place. Null for a wait.
    pub cell: Option<Cell>,
    /// The view in which it was played.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub before: Json,
    /// The view that it led to.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub after: Json,
}

/// A player's rated puzzles of one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct TrainingRecord {
    pub rating: PlayerRating,
    /// The oldest first.
    pub history: Vec<RatedPuzzle>,
    /// Every mechanic that can be asked for. A puzzle counts for each that it needs.
    pub mechanics: Vec<MechanicRecord>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct RatedPuzzle {
    /// When it was decided, in milliseconds since 1970.
    pub at: i64,
    pub won: bool,
    /// The player's, after it.
    pub rating: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct MechanicRecord {
    pub mechanic: String,
    pub tries: u32,
    pub wins: u32,
}

/// Where the caller stands in one game's training.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct TrainingOverview {
    /// Its history is of the latest 100 puzzles.
    pub record: TrainingRecord,
    /// The session that has yet to be decided.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub current: Option<SessionId>,
    /// How many puzzles they missed at their latest try.
    pub missed: u32,
}
