//! Whether a mine would leave the scout, if it knew every mine, a way to arrive before moonset.

use super::field::Field;
use super::level::Board;
use super::state::State;
use crate::core::cell::Cell;

/// The cells whose mine would take away the last such way. None once there is no way to take.
pub fn vital_cells(board: &Board, state: &State) -> Vec<Cell> {
    let mut cells = way_past(board, state, &state.mines).unwrap_or_default();
    let mut vital = Vec::new();
    while let Some(cell) = cells.pop() {
        match way_round(board, state, cell) {
            // A vital cell lies on every way, so each new one rules some out.
            Some(other) => cells.retain(|cell| other.contains(cell)),
            None => vital.push(cell),
        }
    }
    vital
}

pub fn is_vital(board: &Board, state: &State, cell: Cell) -> bool {
    way_round(board, state, cell).is_none() && way_past(board, state, &state.mines).is_some()
}

fn way_round(board: &Board, state: &State, cell: Cell) -> Option<Vec<Cell>> {
    let mut mines = state.mines.clone();
    mines[cell] = true;
    way_past(board, state, &mines)
}

fn way_past(board: &Board, state: &State, mines: &Field<bool>) -> Option<Vec<Cell>> {
    mines.way_within(state.scout.moves_left(board)?, state.scout.at, board.exit)
}
