//! What either side can do, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// The scout's step or drag.
    Move { x: i32, y: i32 },
    /// The miner lays a mine.
    Mine { x: i32, y: i32 },
    /// The miner lays none.
    Wait {},
}

impl Action {
    pub const fn move_to(Cell { x, y }: Cell) -> Self {
        Self::Move { x, y }
    }

    pub const fn mine(Cell { x, y }: Cell) -> Self {
        Self::Mine { x, y }
    }

    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Move { x, y } | Self::Mine { x, y } => Some(Cell::new(x, y)),
            Self::Wait {} => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("That action is the other side's.")]
    WrongSide,
    #[error("That cell is off the board.")]
    OffBoard,
    #[error("The scout moves one or two cells in a straight line.")]
    OutOfReach,
    #[error("There is a mine on that cell.")]
    Mined,
    #[error("A drag cannot cross a mine.")]
    MineInTheWay,
    #[error("A mine is laid only after every third move.")]
    NoMineDue,
    #[error("A mine is due, and there is room for it.")]
    MineDue,
    #[error("A mine cannot go on the scout or on the exit.")]
    Protected,
    #[error("A mine cannot go on or beside a number.")]
    NearClue,
    #[error("That mine would leave no route to the exit.")]
    CutsRoute,
    #[error("That mine would leave no way to arrive before moonset.")]
    SpoilsWay,
}
