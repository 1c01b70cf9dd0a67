//! The numbers of a board with clues.
//!
//! The miner may not dig on or beside one. So a number never changes: it stays true for the whole
//! game, and tells nothing of where a new mine went.

use serde::{Deserialize, Serialize};

use super::level::Board;
use super::state::{Mark, State};
use crate::core::cell::Cell;

/// The number on a cell that was sensed clear, or given from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue {
    pub x: i32,
    pub y: i32,
    /// How many of the four cells next to it are mined, whether shown or hidden.
    pub mines: u8,
}

impl Clue {
    pub const fn cell(self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

/// Every number that the scout has uncovered, in reading order.
pub fn read(board: &Board, state: &State) -> Vec<Clue> {
    let clue = |cell: Cell| {
        let mined = cell.neighbours().map(|next| u8::from(state.mines.get(next) == Some(true)));
        Clue { x: cell.x, y: cell.y, mines: mined.iter().sum() }
    };
    if !board.clues {
        return Vec::new();
    }
    board.cells().filter(|&cell| has_clue(board, state, cell)).map(clue).collect()
}

/// Whether a cell has a number or is counted by one.
pub fn covers(board: &Board, state: &State, cell: Cell) -> bool {
    cell.neighbours().into_iter().chain([cell]).any(|cell| has_clue(board, state, cell))
}

fn has_clue(board: &Board, state: &State, cell: Cell) -> bool {
    board.clues && cell != board.exit && state.scout.marks.get(cell) == Some(Mark::Clear)
}
