//! The cheapest way for a runner to its goal, around enemies that are taken to stand still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tactics::Belief;
use crate::core::cell::Cell;
use crate::games::ctf::UnitId;

/// The detour, in steps, that is worth taking to avoid one cell within an enemy's reach.
const DANGER: u32 = 12;

/// The cost of the best way from `from` to a cell where `remaining` is 0. `remaining` guides the
/// search, and so must be a count of steps.
pub fn cost(belief: &Belief, unit: UnitId, from: Cell, remaining: impl Fn(Cell) -> u32) -> u32 {
    let Belief { level, state, .. } = belief;
    let is_watched = |cell| {
        belief.located(state, unit.team().other()).any(|(enemy, at)| {
            level.covers(enemy.id, at, unit, cell)
                || at == cell && level.prevails(enemy.id, unit, at)
        })
    };
    let mut visited = vec![false; (level.width * level.height) as usize];
    // Among equal totals the cell nearest the goal comes first, so open ground costs no search.
    let mut open = BinaryHeap::from([Reverse((remaining(from), remaining(from), from))]);
    while let Some(Reverse((total, left, cell))) = open.pop() {
        if left == 0 {
            return total;
        }
        if std::mem::replace(&mut visited[level.index(cell)], true) {
            continue;
        }
        for next in level.steps(unit.team(), cell) {
            let spent = total - left + 1 + if is_watched(next) { DANGER } else { 0 };
            open.push(Reverse((spent + remaining(next), remaining(next), next)));
        }
    }
    u32::MAX
}
