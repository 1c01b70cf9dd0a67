//! After a loss on a board with clues: what the numbers had told the scout.
//!
//! It follows from what the scout had seen, so it can be shown while a daily's mines are secret.

use serde::{Deserialize, Serialize};

use super::clues::{self, Clue};
use super::deduce;
use super::level::{Board, Level};
use super::state::{Cause, Mark, State};
use super::view::Move;
use crate::core::cell::Cell;

/// How many of a game's first moves are kept, to look for drags that were passed up.
pub const MOST_MOVES_REVIEWED: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hindsight {
    /// Numbers that proved the mine that the scout landed on, with none to spare. Empty if it
    /// could not have been known, or the scout landed on none.
    pub proof: Vec<Cell>,
    /// Drags that were proven safe and better than the move made, each once, oldest first.
    pub missed: Vec<Move>,
}

impl Hindsight {
    pub(super) fn of(level: &Level, state: &State) -> Option<Self> {
        let proof = match state.ending.filter(|_| level.board.clues)? {
            Cause::Mine => proof_of_mine(&level.board, state),
            Cause::Moonset => Vec::new(),
            Cause::Exit | Cause::Enclosed | Cause::Clock => return None,
        };
        Some(Self { proof, missed: missed_drags(level, state) })
    }
}

fn proof_of_mine(board: &Board, state: &State) -> Vec<Cell> {
    let mine = state.scout.at;
    let mut marks = state.scout.marks.clone();
    marks[mine] = Mark::Unknown;
    marks[board.exit] = Mark::Clear;
    let proves = |clues: &[Clue]| deduce::proves(&marks, clues, mine, Mark::Mine);

    let mut clues = deduce::bearing_on(mine, &marks, &clues::read(board, state));
    if !proves(&clues) {
        return Vec::new();
    }
    // The furthest go first, so that the proof that remains is one near the mine.
    for index in (0..clues.len()).rev() {
        let clue = clues.remove(index);
        if !proves(&clues) {
            clues.insert(index, clue);
        }
    }
    let mut proof: Vec<_> = clues.into_iter().map(Clue::cell).collect();
    proof.sort_unstable();
    proof
}

/// Walks the scout's trail again. The last layout serves for all of it, since no cell changes once
/// it has been sensed or counted.
fn missed_drags(level: &Level, state: &State) -> Vec<Move> {
    let mut past = State::new(level, state.mines.clone());
    let mut missed = Vec::new();
    for &to in &state.scout.trail {
        let drag = better_drag(&level.board, &past, to);
        missed.extend(drag.filter(|drag| !missed.contains(drag)));
        past.scout.at = to;
        past.sense();
    }
    missed
}

/// A drag that was proven safe and led towards the exit, further than going to `chosen` did.
fn better_drag(board: &Board, past: &State, chosen: Cell) -> Option<Move> {
    let from = past.scout.at;
    let clues = clues::read(board, past);
    let marks = deduce::settle(board, &past.scout.marks, &clues);
    let (steps, _) = marks.map(|mark| mark == Mark::Mine).flood(board.exit);
    let reached = if past.mines[chosen] { from } else { chosen };
    let to_beat = steps[from]?.min(steps[reached]?);
    let is_better = |to: Cell| steps[to].is_some_and(|steps| steps < to_beat);
    let is_proven =
        |to: Cell| deduce::proves(&marks, &deduce::bearing_on(to, &marks, &clues), to, Mark::Clear);
    let mut moves = past.scout.destinations(board).map(|to| Move { from, to });
    moves.find(|drag| drag.is_drag() && is_better(drag.to) && is_proven(drag.to))
}
