//! Every legal action, with nothing merged. There can be billions, so they are made on demand.

use std::iter::once;
use std::rc::Rc;

use crate::games::charges::{Action, Board, Order, Timer, View};

/// Actions that differ only in the order of their lists, or by a retiming that changes nothing,
/// are given once.
pub(super) fn actions(board: &Board, view: &View) -> impl Iterator<Item = Action> + use<> {
    let timers: &[_] = if board.timers_allowed { &Timer::ALL } else { &[Timer::Red] };
    let orders = |cell| timers.iter().map(move |&timer| Order::new(cell, Some(timer)));
    let is_free = |&cell: &_| board.is_free(view, cell);
    let placings: Rc<[_]> = board.bounds.cells().filter(is_free).flat_map(orders).collect();
    let retimings: Rc<[_]> = (view.bombs.iter())
        .flat_map(|bomb| orders(bomb.cell()).filter(|order| order.timer != Some(bomb.timer)))
        .collect();
    let room = board.room_for_bombs(view.bombs.len(), board.bombs_left(view));
    selections(retimings, 0, view.bombs.len()).flat_map(move |retime| {
        selections(Rc::clone(&placings), 0, room)
            .map(move |place| Action::Turn { place, retime: retime.clone() })
    })
}

/// Each way to take up to `most` of the orders from `from` on, no two for the same tile. Orders
/// for one tile must be next to each other.
fn selections(
    orders: Rc<[Order]>,
    from: usize,
    most: usize,
) -> Box<dyn Iterator<Item = Vec<Order>>> {
    let firsts = if most == 0 { 0..0 } else { from..orders.len() };
    Box::new(once(Vec::new()).chain(firsts.flat_map(move |index| {
        let first = orders[index];
        let rivals =
            orders[index..].iter().take_while(|order| order.cell() == first.cell()).count();
        selections(Rc::clone(&orders), index + rivals, most - 1).map(move |mut rest| {
            rest.insert(0, first);
            rest
        })
    })))
}
