//! How much clutter each piece of a sketch adds, and how to take it away.

use super::sketch::{ChargesSketch, SketchPiece};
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

pub(super) fn cost(sketch: &ChargesSketch, line: &[Action]) -> u32 {
    let bombs = line.iter().flat_map(|Action::Turn { place, .. }| place).map(|order| order.cell());
    let used: Vec<_> =
        sketch.things.keys().map(|&cell| sketch.on_grid(cell)).chain(bombs).collect();
    let is_floor = |cell: Cell| sketch.floor.contains(&cell);
    let tiles = sketch.floor.iter().map(|&cell| {
        let is_used = used.iter().any(|&place| place.manhattan(sketch.on_grid(cell)) <= 2);
        let is_pinched = |&dx: &i32| {
            let [beside, below, across] = [(dx, 0), (0, 1), (dx, 1)].map(|by| cell.offset(by));
            is_floor(across) && !is_floor(beside) && !is_floor(below)
        };
        LOPSIDED_TILE * u32::from(!is_floor(sketch.twin(cell)))
            + PINCH * [-1, 1].into_iter().filter(is_pinched).count() as u32
            + UNUSED_TILE * u32::from(!is_used)
    });
    let things = sketch.things.values().map(|thing| match thing {
        SketchPiece::Target => TARGET,
        SketchPiece::Guard(GuardKind::Normal) => GUARD,
        SketchPiece::Guard(_) => UNUSUAL_GUARD,
        SketchPiece::Crate | SketchPiece::Door | SketchPiece::Plate => FURNITURE,
    });
    tiles.chain(things).sum()
}

pub(super) fn simplifications(sketch: &ChargesSketch) -> Vec<ChargesSketch> {
    let mut all = Vec::new();
    for (&cell, &thing) in &sketch.things {
        let mut simpler = sketch.clone();
        if matches!(thing, SketchPiece::Guard(kind) if kind != GuardKind::Normal) {
            simpler.things.insert(cell, SketchPiece::Guard(GuardKind::Normal));
            all.push(simpler.clone());
        }
        simpler.things.remove(&cell);
        if !simpler.has(SketchPiece::Door) || !simpler.has(SketchPiece::Plate) {
            simpler
                .things
                .retain(|_, thing| !matches!(thing, SketchPiece::Door | SketchPiece::Plate));
        }
        all.push(simpler);
    }
    all
}
