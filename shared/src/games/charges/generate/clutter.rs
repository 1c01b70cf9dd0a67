//! What each thing in the rooms costs the eye, and how to take it away.

use super::rooms::{Rooms, Thing};
use crate::core::cell::Cell;
use crate::games::charges::{Action, GuardKind};

const TARGET: u32 = 16;
const GUARD: u32 = 12;
const UNUSUAL_GUARD: u32 = 16;
const FURNITURE: u32 = 12;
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
        Thing::Guard(GuardKind::Normal) => GUARD,
        Thing::Guard(_) => UNUSUAL_GUARD,
        Thing::Crate | Thing::Door | Thing::Plate => FURNITURE,
    });
    tiles.chain(things).sum()
}

pub(super) fn simplifications(rooms: &Rooms) -> Vec<Rooms> {
    let mut all = Vec::new();
    for (&cell, &thing) in &rooms.things {
        let mut simpler = rooms.clone();
        if matches!(thing, Thing::Guard(kind) if kind != GuardKind::Normal) {
            simpler.things.insert(cell, Thing::Guard(GuardKind::Normal));
            all.push(simpler.clone());
        }
        simpler.things.remove(&cell);
        if !simpler.has(Thing::Door) || !simpler.has(Thing::Plate) {
            simpler.things.retain(|_, thing| !matches!(thing, Thing::Door | Thing::Plate));
        }
        all.push(simpler);
    }
    all
}
