//! How a sketch begins, and the small changes that the generator tries on it.

use std::collections::BTreeMap;

use super::sketch::{ChargesSketch, SketchPiece};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::generate::{Request, Symmetry};
use crate::games::charges::GuardKind;
use crate::games::charges::draft::Bombs;

const GUARD: SketchPiece = SketchPiece::Guard(GuardKind::Normal);
const MOST_THINGS: usize = 12;
/// A sketch begins with this much of its ground as floor. In an open room guards can always be
/// drawn out of the way, so hardly any mistake is final.
const FLOOR_PERCENT: usize = 55;
const LEAST_FLOOR: usize = 18;

type Change = fn(&mut ChargesSketch, &mut Random);

/// Each change, with the mechanic that a request must permit. Some are listed twice, to be tried
/// twice as often.
const CHANGES: &[(Option<&str>, Change)] = &[
    (None, toggle_tile),
    (None, toggle_tile),
    (None, toggle_tile),
    (None, build_wall),
    (None, nudge),
    (None, nudge),
    (None, relocate),
    (None, |sketch, random| add(sketch, SketchPiece::Target, random)),
    (None, |sketch, random| add(sketch, GUARD, random)),
    (Some("deaf-guards"), |sketch, random| train(sketch, GuardKind::Deaf, random)),
    (Some("fast-guards"), |sketch, random| train(sketch, GuardKind::Fast, random)),
    (Some("brave-guards"), |sketch, random| train(sketch, GuardKind::Brave, random)),
    (Some("crates"), |sketch, random| add(sketch, SketchPiece::Crate, random)),
    (Some("plates"), hang_door),
    (Some("doors"), hang_door),
    (Some("budget"), |sketch, random| {
        let step = if random.chance(50) { 1 } else { -1 };
        sketch.bombs.budget = sketch.bombs.budget.map(|it| it.saturating_add_signed(step).max(1));
    }),
];

pub(super) fn furnish(request: &Request, random: &mut Random) -> ChargesSketch {
    let size = request.size;
    let mut sketch = ChargesSketch {
        size,
        symmetry: Symmetry::any(random),
        floor: size.cells().collect(),
        things: BTreeMap::new(),
        bombs: bombs(request),
    };
    let tiles = sketch.floor.len();
    let wanted = (tiles * FLOOR_PERCENT / 100).max(LEAST_FLOOR);
    for _ in 0..2 * tiles {
        if sketch.floor.len() <= wanted {
            break;
        }
        let mut walled = sketch.clone();
        build_wall(&mut walled, random);
        if walled.is_sound() {
            sketch = walled;
        }
    }
    for thing in [SketchPiece::Target, GUARD, SketchPiece::Target, GUARD] {
        add(&mut sketch, thing, random);
    }
    for (_, introduce) in CHANGES.iter().filter(|(it, _)| it.is_some_and(|it| request.permits(it)))
    {
        introduce(&mut sketch, random);
    }
    sketch
}

/// Few bombs at once keep a level easy to take in, and quick to prove.
fn bombs(request: &Request) -> Bombs {
    let has_timers = ["timers", "loudness", "brave-guards"].iter().any(|it| request.permits(it));
    Bombs {
        timers_allowed: Some(has_timers),
        max_active: has_timers.then_some(2),
        max_per_turn: request.permits("volleys").then_some(2),
        budget: request.permits("budget").then_some(request.par.least),
    }
}

pub(super) fn change(sketch: &mut ChargesSketch, request: &Request, random: &mut Random) {
    let is_permitted = |mechanic: Option<&str>| mechanic.is_none_or(|it| request.permits(it));
    let changes: Vec<_> = CHANGES.iter().filter(|(mechanic, _)| is_permitted(*mechanic)).collect();
    if let Some((_, change)) = random.pick(&changes) {
        change(sketch, random);
    }
}

fn toggle_tile(sketch: &mut ChargesSketch, random: &mut Random) {
    let cell = sketch.size.any_cell(random);
    let is_floor = sketch.floor.contains(&cell);
    let twin = sketch.twin(cell);
    for cell in [cell, if random.chance(60) { twin } else { cell }] {
        if !is_floor {
            sketch.floor.insert(cell);
        } else if sketch.is_free(cell) {
            sketch.floor.remove(&cell);
        }
    }
}

fn build_wall(sketch: &mut ChargesSketch, random: &mut Random) {
    let mut cell = sketch.size.any_cell(random);
    let step = Cell::ORTHOGONAL[random.below(4)];
    for _ in 0..=random.below(3) {
        if sketch.is_free(cell) && !sketch.things.contains_key(&sketch.twin(cell)) {
            sketch.floor.remove(&cell);
            sketch.floor.remove(&sketch.twin(cell));
        }
        cell = cell.offset(step);
    }
}

fn add(sketch: &mut ChargesSketch, thing: SketchPiece, random: &mut Random) {
    if let Some(cell) = free_cell(sketch, random).filter(|_| sketch.things.len() < MOST_THINGS) {
        sketch.things.insert(cell, thing);
    }
}

/// Changes the kind of a guard, or adds one of that kind.
fn train(sketch: &mut ChargesSketch, kind: GuardKind, random: &mut Random) {
    match taken_cell(sketch, random).and_then(|cell| sketch.things.get_mut(&cell)) {
        Some(SketchPiece::Guard(old)) => *old = kind,
        _ => add(sketch, SketchPiece::Guard(kind), random),
    }
}

/// Puts a door in a passage or through a wall, with a plate if there is none.
fn hang_door(sketch: &mut ChargesSketch, random: &mut Random) {
    let is_vacant = |cell: &Cell| sketch.is_doorway(*cell) && !sketch.things.contains_key(cell);
    let Some(&cell) = random.pick(&Vec::from_iter(sketch.size.cells().filter(is_vacant))) else {
        return;
    };
    if random.chance(50) {
        sketch.things.retain(|_, thing| *thing != SketchPiece::Door);
    }
    sketch.floor.insert(cell);
    sketch.things.insert(cell, SketchPiece::Door);
    if !sketch.has(SketchPiece::Plate) {
        add(sketch, SketchPiece::Plate, random);
    }
}

fn nudge(sketch: &mut ChargesSketch, random: &mut Random) {
    let Some(from) = taken_cell(sketch, random) else { return };
    carry(sketch, from, from.neighbours()[random.below(4)]);
}

fn relocate(sketch: &mut ChargesSketch, random: &mut Random) {
    if let Some((from, to)) = taken_cell(sketch, random).zip(free_cell(sketch, random)) {
        carry(sketch, from, to);
    }
}

/// Swaps with whatever stands there.
fn carry(sketch: &mut ChargesSketch, from: Cell, to: Cell) {
    if sketch.floor.contains(&to)
        && let Some(thing) = sketch.things.remove(&from)
        && let Some(displaced) = sketch.things.insert(to, thing)
    {
        sketch.things.insert(from, displaced);
    }
}

fn free_cell(sketch: &ChargesSketch, random: &mut Random) -> Option<Cell> {
    let free: Vec<_> = sketch.floor.iter().copied().filter(|&cell| sketch.is_free(cell)).collect();
    random.pick(&free).copied()
}

fn taken_cell(sketch: &ChargesSketch, random: &mut Random) -> Option<Cell> {
    random.pick(&Vec::from_iter(sketch.things.keys().copied())).copied()
}
