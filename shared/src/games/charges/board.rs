//! The part of a level that never changes: its terrain and its tuning.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::furniture::{Linked, door_judge};
use super::ground::Ground;
use super::setting::Setting;
use super::view::{Timer, View};
use crate::core::cell::Cell;
use crate::core::game::Status;
use crate::core::limits::BOARD_SIDE;

/// The rectangle of the 64 by 64 grid that a level fills. Everything outside it is void.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Bounds {
    /// The leftmost column.
    #[schemars(range(min = 0, max = BOARD_SIDE - 1))]
    pub x: i32,
    /// The top row.
    #[schemars(range(min = 0, max = BOARD_SIDE - 1))]
    pub y: i32,
    /// The width in tiles.
    #[schemars(range(min = 1, max = BOARD_SIDE))]
    pub w: i32,
    /// The height in tiles.
    #[schemars(range(min = 1, max = BOARD_SIDE))]
    pub h: i32,
}

impl Bounds {
    pub const GRID: Self = Self { x: 0, y: 0, w: BOARD_SIDE, h: BOARD_SIDE };

    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.x + self.w).contains(&cell.x) && (self.y..self.y + self.h).contains(&cell.y)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.y + self.h)
            .flat_map(move |y| (self.x..self.x + self.w).map(move |x| Cell::new(x, y)))
    }

    /// A cell's place among [`Bounds::cells`].
    pub(super) fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| ((cell.y - self.y) * self.w + cell.x - self.x) as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    /// Stops guards, sound and blasts.
    Wall,
    /// Stops guards and sound, but blasts cross it.
    Void,
}

impl Tile {
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Void => '_',
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub bounds: Bounds,
    /// One full row of [`Tile::symbol`]s for each row of the bounds.
    pub tiles: Vec<String>,
    pub timers_allowed: bool,
    pub max_active: u32,
    pub max_per_turn: u32,
    pub budget: Option<u32>,
    pub blast_range: u32,
    /// For how many turns after an explosion its memory steers a guard.
    #[serde(rename = "memoryTTL")]
    pub memory_ttl: u32,
    pub visual_overlays: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chain_reactions: bool,
    /// In reading order. The tile of a door or a plate is floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Linked>,
    /// In reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plates: Vec<Linked>,
    /// Where the targets stood at the start, in reading order.
    #[serde(default)]
    pub target_sites: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Setting::is_default")]
    pub setting: Setting,
    #[serde(skip)]
    pub(super) disabled: DisabledRules,
}

/// Rules that the solver switches off to learn whether a level needs them. No file can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DisabledRules {
    pub shielding: bool,
    pub loudness: bool,
    pub pushing: bool,
}

impl Board {
    pub fn tile(&self, cell: Cell) -> Tile {
        let symbol = || {
            let row = self.tiles.get(usize::try_from(cell.y.checked_sub(self.bounds.y)?).ok()?)?;
            row.as_bytes().get(usize::try_from(cell.x.checked_sub(self.bounds.x)?).ok()?)
        };
        match symbol() {
            Some(b'.') => Tile::Floor,
            Some(b'#') => Tile::Wall,
            _ => Tile::Void,
        }
    }

    /// Whether each of [`Bounds::cells`] is floor. Every turn asks, so this reads whole rows.
    pub(super) fn floor(&self) -> Vec<bool> {
        let mut floor = vec![false; (self.bounds.w * self.bounds.h) as usize];
        for (row, symbols) in floor.chunks_mut(self.bounds.w.max(1) as usize).zip(&self.tiles) {
            for (is_floor, symbol) in row.iter_mut().zip(symbols.bytes()) {
                *is_floor = char::from(symbol) == Tile::Floor.symbol();
            }
        }
        floor
    }

    /// Whether a tile is floor as things stand, which a closed door is not.
    pub fn is_floor(&self, view: &View, cell: Cell) -> bool {
        self.tile(cell) == Tile::Floor && self.closed_doors(view).all(|door| door != cell)
    }

