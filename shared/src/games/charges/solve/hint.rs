//! Makes a solution fit to show to a player.

use crate::core::cell::Cell;
use crate::games::charges::rules::play_turn;
use crate::games::charges::{Action, Board, Bounds, Order, Timer, View};

/// The side of the square that a hint points at.
const WINDOW: i32 = 3;
/// In a cramped room, where the usual square has too few places to hide the move among.
const WIDE_WINDOW: i32 = 4;
const FEWEST_PLACES: usize = 3;

/// Around each new bomb, the square with the most other places to put one. For a turn without new
/// bombs, those to retime; and for a wait, the guards.
pub(super) fn focus(board: &Board, view: &View, action: &Action) -> Vec<Cell> {
    let Action::Turn { place, retime } = action;
    let is_free = |&cell: &Cell| board.is_free(view, cell);
    let best_square = |order: &Order, side: i32| {
        let square = move |Cell { x, y }| Bounds { x, y, w: side, h: side }.cells();
        square(order.cell().offset((1 - side, 1 - side)))
            .map(|corner| square(corner).filter(is_free).collect::<Vec<_>>())
            .max_by_key(Vec::len)
    };
    let surroundings = |order: &Order| {
        let usual = best_square(order, WINDOW);
        usual
            .filter(|cells| cells.len() >= FEWEST_PLACES)
            .or_else(|| best_square(order, WIDE_WINDOW))
    };
    let mut cells: Vec<_> = place.iter().filter_map(surroundings).flatten().collect();
    cells.extend(retime.iter().map(Order::cell));
    if cells.is_empty() {
        cells.extend(view.guards.iter().map(|guard| guard.cell()));
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The model retimes every bomb in every turn. This gives each new bomb the timer that runs out
/// when it is to explode, and drops retimings, wherever the turn comes out the same.
pub(super) fn let_timers_run(board: &Board, start: &View, mut line: Vec<&mut Action>) {
    let mut view = start.clone();
    for now in 0..line.len() {
        let Some(intended) = outcome(board, &view, line[now]) else { return };
        let Action::Turn { place, retime } = line[now].clone();
        for (index, order) in place.iter().enumerate() {
            let timer = board.timers_allowed.then(|| fuse(order.cell(), &line[now..]));
            let mut simpler = line[now].clone();
            let Action::Turn { place, .. } = &mut simpler;
            place[index].timer = timer;
            if outcome(board, &view, &simpler).as_ref() == Some(&intended) {
                *line[now] = simpler;
            }
        }
        for order in retime {
            let mut simpler = line[now].clone();
            let Action::Turn { retime, .. } = &mut simpler;
            retime.retain(|kept| *kept != order);
            if outcome(board, &view, &simpler).as_ref() == Some(&intended) {
                *line[now] = simpler;
            }
        }
        let Ok((next, _)) = play_turn(board, &view, line[now]) else { return };
        view = next;
    }
}

/// The position after a turn, less its timers, which the next turn sets again.
fn outcome(board: &Board, view: &View, action: &Action) -> Option<View> {
    let (mut view, _) = play_turn(board, view, action).ok()?;
    view.bombs.iter_mut().for_each(|bomb| bomb.timer = Timer::Red);
    Some(view)
}

/// The timer nearest to how long the bomb that the line's first turn places on `cell` waits.
fn fuse(cell: Cell, line: &[&mut Action]) -> Timer {
    let firing = Order::new(cell, Some(Timer::Red));
    let fires = |action: &&mut Action| {
        let Action::Turn { place, retime } = &**action;
        place.contains(&firing) || retime.contains(&firing)
    };
    line.iter()
        .zip(Timer::ALL)
        .find(|(action, _)| fires(action))
        .map_or(Timer::Green, |(_, timer)| timer)
}
