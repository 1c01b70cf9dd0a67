//! The laws that hold for every game.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Shipped;
use super::player::{Moves, Script};
use crate::core::command::{Command, Refusal, ShellAction};
use crate::core::game::{Game, GameKind, Seat, Setup, Status, Wire};
use crate::core::run::Run;
use crate::engine::level_file::{self, Loaded};

/// The position as the digest and every seat have it.
fn position<G: Game>(run: &Run<G>) -> Value {
    let seats = G::INFO.kind.seats().iter().map(|&seat| json!([run.status(seat), run.view(seat)]));
    json!([run.digest().to_string(), run.to_move(), run.awaited(), seats.collect::<Vec<_>>()])
}

/// All that can be learnt of a run from outside.
fn everything<G: Game>(run: &Run<G>) -> Value {
    let events = G::INFO.kind.seats().iter().map(|&seat| run.events(seat).collect::<Vec<_>>());
    json!([position(run), events.collect::<Vec<_>>(), run.history()])
}

pub(super) fn a_refusal_changes_nothing<G: Game>(moves: Moves<G>) {
    let mut refusals = 0;
    for script in Script::all(moves) {
        let mut run = script.start();
        for attempt in &script.attempts {
            let before = everything(&run);
            if let Err(Refusal { code, message }) = attempt.on(&mut run) {
                assert_eq!(everything(&run), before, "{}: {code}", script.setup.seed);
                let is_snake_case = code.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
                assert!(is_snake_case && code != "illegal_action", "{message} has the code {code}");
                assert!(message.ends_with('.'), "`{message}` is not a sentence");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 0, "nothing was refused, so nothing was tested");
}

/// The replay sees what a log would hold: the accepted commands, as text.
pub(super) fn a_replay_gives_the_same_digests<G: Game>(moves: Moves<G>) {
    for script in Script::all(moves) {
        let mut run = script.start();
        let mut replay = script.start();
        for attempt in &script.attempts {
            if attempt.on(&mut run).is_ok() {
                let logged = serde_json::to_string(&attempt.command).unwrap();
                let command = Command::read(&serde_json::from_str(&logged).unwrap()).unwrap();
                assert_eq!(replay.apply(attempt.seat, &command), Ok(()), "{}", script.setup.seed);
                assert_eq!(everything(&replay), everything(&run), "{}", script.setup.seed);
            }
        }
    }
}

/// Checks a run against a list of every position on its line.
pub(super) fn undo_redo_and_restart_retrace_the_line<G: Game>(moves: Moves<G>) {
    for script in Script::all(moves) {
        let mut run = script.start();
        let mut line = vec![position(&run)];
        let mut at = 0;
        for attempt in &script.attempts {
            let accepted = attempt.on(&mut run).is_ok();
            let expected = match attempt.command {
                Command::Shell(ShellAction::Resign) => break,
                Command::Shell(ShellAction::Undo) => run.allows_undo() && at > 0,
                Command::Shell(ShellAction::Redo) => run.allows_undo() && at + 1 < line.len(),
                Command::Shell(ShellAction::Restart) => G::INFO.kind == GameKind::Puzzle,
                Command::Play(_) => accepted,
            };
            assert_eq!(accepted, expected, "{}: {:?}", script.setup.seed, attempt.command);
            let next = match attempt.command {
                _ if !accepted => None,
                Command::Shell(ShellAction::Undo) => {
                    at -= 1;
                    None
                }
                Command::Shell(ShellAction::Redo) => {
                    at += 1;
                    None
                }
                // At the start, a restart adds no step.
                Command::Shell(_) if run.history().1 == at => {
                    assert_eq!(line[at], line[0], "{}", script.setup.seed);
                    None
                }
                Command::Shell(_) => Some(line[0].clone()),
                Command::Play(_) => Some(position(&run)),
            };
            if let Some(next) = next {
                at += 1;
                line.truncate(at);
                line.push(next);
            }
            assert_eq!(position(&run), line[at], "{}: {:?}", script.setup.seed, attempt.command);
        }
    }
}

pub(super) fn normalising_is_a_fixed_point_and_plays_the_same<G: Game>(moves: Moves<G>) {
    for shipped in Shipped::<G>::all() {
        let normal = shipped.normalised();
        let Loaded { header, level, .. } = level_file::load_str::<G>(&normal)
            .unwrap_or_else(|problems| panic!("{normal}: {problems:#?}"));
        assert_eq!(level_file::write::<G>(&header, &G::normalise(&level)).get(), normal);
        assert_eq!(G::board(&level), G::board(&shipped.level), "{}", shipped.id);

        let script = Script::new(&shipped, 0, moves);
        let mut run = script.start();
        let mut twin = Run::new(Arc::new(level), &script.setup);
        for attempt in &script.attempts {
            assert_eq!(attempt.on(&mut twin), attempt.on(&mut run), "{}", shipped.id);
            assert_eq!(everything(&twin), everything(&run), "{}", shipped.id);
        }
    }
}

pub(super) fn wire_types_survive_json<G: Game>(moves: Moves<G>) {
    fn round_trip<T: Wire>(value: &T) -> Value {
        let text = serde_json::to_string(value).unwrap();
        assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
        serde_json::from_str(&text).unwrap()
    }
    for script in Script::all(moves) {
        round_trip(&G::normalise(&script.level));
        round_trip(&G::board(&script.level));
        let mut run = script.start();
        for attempt in &script.attempts {
            if let Command::Play(action) = &attempt.command {
                assert!(round_trip(action)["type"].is_string(), "{action:?} has no `type`");
            }
            let _ = attempt.on(&mut run);
            for &seat in G::INFO.kind.seats() {
                round_trip(&run.view(seat));
                for event in run.events(seat) {
                    assert!(round_trip(event)["kind"].is_string(), "{event:?} has no `kind`");
                }
            }
        }
    }
}

/// Every puzzle has a proof, and no contest has.
pub(super) fn proofs_win<G: Game>(_: Moves<G>) {
    for Shipped { id, level, proof, .. } in Shipped::<G>::all() {
        let mut run = Run::<G>::new(level, &Setup::default());
        for action in proof {
            assert_eq!(run.apply(Seat::FIRST, &Command::Play(action)), Ok(()), "{id}");
        }
        let expected = match G::INFO.kind {
            GameKind::Puzzle => Status::Won,
            GameKind::Contest => Status::Playing,
        };
        assert_eq!(run.status(Seat::FIRST), expected, "{id} after its proof");
    }
}
