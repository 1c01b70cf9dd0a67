//! How rooms begin, and the small changes that they are searched by.

use std::collections::BTreeMap;

use super::rooms::{Rooms, Thing};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::generate::{Request, Symmetry};
use crate::games::charges::GuardKind;
use crate::games::charges::draft::Bombs;

const GUARD: Thing = Thing::Guard(GuardKind::Normal);
const MOST_THINGS: usize = 12;
/// A sketch begins with a stretch of wall, and its twin, for so many tiles.
const TILES_PER_WALL: u32 = 9;

type Change = fn(&mut Rooms, &mut Random);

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
    (None, |rooms, random| add(rooms, Thing::Target, random)),
    (None, |rooms, random| add(rooms, GUARD, random)),
    (Some("deaf-guards"), |rooms, random| train(rooms, GuardKind::Deaf, random)),
    (Some("fast-guards"), |rooms, random| train(rooms, GuardKind::Fast, random)),
    (Some("brave-guards"), |rooms, random| train(rooms, GuardKind::Brave, random)),
    (Some("crates"), |rooms, random| add(rooms, Thing::Crate, random)),
    (Some("plates"), hang_door),
    (Some("doors"), hang_door),
    (Some("budget"), |rooms, random| {
        let step = if random.chance(50) { 1 } else { -1 };
        rooms.bombs.budget = rooms.bombs.budget.map(|it| it.saturating_add_signed(step).max(1));
    }),
];

pub(super) fn furnish(request: &Request, random: &mut Random) -> Rooms {
    let size = request.size;
    let mut rooms = Rooms {
        size,
        symmetry: Symmetry::any(random),
        floor: size.cells().collect(),
        things: BTreeMap::new(),
        bombs: bombs(request),
    };
    for _ in 0..size.width * size.height / TILES_PER_WALL {
        let mut walled = rooms.clone();
        build_wall(&mut walled, random);
        if walled.is_sound() {
            rooms = walled;
        }
    }
    for thing in [Thing::Target, GUARD, Thing::Target, GUARD] {
        add(&mut rooms, thing, random);
    }
    for (_, introduce) in CHANGES.iter().filter(|(it, _)| it.is_some_and(|it| request.permits(it)))
    {
        introduce(&mut rooms, random);
    }
    rooms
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

pub(super) fn change(rooms: &mut Rooms, request: &Request, random: &mut Random) {
    let is_permitted = |mechanic: Option<&str>| mechanic.is_none_or(|it| request.permits(it));
    let changes: Vec<_> = CHANGES.iter().filter(|(mechanic, _)| is_permitted(*mechanic)).collect();
    if let Some((_, change)) = random.pick(&changes) {
        change(rooms, random);
    }
}

fn toggle_tile(rooms: &mut Rooms, random: &mut Random) {
    let cell = rooms.size.any_cell(random);
    let is_floor = rooms.floor.contains(&cell);
    let twin = rooms.twin(cell);
    for cell in [cell, if random.chance(60) { twin } else { cell }] {
        if !is_floor {
            rooms.floor.insert(cell);
        } else if rooms.is_free(cell) {
            rooms.floor.remove(&cell);
        }
    }
}

fn build_wall(rooms: &mut Rooms, random: &mut Random) {
    let mut cell = rooms.size.any_cell(random);
    let step = Cell::ORTHOGONAL[random.below(4)];
    for _ in 0..=random.below(3) {
        if rooms.is_free(cell) && !rooms.things.contains_key(&rooms.twin(cell)) {
            rooms.floor.remove(&cell);
            rooms.floor.remove(&rooms.twin(cell));
        }
        cell = cell.offset(step);
    }
}

fn add(rooms: &mut Rooms, thing: Thing, random: &mut Random) {
    if let Some(cell) = free_cell(rooms, random).filter(|_| rooms.things.len() < MOST_THINGS) {
        rooms.things.insert(cell, thing);
    }
}

/// Changes the kind of a guard, or adds one of that kind.
fn train(rooms: &mut Rooms, kind: GuardKind, random: &mut Random) {
    match taken_cell(rooms, random).and_then(|cell| rooms.things.get_mut(&cell)) {
        Some(Thing::Guard(old)) => *old = kind,
        _ => add(rooms, Thing::Guard(kind), random),
    }
}

/// Puts a door in a passage or through a wall, with a plate if there is none.
fn hang_door(rooms: &mut Rooms, random: &mut Random) {
    let is_vacant = |cell: &Cell| rooms.is_doorway(*cell) && !rooms.things.contains_key(cell);
    let Some(&cell) = random.pick(&Vec::from_iter(rooms.size.cells().filter(is_vacant))) else {
        return;
    };
    if random.chance(50) {
        rooms.things.retain(|_, thing| *thing != Thing::Door);
    }
    rooms.floor.insert(cell);
    rooms.things.insert(cell, Thing::Door);
    if !rooms.has(Thing::Plate) {
        add(rooms, Thing::Plate, random);
    }
}

fn nudge(rooms: &mut Rooms, random: &mut Random) {
    let Some(from) = taken_cell(rooms, random) else { return };
    carry(rooms, from, from.neighbours()[random.below(4)]);
}

fn relocate(rooms: &mut Rooms, random: &mut Random) {
    if let Some((from, to)) = taken_cell(rooms, random).zip(free_cell(rooms, random)) {
        carry(rooms, from, to);
    }
}

/// Swaps with whatever stands there.
fn carry(rooms: &mut Rooms, from: Cell, to: Cell) {
    if rooms.floor.contains(&to)
        && let Some(thing) = rooms.things.remove(&from)
        && let Some(displaced) = rooms.things.insert(to, thing)
    {
        rooms.things.insert(from, displaced);
    }
}

fn free_cell(rooms: &Rooms, random: &mut Random) -> Option<Cell> {
    let free: Vec<_> = rooms.floor.iter().copied().filter(|&cell| rooms.is_free(cell)).collect();
    random.pick(&free).copied()
}

fn taken_cell(rooms: &Rooms, random: &mut Random) -> Option<Cell> {
    random.pick(&Vec::from_iter(rooms.things.keys().copied())).copied()
}
