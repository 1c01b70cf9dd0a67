//! Measures Reactor Maintenance: `cargo bench -p turnstone-shared --bench reactor`.
//!
//! It times pulses and the solver on every shipped level, then pulses on ever larger plants, and
//! counts what a step allocates. It fails if a goal below is missed.

use std::alloc::System;
use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use turnstone_shared::core::game::{Game, Seat, Setup, Viewer};
use turnstone_shared::core::json::json;
use turnstone_shared::core::simulation::{Advance, Simulation};
use turnstone_shared::engine::level_file::load_str;
use turnstone_shared::engine::search::{self, Aim, Budget, unwatched};
use turnstone_shared::games::reactor::systems::surface::Stepper;
use turnstone_shared::games::reactor::{Action, Level, Reactor, State};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const FRAME: Duration = Duration::from_micros(16_667);
const LONGEST_SEARCH: Duration = Duration::from_secs(5);
/// How far the cost of a cell may rise with the board, to allow for caches and noise.
const MOST_GROWTH: f64 = 1.25;
/// A pulse is timed this often, and the fastest counts.
const RUNS: usize = 60;
const BLOCK: usize = 16;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    let mut misses = Vec::new();
    shipped_levels(&mut misses)?;
    growing_plants(&mut misses)?;
    if misses.is_empty() { Ok(()) } else { Err(misses.join("; ").into()) }
}

fn shipped_levels(misses: &mut Vec<String>) -> Fallible<()> {
    println!(
        "{:<26}{:>14}{:>12}{:>14}{:>12}{:>12}",
        "shipped level", "slowest pulse", "of a frame", "largest view", "first win", "shortest"
    );
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/reactor"))?;
    let mut paths = folder.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().display();
        let level = load(&fs::read_to_string(&path)?)?;
        let (pulse, bytes) = along_proof(&level, &path.with_extension("proof.jsonl"))?;
        let first = solve(&level, Aim::AnyWin)?;
        let shortest = solve(&level, Aim::Shortest)?;
        let share = 100.0 * pulse.div_duration_f64(FRAME);
        println!(
            "{name:<26}{pulse:>14.1?}{share:>11.1}%{bytes:>12} B{first:>12.1?}{shortest:>12.1?}"
        );
        if pulse > FRAME {
            misses.push(format!("a pulse of {name} takes longer than a frame"));
        }
        if first > LONGEST_SEARCH {
            misses.push(format!("solving {name} takes longer than {LONGEST_SEARCH:?}"));
        }
    }
    Ok(())
}

/// The slowest action of a proof, with its forecasts and its view, and the largest view's bytes.
fn along_proof(level: &Level, proof: &Path) -> Fallible<(Duration, usize)> {
    let mut state = start(level);
    let mut slowest = Duration::ZERO;
    let mut largest = 0;
    for line in fs::read_to_string(proof)?.lines() {
        let action: Action = serde_json::from_str(line)?;
        let apply = || Reactor::apply(level, &state, Seat::FIRST, &action).map(|(next, _)| next);
        let view = |state: &State| Reactor::view(level, state, Viewer::at(Seat::FIRST));
        slowest = slowest.max(fastest(|| apply().map(|next| view(&next))));
        state = apply()?;
        largest = largest.max(json(&view(&state)).get().len());
    }
    Ok((slowest, largest))
}

fn solve(level: &Level, aim: Aim) -> Fallible<Duration> {
    let began = Instant::now();
    let answer =
        search::solve::<Reactor>(level, &start(level), aim, Budget::default(), &mut unwatched);
    answer.solution().ok_or("the solver found no win")?;
    Ok(began.elapsed())
}

fn growing_plants(misses: &mut Vec<String>) -> Fallible<()> {
    println!("\n{:<26}{:>14}{:>12}{:>22}", "plant", "pulse", "per cell", "allocations per step");
    let mut smallest = None;
    for side in [BLOCK, 2 * BLOCK, 3 * BLOCK, 4 * BLOCK] {
        let level = load(&busy_plant(side).to_string())?;
        let state = start(&level);
        let pulse = fastest(|| Reactor::advance(&level, &state, Advance::Pulse));
        let per_cell = pulse.as_secs_f64() / (side * side) as f64;
        let growth = per_cell / *smallest.get_or_insert(per_cell);
        let allocations = allocations_in_a_step(&level, &state);
        println!(
            "{:<26}{pulse:>14.1?}{growth:>11.2}x{allocations:>22}",
            format!("{side} by {side}")
        );
        if growth > MOST_GROWTH {
            misses.push(format!("a cell costs {growth:.2} times as much at {side} by {side}"));
        }
        if allocations > 0 {
            misses.push(format!("a step allocates at {side} by {side}"));
        }
    }
    Ok(())
}

fn allocations_in_a_step(level: &Level, state: &State) -> usize {
    let mut stepper = Stepper::new(&level.layout, &state.plant);
    let mut surface = state.plant.surface.clone();
    let region = Region::new(ALLOCATOR);
    stepper.step(black_box(&mut surface));
    let change = region.change();
    change.allocations + change.reallocations
}

/// An open floor over three full networks, with every hazard about and the same props and leaks in
/// each block. The reactor is walled in, so that no meltdown cuts a forecast short.
fn busy_plant(side: usize) -> Value {
    let each_block = |entries: &dyn Fn(usize, usize) -> Vec<Value>| -> Vec<Value> {
        let corners = || (0..side).step_by(BLOCK);
        corners().flat_map(|y| corners().flat_map(move |x| entries(x, y))).collect()
    };
    let mut tiles = vec![format!("{side}."); side];
    tiles[..2].clone_from_slice(&[format!(".#{}.", side - 2), format!("#{}.", side - 1)]);
    let hazards = (2..side).flat_map(|y| (0..side).map(move |x| (x, y))).map(|(x, y)| {
        let quantity = ["fuel", "water", "electricity", "heat"][(x / 4 + y / 4) % 4];
        json!({"x": x, "y": y, quantity: (x % BLOCK * 7 + y % BLOCK * 3) % 10})
    });
    let network = vec![format!("{side}+"); side];
    let carriers = ["fuel", "coolant", "electricity"];
    json!({
        "tiles": tiles, "fuel": network, "coolant": network, "electricity": network,
        "robot": {"x": 0, "y": 0},
        "reactors": [{"x": 0, "y": 0}],
        "hazards": hazards.collect::<Vec<_>>(),
        "sources": each_block(&|x, y| {
            let source = |(at, carrier)| json!({"x": x + at, "y": y + 8, "carrier": carrier, "enabled": true});
            (7..).zip(carriers).map(source).collect()
        }),
        "consumers": each_block(&|x, y| vec![json!({"x": x + 12, "y": y + 3, "enabled": true})]),
        "sprinklers": each_block(&|x, y| {
            vec![json!({"x": x + 11, "y": y + 4, "outlets": [{"x": x + 5, "y": y + 5}]})]
        }),
        "leaks": each_block(&|x, y| vec![json!({"x": x + 4, "y": y + 12, "carrier": "fuel"})]),
        "wear": each_block(&|x, y| {
            vec![json!({"x": x + 9, "y": y + 11, "carrier": "coolant", "integrity": 4})]
        }),
    })
}

fn load(text: &str) -> Fallible<Level> {
    Ok(load_str::<Reactor>(text).map_err(|problems| format!("{problems:?}"))?.level)
}

fn start(level: &Level) -> State {
    Reactor::start(level, &Setup::default())
}

fn fastest<T>(work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    };
    (0..RUNS).map(time).min().unwrap_or_default()
}
