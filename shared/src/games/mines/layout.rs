//! Where a seed puts the mines. Frozen for a rules version.

use super::field::Field;
use super::level::{Board, Level};
use crate::core::cell::Cell;
use crate::core::random::Random;

/// Free scatterings to try before a route is set aside. Only a crowded level needs that.
const TRIES: usize = 32;

pub fn of(level: &Level, seed: &str) -> Field<bool> {
    let board = &level.board;
    if let Some(mines) = &level.fixed_mines {
        return Field::mined(board, mines);
    }
    let mut random = Random::from_seed(seed);
    let mut spared = board.clearings();
    spared.extend([board.start, board.exit]);
    spared.extend(&level.givens);
    for _ in 0..TRIES {
        let mines = scatter(board, &spared, &mut random);
        if is_fair(board, &mines) {
            return mines;
        }
    }
    spared.extend(direct_route(board, &mut random));
    scatter(board, &spared, &mut random)
}

/// Every layout has a route. With clues, it is also short enough to take before moonset.
fn is_fair(board: &Board, mines: &Field<bool>) -> bool {
    match board.moonset.filter(|_| board.clues) {
        Some(moves) => mines.way_within(moves, board.start, board.exit).is_some(),
        None => mines.steps_between(board.start, board.exit).is_some(),
    }
}

fn scatter(board: &Board, spared: &[Cell], random: &mut Random) -> Field<bool> {
    let mut cells: Vec<_> = board.cells().filter(|cell| !spared.contains(cell)).collect();
    random.shuffle(&mut cells);
    cells.truncate(board.mine_count as usize);
    Field::mined(board, &cells)
}

/// A route from start to exit that never turns away from it.
fn direct_route(board: &Board, random: &mut Random) -> Vec<Cell> {
    let (dx, dy) = (board.exit.x - board.start.x, board.exit.y - board.start.y);
    let mut steps = vec![(dx.signum(), 0); dx.unsigned_abs() as usize];
    steps.resize(board.distance() as usize, (0, dy.signum()));
    // With clues it must be quick enough too, and a route with one corner can be dragged along.
    if !board.clues {
        random.shuffle(&mut steps);
    }
    let mut route = vec![board.start];
    for step in steps {
        route.push(route[route.len() - 1].offset(step));
    }
    route
}
