//! The scout's chance of arriving, for every cell and every number of moves left.

use super::super::clues::Clue;
use super::super::deduce;
use super::super::field::Field;
use super::super::level::Board;
use super::super::rules::MOVES_PER_MINE;
use super::super::state::{Mark, Scout};
use super::{best, chances};
use crate::core::cell::Cell;
use crate::core::random::Random;

/// Cells times moves: the largest table that is worked out.
const MOST_NODES: u32 = 60_000;
/// What mines yet to be laid add to the risk of any cell.
const RISK_TO_COME: f32 = 0.08;
/// How often the numbers will prove that a drag onto a clear cell is safe.
const SHARE_PROVEN: f32 = 0.6;
/// Makes the sooner of two equally sure arrivals the better.
const HASTE: f32 = 0.999;

/// The move with the best chance of arriving before moonset. `None` without a moonset, on too
/// large a board, or when nothing can arrive in time.
pub fn best_move(
    board: &Board,
    scout: &Scout,
    clues: &[Clue],
    random: &mut Random,
) -> Option<Cell> {
    let left = scout.moves_left(board).filter(|left| left * board.area() <= MOST_NODES)?;
    let mut now = risks(board, scout);
    let mut later = now.map(|risk| (risk + RISK_TO_COME).min(1.0));
    for (cell, risk) in counted_risks(board, scout, clues) {
        now[cell] = risk;
        later[cell] = risk;
    }
    later[board.exit] = 0.0;

    let mut chances = Field::filled(board, 0.0);
    chances[board.exit] = 1.0;
    for _ in 1..left {
        chances = with_one_more_move(board, &later, &chances);
    }
    let chance = |cell: Cell| (1.0 - now[cell]) * chances[cell];
    best(scout.destinations(board).filter(|&cell| chance(cell) > 0.0), chance, random)
}

/// How likely each cell is to hold a mine now. The level's mines may be on any cell never sensed;
/// the miner's also on any whose mark has faded.
fn risks(board: &Board, scout: &Scout) -> Field<f32> {
    let count = |wanted: Mark| scout.marks.values().filter(|&mark| mark == wanted).count() as f32;
    let scattered = board.mine_count as f32;
    let laid = (scout.moves / MOVES_PER_MINE) as f32;
    let share_hidden = (1.0 - count(Mark::Mine) / (scattered + laid).max(1.0)).max(0.0);
    let from_level = share_hidden * scattered / count(Mark::Unknown).max(1.0);
    let from_miner = share_hidden * laid / (count(Mark::Unknown) + count(Mark::Faded)).max(1.0);
    let mut risks = scout.marks.map(|mark| match mark {
        Mark::Clear => 0.0,
        Mark::Faded => from_miner.min(0.9),
        Mark::Unknown => (from_level + from_miner).min(0.9),
        Mark::Mine => 1.0,
    });
    risks[board.exit] = 0.0;
    risks
}

/// The risks of the cells that the numbers speak of, to which the miner can add nothing.
fn counted_risks(board: &Board, scout: &Scout, clues: &[Clue]) -> Vec<(Cell, f32)> {
    let marks = deduce::settle(board, &scout.marks, clues);
    let counted = clues.iter().flat_map(|clue| clue.cell().neighbours());
    let settled =
        counted.filter_map(|cell| Some((cell, f32::from(marks.get(cell)? == Mark::Mine))));
    let density = f64::from(board.mine_count.max(1)) / f64::from(board.area());
    let open = chances::of_open_cells(&marks, clues, density).into_iter();
    settled.chain(open.map(|(cell, chance)| (cell, chance as f32))).collect()
}

/// From each cell the scout takes the best of the ways that it finds open. Each direction offers a
/// drag that the numbers may prove, and the better of a step and a gamble.
fn with_one_more_move(board: &Board, risks: &Field<f32>, chances: &Field<f32>) -> Field<f32> {
    let free = |cell: Cell| risks.get(cell).map_or(0.0, |risk| 1.0 - risk);
    let onward = |cell: Cell| chances.get(cell).unwrap_or(0.0);
    let proven = if board.clues { SHARE_PROVEN } else { 0.0 };
    let mut longer = chances.clone();
    for cell in board.cells().filter(|&cell| cell != board.exit) {
        let mut ways = Cell::ORTHOGONAL.map(|step| {
            let near = cell.offset(step);
            let far = cell.offset(step).offset(step);
            let is_proven = free(far) * proven;
            let gamble = (free(far) - is_proven) / (1.0 - is_proven) * onward(far);
            [(onward(far), free(near) * is_proven), (onward(near).max(gamble), free(near))]
        });
        let ways = ways.as_flattened_mut();
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let expected =
            |otherwise: f32, &(chance, open): &(f32, f32)| open * chance + (1.0 - open) * otherwise;
        longer[cell] = HASTE * ways.iter().fold(0.0, expected);
    }
    longer
}
