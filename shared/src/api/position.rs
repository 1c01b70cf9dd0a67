//! The positions that people reach, and what they play there.

use serde::{Deserialize, Serialize};

use super::{Example, LevelId, Outlook, Picture};
use crate::core::cell::Cell;
use crate::core::game::{Seat, Status};
use crate::core::json::Json;

/// Which position of a level to explore. Without `session` it is the commonest opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct PositionRequest {
    /// The number of a session that reached it.
    pub session: Option<i64>,
    /// After how many actions it did so.
    pub after: u32,
    /// Whether to ask the solver about each move, which can take four seconds.
    pub solve: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ReachedPosition {
    /// As `actions.position` has it.
    pub position: String,
    pub game: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub level_name: String,
    pub revision: u32,
    /// With no secrets.
    pub picture: Picture,
    /// For the first seat.
    pub status: Status,
    /// A session that reached it, and after how many actions.
    pub session: i64,
    pub after: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PositionReport {
    pub reached: ReachedPosition,
    /// How many sessions were searched for it.
    pub sample: u32,
    /// Whether older ones were left out.
    pub has_older: bool,
    /// How many of them acted in it.
    pub sessions: u32,
    /// How often they undid, restarted or resigned there.
    pub retreats: u32,
    /// The commonest twenty, the commonest first.
    pub moves: Vec<PlayedMove>,
    /// How often any other was played.
    pub other_moves: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PlayedMove {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub action: Json,
    pub seat: Seat,
    /// The seat's name. Null in a puzzle.
    pub side: Option<String>,
    pub cell: Option<Cell>,
    pub count: u32,
    /// How many of those times it was on a line that won for its seat, and so was not taken back.
    pub wins: u32,
    /// After it, for its seat.
    pub status: Status,
    /// Whether a win is left after it. Null in a contest, and until the solver has been asked and
    /// has had the time. Asking again goes on from there.
    pub outlook: Option<Outlook>,
    /// Just after it, in a line that won if there is one.
    pub example: Example,
}
