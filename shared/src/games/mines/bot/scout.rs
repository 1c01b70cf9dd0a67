//! Three scouts: one never gambles, one dashes without a look at the clues, and one weighs each
//! risk against the moves that it has left.

use std::cmp::Reverse;

use super::super::clues::Clue;
use super::super::deduce;
use super::super::level::Board;
use super::super::state::{Mark, Scout};
use super::{best, odds};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::contest::BotSkill;

/// The spare moves that the hard scout gambles for where it cannot work out the odds.
const MODEST_RESERVE: u32 = 2;

pub fn choose(
    board: &Board,
    scout: &Scout,
    clues: &[Clue],
    skill: BotSkill,
    random: &mut Random,
) -> Cell {
    match skill {
        BotSkill::Easy => by_habit(board, scout, clues, None, random),
        BotSkill::Medium => by_habit(board, scout, &[], board.moonset, random),
        BotSkill::Hard => odds::best_move(board, scout, clues, random)
            .unwrap_or_else(|| by_habit(board, scout, clues, Some(MODEST_RESERVE), random)),
    }
}

/// Follows the shortest route past the mines it knows, and reads one number at a time. It drags
/// into the unknown only while safe moves would leave fewer than `reserve` to spare; without one,
/// never.
pub fn by_habit(
    board: &Board,
    scout: &Scout,
    clues: &[Clue],
    reserve: Option<u32>,
    random: &mut Random,
) -> Cell {
    let marks = deduce::settle(board, &scout.marks, clues);
    let (steps, _) = marks.map(|mark| mark == Mark::Mine).flood(board.exit);
    let steps_from = |cell: Cell| steps[cell].unwrap_or(board.area());
    // A scout that reads the numbers counts on safe drags, and gambles only when they are too few.
    let walk = steps_from(scout.at);
    let needed = if clues.is_empty() { walk } else { walk / 2 };
    let is_hurried =
        scout.moves_left(board).zip(reserve).is_some_and(|(left, reserve)| left < needed + reserve);
    let is_safe = |cell: Cell| marks[cell] == Mark::Clear;
    // Keeping to the diagonal leaves two ways forward for longest.
    let skew = |cell: Cell| cell.x.abs_diff(board.exit.x).abs_diff(cell.y.abs_diff(board.exit.y));
    let options = scout.destinations(board).filter(|&cell| is_hurried || is_safe(cell));
    best(options, |cell| (Reverse(steps_from(cell)), is_safe(cell), Reverse(skew(cell))), random)
        .unwrap_or(scout.at)
}
