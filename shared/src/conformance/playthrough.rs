//! A few games written out in full, so that a change of rules or digests shows as a diff.
//!
//! The file holds its own input: the `level`, `seed` and `seat` lines. Changing a shipped level or
//! the random player therefore leaves it as it is. Delete it to have other games recorded.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use serde_json::{Value, json};

use super::Shipped;
use super::player::{Moves, Script};
use crate::core::command::Command;
use crate::core::game::{Game, Seat, Setup};
use crate::core::run::Run;
use crate::engine::level_file;

const MOST_LEVELS: usize = 4;
const ATTEMPTS_AFTER_PROOF: usize = 24;

fn is_recording() -> bool {
    env::var_os("TURNSTONE_RECORD").is_some()
}

fn path(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/conformance/playthroughs/{game}.txt"))
}

pub(super) fn the_recorded_playthrough_still_holds<G: Game>(moves: Moves<G>) {
    let path = path(G::INFO.id);
    if is_recording() {
        let input = fs::read_to_string(&path).unwrap_or_else(|_| fresh_input(moves));
        fs::write(&path, play::<G>(&input)).unwrap();
    }
    let recorded = fs::read_to_string(&path).expect("TURNSTONE_RECORD=1 records a playthrough");
    let played = play::<G>(&recorded);
    for (number, (now, then)) in (1..).zip(played.lines().zip(recorded.lines())) {
        assert_eq!(now, then, "{}:{number}: a change of rules needs a new version", path.display());
    }
    assert_eq!(played.lines().count(), recorded.lines().count(), "{}", path.display());
}

fn fresh_input<G: Game>(moves: Moves<G>) -> String {
    let levels = Shipped::<G>::all();
    let mut input = String::new();
    for shipped in levels.iter().step_by(levels.len().div_ceil(MOST_LEVELS)) {
        let Script { setup, attempts, .. } = Script::new(shipped, 0, moves);
        writeln!(input, "level {}\nseed {}", shipped.normalised(), setup.seed).unwrap();
        for attempt in attempts.iter().take(shipped.proof.len() + ATTEMPTS_AFTER_PROOF) {
            let command = serde_json::to_string(&attempt.command).unwrap();
            writeln!(input, "seat {} {command}", attempt.seat.0).unwrap();
        }
    }
    input
}

/// Copies the input lines, each followed by what came of it.
fn play<G: Game>(input: &str) -> String {
    let mut out = format!("# {}, rules version {}\n", G::INFO.name, G::INFO.rules_version);
    for game in format!("\n{input}").split("\nlevel ").skip(1) {
        let mut lines = game.lines();
        let level = lines.next().unwrap();
        let seed = lines.next().unwrap().strip_prefix("seed ").unwrap();
        writeln!(out, "\nlevel {level}\nseed {seed}").unwrap();
        let level = Arc::new(level_file::load_str::<G>(level).unwrap().level);
        let mut run = Run::<G>::new(level, &Setup { seed: seed.to_owned() });
        let mut shown = Value::Null;
        describe(&run, &mut shown, &mut out);
        for (seat, command) in lines.filter_map(|line| line.strip_prefix("seat ")?.split_once(' '))
        {
            writeln!(out, "\nseat {seat} {command}").unwrap();
            let command = Command::read(&serde_json::from_str(command).unwrap());
            match command.and_then(|command| run.apply(Seat(seat.parse().unwrap()), &command)) {
                Ok(()) => describe(&run, &mut shown, &mut out),
                Err(refusal) => writeln!(out, "  refused {}", refusal.code).unwrap(),
            }
        }
    }
    out
}

/// Writes what the first seat witnessed, what changed for it, and the digest.
fn describe<G: Game>(run: &Run<G>, shown: &mut Value, out: &mut String) {
    for event in run.events(Seat::FIRST) {
        writeln!(out, "  event {}", serde_json::to_string(event).unwrap()).unwrap();
    }
    let now = json!({ "status": run.status(Seat::FIRST), "view": run.view(Seat::FIRST) });
    write_changes("", shown, &now, out);
    *shown = now;
    writeln!(out, "  digest {}", run.digest()).unwrap();
}

fn write_changes(path: &str, before: &Value, after: &Value, out: &mut String) {
    const SHORT_ENOUGH: usize = 80;
    let text = after.to_string();
    match after {
        _ if before == after => {}
        Value::Object(fields) if text.len() > SHORT_ENOUGH || path.is_empty() => {
            let gone = before.as_object().into_iter().flat_map(|old| old.keys());
            for key in fields.keys().chain(gone.filter(|key| !fields.contains_key(*key))) {
                write_changes(&format!("{path}/{key}"), &before[key], &after[key], out);
            }
        }
        Value::Array(items)
            if text.len() > SHORT_ENOUGH
                && before.as_array().map(Vec::len) == Some(items.len()) =>
        {
            for (index, item) in items.iter().enumerate() {
                write_changes(&format!("{path}/{index}"), &before[index], item, out);
            }
        }
        _ => writeln!(out, "  {path} {text}").unwrap(),
    }
}
