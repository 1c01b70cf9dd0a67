//! Replays as the viewer shows them.

mod build;

use serde::{Deserialize, Serialize};

pub use self::build::KeptMoves;
use super::LevelId;
use crate::core::game::{Seat, Status};
use crate::core::json::Json;

/// Through whose eyes a contest is watched. A puzzle has only the first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Vantage {
    #[default]
    First,
    Second,
    /// With no secrets.
    Full,
}

impl Vantage {
    pub fn of(seat: Seat) -> Self {
        if seat == Seat::SECOND { Self::Second } else { Self::First }
    }

    /// The seat that a shot's status is for.
    pub fn seat(self) -> Seat {
        if self == Self::Second { Seat::SECOND } else { Seat::FIRST }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), derive(utoipa::IntoParams))]
#[cfg_attr(not(target_arch = "wasm32"), into_params(parameter_in = Query))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct FilmRequest {
    pub vantage: Vantage,
    /// The first shot wanted. Shot 0 is the start, and shot N follows action N.
    pub from: u32,
    /// Watch even if that spoils the level, and be unranked there for it.
    pub spoil: bool,
}

/// A replay's outline, and some of its positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Film {
    pub game: String,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub level_name: String,
    /// Empty for a puzzle.
    pub seat_names: Vec<String>,
    /// The seat to watch from at first: the viewer's own, or else that of a bot's opponent.
    pub seat: Seat,
    /// The seats that a fork may take. Empty for a puzzle.
    pub sides: Vec<Seat>,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub board: Json,
    /// One for each action of the log.
    pub outline: Vec<Mark>,
    /// They start at the `from` that was asked for. There are at most 100, and they end with the one
    /// that brings them to 2 MiB.
    pub shots: Vec<Shot>,
    /// Whether anyone with the link may watch. Null unless the viewer played in it.
    pub shared: Option<bool>,
    /// Whether its players can leave notes for the level's author.
    #[serde(default)]
    pub takes_notes: bool,
}

impl Film {
    pub const SHOTS: usize = 100;
    pub const SHOT_BYTES: usize = 2 << 20;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub kind: MarkKind,
    /// For the first seat.
    pub status: Status,
    pub turns: u32,
    /// Whether it is part of a line that won or of the one that the session ended on, and so was
    /// not taken back. A restart that follows a win is kept too.
    pub kept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum MarkKind {
    Move,
    Undo,
    Redo,
    Restart,
    Resign,
}

/// A position, and the events that led to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    pub status: Status,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub view: Json,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub events: Vec<Json>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Sharing {
    pub shared: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ForkRequest {
    /// How many of the replay's actions to start with.
    pub at: u32,
    /// The seat to take in a contest. A bot takes the other.
    #[serde(default)]
    pub side: Option<Seat>,
    /// As for a film.
    #[serde(default)]
    pub spoil: bool,
}
