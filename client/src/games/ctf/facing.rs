//! Which way round the board is drawn.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Level, Team};

/// Either side plays from the bottom of the screen, so Blue sees the board turned by 180°.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Facing {
    /// The last cell of a board that is turned.
    corner: Option<Cell>,
}

impl Facing {
    /// As the level file has it.
    pub const UPRIGHT: Self = Self { corner: None };

    pub fn of(level: &Level, team: Team) -> Self {
        Self { corner: (team == Team::Blue).then(|| Cell::new(level.width - 1, level.height - 1)) }
    }

    /// Takes a cell of the rules to the screen, or back.
    pub fn turn(self, cell: Cell) -> Cell {
        self.corner.map_or(cell, |corner| Cell::new(corner.x - cell.x, corner.y - cell.y))
    }
}
