//! Plays long seeded games through the registry, the same way on every target.

#[cfg(target_arch = "wasm32")]
mod exports;

use std::error::Error;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use turnstone_shared::core::digest::{Digest, Encoder};
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::core::random::Random;
use turnstone_shared::engine::erased::AnyRun;
use turnstone_shared::games;

/// A level to play, and for how long.
#[derive(Serialize, Deserialize)]
pub struct Script {
    pub name: String,
    pub level: String,
    /// Empty for a contest.
    pub proof: Vec<Value>,
    /// How many accepted actions to play.
    pub length: usize,
}

/// A line for each accepted action: the action, the state's digest, and a hash of what was seen.
pub fn transcript(scripts: &[Script]) -> Result<String, Box<dyn Error>> {
    let mut lines = String::new();
    for script in scripts {
        play(script, &mut lines)?;
    }
    Ok(lines)
}

fn play(script: &Script, lines: &mut String) -> Result<(), Box<dyn Error>> {
    let loaded = games::load_level(script.level.as_bytes());
    let level = loaded.map_err(|problems| format!("{}: {problems:?}", script.name))?.level;
    let mut random = Random::from_seed(&script.name);
    let start = |played| level.start(&Setup { seed: format!("{}-{played}", script.name) });
    let mut run = start(0);
    let mut played = 0;
    // Taken from the end, so the proof comes first.
    let mut plan: Vec<_> = script.proof.iter().rev().cloned().collect();
    while played < script.length {
        if run.to_move().is_none() && script.proof.is_empty() {
            run = start(played);
        }
        let seat = run.to_move().unwrap_or(Seat::FIRST);
        let Some(action) = plan.pop() else {
            plan = improvise(&*run, seat, &script.proof, &mut random)?;
            continue;
        };
        if run.apply(seat, &action).is_ok() {
            played += 1;
            writeln!(lines, "{} {action} {} {}", script.name, run.digest(), seen(&*run, seat))?;
        }
    }
    Ok(())
}

/// In a contest, a legal move. In a puzzle, a few actions from anywhere in its proof, or a way back.
fn improvise(
    run: &dyn AnyRun,
    seat: Seat,
    proof: &[Value],
    random: &mut Random,
) -> Result<Vec<Value>, Box<dyn Error>> {
    if proof.is_empty() {
        let moves = run.as_contest().map(|contest| contest.legal_moves(seat)).unwrap_or_default();
        let chosen = random.pick(&moves).ok_or("a level needs a proof, or legal moves")?;
        return Ok(vec![serde_json::from_str(chosen.get())?]);
    }
    if run.to_move().is_none() || random.chance(5) {
        let way_back = if random.chance(25) { "restart" } else { "undo" };
        return Ok(vec![json!({"type": way_back})]);
    }
    let from = random.below(proof.len());
    Ok(proof[from..].iter().take(1 + random.below(4)).rev().cloned().collect())
}

/// Forecasts and readings are in no digest, so the view and the events are compared as well.
fn seen(run: &dyn AnyRun, seat: Seat) -> Digest {
    let mut encoder = Encoder::default();
    for json in run.events(seat).into_iter().chain([run.view(seat)]) {
        json.get().bytes().for_each(|byte| encoder.u8(byte));
    }
    encoder.digest()
}
