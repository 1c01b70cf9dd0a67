//! A level file as written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;
use crate::core::limits::BOARD_SIDE;

pub const MIN_SIDE: i32 = 5;
pub const MOST_UNITS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// Columns of the board.
    #[schemars(range(min = MIN_SIDE, max = BOARD_SIDE))]
    pub width: i32,
    /// Rows of the board. Those that are in neither team's zone are neutral.
    #[schemars(range(min = MIN_SIDE, max = BOARD_SIDE))]
    pub height: i32,
    /// The team that defends the rows from 0 on, and moves first.
    pub blue: Side,
    /// The team that defends the last rows.
    pub red: Side,
    /// How many cells a unit sees in every direction, diagonals included.
    #[serde(default = "three")]
    #[schemars(range(min = 1, max = BOARD_SIDE))]
    pub sight: u32,
    /// How many cells around its own flag's home a team must leave free. 0 turns the rule off.
    #[serde(default = "three")]
    #[schemars(range(min = 0, max = 16))]
    pub keep_out: u32,
    /// The score that wins at once.
    #[serde(default = "three")]
    #[schemars(range(min = 1, max = 9))]
    pub points_to_win: u32,
    /// After this many moves, both teams' together, the higher score wins.
    #[serde(default = "default_move_limit")]
    #[schemars(range(min = 2, max = 10_000))]
    pub move_limit: u32,
    /// How many of its team's turns a tagged unit sits out. With 0 it respawns at once.
    #[serde(default)]
    #[schemars(range(min = 0, max = 50))]
    pub respawn_delay: u32,
    /// After how many turns of each team a dropped flag goes home by itself. With 0 it never does.
    #[serde(default)]
    #[schemars(range(min = 0, max = 200))]
    pub flag_return: u32,
    /// The seconds allowed for a turn, after which it is passed. 0 turns the clock off.
    #[serde(default)]
    #[schemars(range(min = 0, max = 3600))]
    pub turn_seconds: u32,
    /// Whether the teams plan a step for every unit in secret, and then move at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub simultaneous: bool,
    /// One string a row: `.` open ground, `#` hedge, `~` pond, `*` tall grass. A number repeats the
    /// next character. An empty list means that all is open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = BOARD_SIDE))]
    pub tiles: Vec<String>,
}

/// One team's end of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Side {
    /// Rows in the team's own zone.
    #[schemars(range(min = 1, max = BOARD_SIDE))]
    pub depth: i32,
    /// The home of the team's flag.
    pub flag: Cell,
    /// Where each unit starts and respawns, in the order of their ids.
    #[schemars(length(min = 1, max = MOST_UNITS))]
    pub starts: Vec<Cell>,
}

fn three() -> u32 {
    3
}

fn default_move_limit() -> u32 {
    2000
}
