//! What a board with clues adds to the picture: its numbers, and what they showed after a loss.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Cause, Clue, Move, View};

use super::pieces::{self, RING};
use crate::kit::{line_through, path, place};

/// Whether a cell of the field could hide a mine, for all that the scout has sensed.
pub fn is_dark(board: &Board, view: &View, cell: Cell) -> bool {
    board.contains(cell)
        && cell != board.exit
        && !view.clear.contains(&cell)
        && !view.is_sensed_mine(cell)
}

/// Every number but the one under the scout. Those that `before` did not have turn over.
pub fn all(board: &Board, view: &View, before: &View) -> Vec<AnyView> {
    let number = |clue: &Clue| {
        // The mine that ended the game was dark when it mattered.
        let was_hit = |next| next == view.scout && view.ending == Some(Cause::Mine);
        let dark = clue.cell().neighbours().map(|next| is_dark(board, view, next) || was_hit(next));
        let class = if before.clues.contains(clue) { "" } else { "turning" };
        place(clue.cell(), class, vec![pieces::number(Some(clue.mines), dark)])
    };
    view.clues.iter().filter(|clue| clue.cell() != view.scout).map(number).collect()
}

/// Outlines the cells that a number counts, or the numbers that count a dark cell.
pub fn related_to(board: &Board, view: &View, cell: Cell) -> Vec<AnyView> {
    let is_number = cell != view.scout && view.clue(cell).is_some();
    let is_counted = is_dark(board, view, cell);
    let is_related = |&next: &Cell| {
        (is_number && board.contains(next)) || (is_counted && view.clue(next).is_some())
    };
    let related = cell.neighbours().into_iter().filter(is_related);
    related.map(|next| place(next, "related", vec![path("", RING)])).collect()
}

pub fn hindsight(view: &View) -> Vec<AnyView> {
    let Some(hindsight) = &view.hindsight else { return Vec::new() };
    let drag = |&Move { from, to }: &Move| {
        [path("missed-way", line_through([from, to])), place(to, "missed", pieces::missed())]
    };
    let proof = hindsight.proof.iter().map(|&cell| place(cell, "proof", pieces::proof()));
    hindsight.missed.iter().flat_map(drag).chain(proof).collect()
}
