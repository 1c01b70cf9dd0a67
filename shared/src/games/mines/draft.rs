//! A level as its author writes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;
use crate::core::limits;

const MOST_MINES: usize = (limits::BOARD_SIDE * limits::BOARD_SIDE) as usize;
pub(super) const MOST_GIVENS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Draft {
    /// Cells from west to east.
    #[schemars(range(min = 2, max = limits::BOARD_SIDE))]
    pub width: i32,
    /// Cells from north to south.
    #[schemars(range(min = 2, max = limits::BOARD_SIDE))]
    pub height: i32,
    /// Where the scout begins.
    pub start: Cell,
    /// Where the scout must get to. The south-east corner if left out.
    pub exit: Option<Cell>,
    /// How many mines the seed scatters. One for every seven cells if this and `fixedMines` are
    /// both left out.
    #[schemars(range(min = 0, max = MOST_MINES))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mines: Option<u32>,
    /// The mines' cells, the same in every game, in place of a count.
    #[schemars(length(max = MOST_MINES))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_mines: Option<Vec<Cell>>,
    /// How many moves the scout has. Without it, there is no limit.
    #[schemars(range(min = 1, max = 10_000))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moonset: Option<u32>,
    /// Each cell sensed clear shows how many of the four next to it are mined. The miner never digs
    /// on or beside a number.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub clues: bool,
    /// With `clues`, cells that are clear and show their number from the start.
    #[schemars(length(max = MOST_GIVENS))]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub givens: Vec<Cell>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            width: 6,
            height: 6,
            start: Cell::new(0, 0),
            exit: None,
            mines: None,
            fixed_mines: None,
            moonset: None,
            clues: false,
            givens: Vec::new(),
        }
    }
}
