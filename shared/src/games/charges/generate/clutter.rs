//! What each thing in the rooms costs the eye, and how to take it away.

use super::rooms::{Rooms, Thing};
use crate::cell::Cell;
use crate::games::charges::Action;

const TARGET: u32 = 16;
const GUARD: u32 = 12;
/// A floor tile whose twin is a wall.
const LOPSIDED_TILE: u32 = 5;
/// Two walls that touch only at a corner.
const PINCH: u32 = 8;
/// A floor tile with no piece or bomb within two steps.
const UNUSED_TILE: u32 = 2;

pub(super) fn cost(rooms: &Rooms, line: &[Action]) -> u32 {
    let bombs = line.iter().flat_map(|Action::Turn { place, .. }| place).map(|order| order.cell());
    let used: Vec<_> = rooms.things.keys().map(|&cell| rooms.on_grid(cell)).chain(bombs).collect();
    let is_floor = |cell: Cell| rooms.floor.contains(&cell);
    let tiles = rooms.floor.iter().map(|&cell| {
        let is_used = used.iter().any(|&place| place.manhattan(rooms.on_grid(cell)) <= 2);
        let is_pinched = |&dx: &i32| {
            let [beside, below, across] = [(dx, 0), (0, 1), (dx, 1)].map(|by| cell.offset(by));
            is_floor(across) && !is_floor(beside) && !is_floor(below)
        };
        LOPSIDED_TILE * u32::from(!is_floor(rooms.twin(cell)))
            + PINCH * [-1, 1].into_iter().filter(is_pinched).count() as u32
            + UNUSED_TILE * u32::from(!is_used)
    });
    let things = rooms.things.values().map(|thing| match thing {
        Thing::Target => TARGET,
        Thing::Guard => GUARD,
    });
    tiles.chain(things).sum()
}

pub(super) fn simplifications(rooms: &Rooms) -> Vec<Rooms> {
    let without = |cell| {
        let mut simpler = rooms.clone();
        simpler.things.remove(cell);
        simpler
    };
    rooms.things.keys().map(without).collect()
}
