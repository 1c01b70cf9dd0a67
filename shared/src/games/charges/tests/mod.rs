mod extensions;
mod geometry;
mod levels;
mod traces;
mod turns;
mod tutorials;

use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::rules::play_turn;
use super::{Action, Charges, Event, GuardKind, Level, Linked, Order, View};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::level_file::load_str;
use crate::engine::search::Puzzle;

pub(super) fn level(text: &str) -> Level {
    load_str::<Charges>(text).unwrap_or_else(|problems| panic!("{text}\n{problems:#?}")).level
}

/// A level whose first tile is (0, 0). `settings` are more keys of its file.
fn room(rows: &[&str], settings: &str) -> Level {
    let bounds = json!({ "x": 0, "y": 0, "w": 16, "h": rows.len() });
    level(&format!(r#"{{"bounds": {bounds}, "tiles": {}, {settings}}}"#, json!(rows)))
}

fn cell(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

fn place(x: i32, y: i32) -> Action {
    Action::Turn { place: vec![Order::new(cell(x, y), None)], retime: Vec::new() }
}

/// The position after a line of legal actions, and the events of the last.
fn play(level: &Level, line: &[Action]) -> (View, Vec<Event>) {
    line.iter().fold((level.start.clone(), Vec::new()), |(view, _), action| {
        play_turn(&level.board, &view, action).unwrap()
    })
}

pub(super) fn without(mechanic: &str, level: &Level) -> Level {
    let mechanic = Charges::MECHANICS.iter().find(|known| known.name == mechanic).unwrap();
    (mechanic.switch_off)(level)
}

/// The same cases on every run.
pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small, crowded level with every setting drawn at random.
pub(super) fn random_level(random: &mut Random) -> Level {
    level(&random_file(random).to_string())
}

/// As [`random_level`], with unusual guards, and often with crates, doors and chain reactions.
pub(super) fn random_extended_level(random: &mut Random) -> Level {
    let plain = random_level(random);
    let mut draft = plain.to_draft();
    for guard in &mut draft.guards {
        use GuardKind::{Brave, Deaf, Fast, Normal};
        guard.kind = *random.pick(&[Normal, Normal, Deaf, Fast, Fast, Brave, Brave]).unwrap();
    }
    draft.config.chain_reactions = random.chance(50);
    let cells = plain.board.bounds.cells();
    let mut free: Vec<_> = cells.filter(|&cell| plain.board.is_free(&plain.start, cell)).collect();
    random.shuffle(&mut free);
    let is_furnished = random.chance(70);
    let mut take = |most: usize| -> Vec<Linked> {
        let count = if is_furnished { random.below(most + 1).min(free.len()) } else { 0 };
        free.drain(..count).zip([1, 2, 1]).map(|(cell, link)| Linked::new(cell, link)).collect()
    };
    draft.doors = take(2);
    draft.plates = take(3);
    draft.crates = take(2).iter().map(Linked::cell).collect();
    if is_furnished && random.chance(40) {
        draft.plates.push(Linked::new(draft.guards[0].cell(), 1));
    }
    level(&json!(draft).to_string())
}

fn random_file(random: &mut Random) -> serde_json::Value {
    let (w, h) = (3 + random.below(5), 2 + random.below(3));
    let mut tiles: Vec<_> = (0..w * h).map(|_| b".........###_"[random.below(13)]).collect();
    let targets = 1 + random.below(3);
    let guards = 1 + random.below(3);
    tiles[..targets].fill(b'T');
    tiles[targets..targets + guards].fill(b'G');
    random.shuffle(&mut tiles);
    let keen = tiles.iter().position(|&tile| tile == b'G').unwrap();
    let rows: Vec<_> = tiles.chunks(w).map(String::from_utf8_lossy).collect();
    json!({
        "bounds": { "x": 0, "y": 0, "w": w, "h": h },
        "tiles": rows,
        "guards": [{ "x": keen % w, "y": keen / w, "hearingRadius": random.chance(30).then_some(9) }],
        "bombs": {
            "timersAllowed": random.chance(50),
            "maxActive": 1 + random.below(4),
            "maxPerTurn": if random.chance(25) { 2 } else { 1 },
            "budget": random.chance(25).then(|| 1 + random.below(5)),
        },
        "config": {
            "blastRange": 1 + random.below(3),
            "hearingRadius": random.below(7),
            "memoryTTL": random.below(5),
        },
    })
}
