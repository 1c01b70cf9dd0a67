//! What a position is worth to the hard bot. Only one unit moves in a turn, so everything is
//! priced in moves: the game is a race, and a defender is worth the delay that it causes.

use super::tactics::{Belief, moves_to_score};
use crate::core::cell::Cell;
use crate::games::ctf::state::{Flag, State, Unit};
use crate::games::ctf::{Team, UnitId};

/// The price of one move.
pub const MOVE: i32 = 10;
/// What a defender costs a runner in whose column it stands, and how much less for each column
/// to the side.
const BLOCK: i32 = 2 * MOVE;
const BLOCK_FADE: i32 = 7;
/// Lifting the flag and scoring must outweigh the blocks that come into account with them, or the
/// bot would put both off.
const FLAG_BONUS: i32 = 3 * MOVE;
const POINT_BONUS: i32 = 10 * MOVE;
const WIN_BONUS: i32 = 100 * MOVE;

/// How much sooner than the other team `team` is set to win.
pub fn lead(belief: &Belief, state: &State, team: Team) -> i32 {
    time_to_win(belief, state, team.other()) - time_to_win(belief, state, team)
}

fn time_to_win(belief: &Belief, state: &State, team: Team) -> i32 {
    let level = belief.level;
    let Some(later_points) = level.points_to_win.checked_sub(state.score[team] + 1) else {
        return -WIN_BONUS;
    };
    let rows = (level.flag_home(team.other()).y - level.border(team)).abs();
    let round_trip = 2 * rows * MOVE + POINT_BONUS;
    let has_flag = matches!(state.flags[team.other()], Flag::Carried(_));
    let runners = state.fielded(team).filter(|(unit, _)| !has_flag || state.carries(unit.id));
    let next = runners.map(|(unit, cell)| time_to_score(belief, state, unit.id, cell)).min();
    next.unwrap_or(2 * round_trip) + later_points.cast_signed() * round_trip
}

fn time_to_score(belief: &Belief, state: &State, unit: UnitId, cell: Cell) -> i32 {
    let level = belief.level;
    let team = unit.team();
    let run = moves_to_score(level, state.flags[team.other()], unit, cell).cast_signed() * MOVE;
    let prize = level.flag_home(team.other());
    let border = level.border(team);
    let delay = |from, row| delay(belief, state, unit, from, row);
    if state.carries(unit) {
        return run + delay(cell, border);
    }
    let safety = prize.y - team.forward() * level.keep_out.map_or(0, u32::cast_signed);
    let is_short = (safety - cell.y) * team.forward() > 0 && !belief.lost.contains(&unit);
    run + FLAG_BONUS + if is_short { delay(cell, safety) } else { 0 } + delay(prize, border)
}

/// What the best placed enemy between a cell and a row is likely to cost a unit that runs there.
fn delay(belief: &Belief, state: &State, unit: UnitId, from: Cell, row: i32) -> i32 {
    let heading = (row - from.y).signum();
    let is_in_the_way = |&(enemy, at): &(&Unit, Cell)| {
        (at.y - from.y) * heading > 0
            && (row - at.y) * heading > 0
            && belief.level.prevails(enemy.id, unit, at)
    };
    let blockers = belief.located(state, unit.team().other()).filter(is_in_the_way);
    let blocks = blockers.map(|(_, at)| BLOCK - BLOCK_FADE * (at.x - from.x).abs());
    blocks.fold(0, i32::max)
}
