//! A level file as written. [`Level`](super::Level) is one that passed its checks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::Bounds;
use super::furniture::Linked;
use super::numeric_grid::GridRow;
use super::setting::Setting;
use super::view::GuardKind;
use crate::core::cell::Cell;
use crate::core::limits;

pub const DEFAULT_BLAST_RANGE: u32 = 3;
pub const DEFAULT_HEARING_RADIUS: u32 = 8;
pub const DEFAULT_MEMORY_TTL: u32 = 8;
pub const DEFAULT_MAX_ACTIVE: u32 = 4;
pub const DEFAULT_MAX_PER_TURN: u32 = 1;

const GRID_TILES: i32 = limits::BOARD_SIDE * limits::BOARD_SIDE;
/// Of crates, of doors and of plates.
pub(super) const MOST_FURNITURE: usize = 256;
const MOST_BOMBS: u32 = 256;
/// The solver keeps a budget or a memory's age in 16 bits.
const MOST_COUNTED: u16 = u16::MAX;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Draft {
    /// Where the rows lie on the grid. Left out, they are centred.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// One string a row: `#` wall, `.` or `S` floor, `T` target, `G` guard, `C` crate, `D` door,
    /// `P` plate, space or `_` void. A number repeats the next character. An empty list means all floor.
    #[schemars(length(max = limits::BOARD_SIDE))]
    pub tiles: Vec<String>,
    /// The board in place of `tiles`, from (0, 0): rows of 0 for floor, 1 for wall and 2 for void.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::BOARD_SIDE), extend("deprecated" = true))]
    pub grid: Vec<GridRow>,
    /// Guards, whose ids count from 0 through this list and then through the other `G` tiles.
    #[schemars(length(max = limits::ENEMIES))]
    pub guards: Vec<Guard>,
    /// Targets, beside those on `T` tiles.
    #[schemars(length(max = GRID_TILES))]
    pub targets: Vec<Cell>,
    /// Crates, beside those on `C` tiles. They stop guards, sound and blasts, and blasts push them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MOST_FURNITURE))]
    pub crates: Vec<Cell>,
    /// Doors, beside those on `D` tiles. A closed one is a wall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MOST_FURNITURE))]
    pub doors: Vec<Linked>,
    /// Plates, beside those on `P` tiles. A guard or a crate on one holds its doors open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = MOST_FURNITURE))]
    pub plates: Vec<Linked>,
    /// Where the level takes place. It changes only how the level looks and sounds.
    #[serde(skip_serializing_if = "Setting::is_default")]
    #[schemars(extend("default" = Setting::default()))]
    pub setting: Setting,
    /// What the player may place.
    pub bombs: Bombs,
    /// Blasts, hearing and undo.
    pub config: Config,
    /// How the level is won.
    pub win: Win,
    /// How the level is lost.
    pub fail: Fail,
    /// Help drawn on the board.
    pub hints: Hints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Guard {
    /// The column of the grid.
    pub x: i32,
    /// The row of the grid.
    pub y: i32,
    /// How far this guard hears, if not as far as the level's other guards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = GRID_TILES))]
    pub hearing_radius: Option<u32>,
    /// A deaf guard hears nothing, a fast one takes two steps, and a brave one ignores ticking while
    /// it remembers an explosion.
    #[serde(default, skip_serializing_if = "GuardKind::is_normal")]
    #[schemars(extend("default" = GuardKind::Normal))]
    pub kind: GuardKind,
}

impl Guard {
    /// A guard with nothing unusual about it.
    pub const fn at(Cell { x, y }: Cell) -> Self {
        Self { x, y, hearing_radius: None, kind: GuardKind::Normal }
    }

    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

// A setting with a second spelling is an option, so that the check can tell which were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Bombs {
    /// Whether bombs can wait for up to three turns, ticking. Otherwise they explode at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("default" = false))]
    pub timers_allowed: Option<bool>,
    /// The most bombs on the board at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MOST_BOMBS), extend("default" = DEFAULT_MAX_ACTIVE))]
    pub max_active: Option<u32>,
    /// The most bombs placed in one turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MOST_BOMBS), extend("default" = DEFAULT_MAX_PER_TURN))]
    pub max_per_turn: Option<u32>,
    /// The most bombs placed in the whole level. Left out, there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MOST_COUNTED))]
    pub budget: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    /// How many tiles a blast reaches in each direction.
    #[schemars(range(min = 1, max = limits::BOARD_SIDE))]
    pub blast_range: u32,
    /// How many steps of walking away a guard hears a sound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = GRID_TILES), extend("default" = DEFAULT_HEARING_RADIUS))]
    pub hearing_radius: Option<u32>,
    /// For how many turns a guard keeps walking toward an explosion that it heard.
    #[serde(rename = "memoryTTL")]
    #[schemars(range(max = MOST_COUNTED))]
    pub memory_ttl: u32,
    /// Whether a blast turns the ticking bombs that it covers red.
    pub chain_reactions: bool,
    /// Whether turns can be taken back.
    pub undo_enabled: bool,
    #[serde(flatten)]
    pub aliases: Aliases,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            blast_range: DEFAULT_BLAST_RANGE,
            hearing_radius: None,
            memory_ttl: DEFAULT_MEMORY_TTL,
            chain_reactions: false,
            undo_enabled: true,
            aliases: Aliases::default(),
        }
    }
}

// Read and never written. The schema marks them deprecated so that editors do not offer them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Aliases {
    /// Another name for `config.hearingRadius`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = GRID_TILES), extend("deprecated" = true))]
    pub default_hearing_radius: Option<u32>,
    /// Another name for `bombs.timersAllowed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("deprecated" = true))]
    pub timers_allowed: Option<bool>,
    /// Another name for `bombs.maxActive`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MOST_BOMBS), extend("deprecated" = true))]
    pub max_active_bombs: Option<u32>,
    /// Another name for `bombs.maxPerTurn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = MOST_BOMBS), extend("deprecated" = true))]
    pub max_bombs_per_turn: Option<u32>,
    /// The side of the grid: 64, or with `grid` any side that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("deprecated" = true))]
    pub grid_size: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Win {
    /// Must be true: there is no other way to win.
    #[schemars(extend("const" = true))]
    pub destroy_all_targets: bool,
}

impl Default for Win {
    fn default() -> Self {
        Self { destroy_all_targets: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Fail {
    /// Must be true: a guard's death always loses.
    #[schemars(extend("const" = true))]
    pub no_guard_deaths: bool,
}

impl Default for Fail {
    fn default() -> Self {
        Self { no_guard_deaths: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Hints {
    /// Whether to draw blast previews, ripples and the guards' intentions.
    pub visual_overlays: bool,
}

impl Default for Hints {
    fn default() -> Self {
        Self { visual_overlays: true }
    }
}
