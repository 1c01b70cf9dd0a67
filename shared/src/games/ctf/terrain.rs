//! What stands on the ground, and what that hides.

use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;
use crate::engine::level_file::expand_row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Open,
    /// Blocks movement and sight.
    Hedge,
    /// Blocks movement.
    Pond,
    /// Blocks sight into it, out of it and through it, except between neighbouring cells.
    TallGrass,
}

impl Tile {
    pub const ALL: [Self; 4] = [Self::Open, Self::Hedge, Self::Pond, Self::TallGrass];

    /// How a level file spells it.
    pub const fn mark(self) -> char {
        match self {
            Self::Open => '.',
            Self::Hedge => '#',
            Self::Pond => '~',
            Self::TallGrass => '*',
        }
    }

    pub fn from_mark(mark: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.mark() == mark)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open ground",
            Self::Hedge => "a hedge",
            Self::Pond => "a pond",
            Self::TallGrass => "tall grass",
        }
    }

    pub fn blocks_movement(self) -> bool {
        matches!(self, Self::Hedge | Self::Pond)
    }

    fn blocks_sight(self) -> bool {
        matches!(self, Self::Hedge | Self::TallGrass)
    }
}

/// A row of marks for each row of the board, or no rows if all of it is open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Terrain(Vec<String>);

impl Terrain {
    /// Reads a draft's rows. Whatever makes no sense in them is open ground.
    pub fn sketch(rows: &[String]) -> Self {
        let known = |mark| Tile::from_mark(mark).unwrap_or(Tile::Open).mark();
        let spelt_out = |row: &String| expand_row(row).into_iter().flatten().map(known).collect();
        let rows: Vec<String> = rows.iter().map(spelt_out).collect();
        let is_open = rows.iter().all(|row| row.chars().all(|mark| mark == Tile::Open.mark()));
        if is_open { Self::default() } else { Self(rows) }
    }

    pub fn rows(&self) -> &[String] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, cell: Cell) -> Tile {
        let mark = self.0.get(cell.y as usize).and_then(|row| row.as_bytes().get(cell.x as usize));
        mark.and_then(|&mark| Tile::from_mark(mark.into())).unwrap_or(Tile::Open)
    }

    /// Whether a step to a neighbouring cell ends in an obstacle, or squeezes between two.
    pub fn blocks_step(&self, from: Cell, to: Cell) -> bool {
        let blocks = |x, y| self.at(Cell::new(x, y)).blocks_movement();
        !self.is_empty() && (blocks(to.x, to.y) || blocks(from.x, to.y) && blocks(to.x, from.y))
    }

    /// Whether two cells are hidden from each other. It is the same both ways, so nobody is ever
    /// watched without knowing it. An onlooker's view relies on that.
    pub fn hides(&self, one: Cell, other: Cell) -> bool {
        let length = one.chebyshev(other).cast_signed();
        if self.is_empty() || length <= 1 {
            return false;
        }
        // The line between the centres is sampled once a cell. Where it runs just between two
        // cells, rounding up and down picks each, and it takes both to block it.
        let is_blocked_at = |step: i32| {
            [length - 1, length].into_iter().all(|rounding| {
                let along = |from: i32, to: i32| {
                    from + (2 * (to - from) * step + rounding).div_euclid(2 * length)
                };
                self.at(Cell::new(along(one.x, other.x), along(one.y, other.y))).blocks_sight()
            })
        };
        [one, other].into_iter().any(|end| self.at(end) == Tile::TallGrass)
            || (1..length).any(is_blocked_at)
    }
}