    /// Whether a bomb or a crate could be put on a tile.
    pub fn is_free(&self, view: &View, cell: Cell) -> bool {
        self.is_floor(view, cell) && !view.is_occupied(cell)
    }

    fn closed_doors(&self, view: &View) -> impl Iterator<Item = Cell> {
        let is_closed = |door: &Cell| view.open_doors.binary_search(door).is_err();
        self.doors.iter().map(Linked::cell).filter(is_closed)
    }

    /// The doors that the pieces hold open, counting the bombs on `lit` tiles among them.
    pub(super) fn doors_held_open(&self, view: &View, lit: &[Cell]) -> Vec<Cell> {
        let has_bomb = |cell| view.bomb_at(cell).is_some() || lit.contains(&cell);
        let is_open = door_judge(&self.plates, |cell| view.has_weight(cell), has_bomb);
        self.doors.iter().filter(|door| is_open(door)).map(Linked::cell).collect()
    }

    /// The tiles that a bomb would hit: its own, then outward to the north, east, south and west.
    /// They may lie outside the bounds.
    pub fn blast(&self, view: &View, origin: Cell) -> Vec<Cell> {
        let in_line = |cell: &Cell| cell.x == origin.x || cell.y == origin.y;
        let barriers = view.crates.iter().copied().chain(self.closed_doors(view));
        self.blast_among(origin, &barriers.filter(in_line).collect::<Vec<_>>())
    }

    /// As [`Board::blast`], where only walls and `barriers` stop it.
    pub(super) fn blast_among(&self, origin: Cell, barriers: &[Cell]) -> Vec<Cell> {
        let shields = |cell| {
            (self.tile(cell) == Tile::Wall && !self.disabled.shielding) || barriers.contains(&cell)
        };
        let ray = |step| {
            std::iter::successors(Some(origin), move |cell| Some(cell.offset(step)))
                .skip(1)
                .take(self.blast_range as usize)
                .take_while(|&cell| Bounds::GRID.contains(cell) && !shields(cell))
        };
        [origin].into_iter().chain(Cell::ORTHOGONAL.into_iter().flat_map(ray)).collect()
    }

    pub(super) fn ground(&self, view: &View) -> Ground {
        let pieces = view.targets.iter().chain(&view.crates).copied();
        Ground::new(self, pieces.chain(self.closed_doors(view)))
    }

    /// The tiles within `radius` steps of `origin`, with their distances, nearest first.
    pub fn sound_field(&self, view: &View, origin: Cell, radius: u32) -> Vec<(Cell, u32)> {
        self.ground(view).flood(origin, radius)
    }

    /// That of a new bomb, unless the player sets another.
    pub const fn longest_timer(&self) -> Timer {
        if self.timers_allowed { Timer::Green } else { Timer::Red }
    }

    /// How many more bombs the budget allows, if there is one.
    pub fn bombs_left(&self, view: &View) -> Option<u32> {
        self.budget.map(|budget| budget.saturating_sub(view.placed))
    }

    /// How many bombs a turn may add to the `active` ones, with `left` in the budget.
    pub(super) fn room_for_bombs(&self, active: usize, left: Option<u32>) -> usize {
        let allowed = self.max_per_turn.min(left.unwrap_or(u32::MAX)) as usize;
        allowed.min((self.max_active as usize).saturating_sub(active))
    }

    /// How strongly a noise draws a guard.
    pub(super) fn urge(&self, noise: u8) -> u8 {
        if self.disabled.loudness { 0 } else { noise }
    }

    pub fn status(&self, view: &View) -> Status {
        let is_spent = view.turn > 0 && self.bombs_left(view) == Some(0) && view.bombs.is_empty();
        if !view.kills.is_empty() {
            Status::Lost
        } else if view.targets.is_empty() {
            Status::Won
        } else if is_spent {
            Status::Lost
        } else {
            Status::Playing
        }
    }
}
