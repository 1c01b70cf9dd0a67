//! What the conformance suite does not reach: long lines, limits, and levels without undo.

use std::sync::Arc;

use serde_json::{Value, json};

use super::snapshots::INTERVAL as SNAPSHOT_INTERVAL;
use super::*;
use crate::engine::level_file::load_str;
use crate::games::charges::{Action, Charges};

fn start(settings: &str) -> Run<Charges> {
    let file = format!(
        r#"{{"bounds": {{"x": 0, "y": 0, "w": 3, "h": 1}}, "tiles": [".TG"], {settings}}}"#
    );
    Run::new(Arc::new(load_str::<Charges>(&file).unwrap().level), &Setup::default())
}

/// Sends a command, and returns the code of its refusal.
fn send(run: &mut Run<Charges>, command: Value) -> Result<(), String> {
    let command = Command::read(&command);
    command.and_then(|command| run.apply(Seat::FIRST, &command)).map_err(|refusal| refusal.code)
}

fn ask(run: &mut Run<Charges>, kind: &str) -> Result<(), String> {
    send(run, json!({ "type": kind }))
}

fn lose(run: &mut Run<Charges>) {
    send(run, json!({ "type": "turn", "place": [{ "x": 0, "y": 0 }] })).unwrap();
    assert_eq!(run.status(Seat::FIRST), Status::Lost);
}

#[test]
fn undo_and_redo_cross_snapshots_and_restarts() {
    let mut run = start("");
    let mut digests = vec![run.digest()];
    for step in 1..=5 * SNAPSHOT_INTERVAL {
        let restarts = [SNAPSHOT_INTERVAL + 3, 3 * SNAPSHOT_INTERVAL].contains(&step);
        ask(&mut run, if restarts { "restart" } else { "turn" }).unwrap();
        digests.push(run.digest());
    }
    for &digest in digests.iter().rev().skip(1) {
        ask(&mut run, "undo").unwrap();
        assert_eq!(run.digest(), digest);
    }
    assert_eq!(ask(&mut run, "undo").unwrap_err(), "nothing_to_undo");
    for &digest in &digests[1..] {
        ask(&mut run, "redo").unwrap();
        assert_eq!(run.digest(), digest);
    }
    assert_eq!(ask(&mut run, "redo").unwrap_err(), "nothing_to_redo");
}

#[test]
fn a_loss_ends_play_but_can_be_undone_or_restarted() {
    for way_out in ["undo", "restart"] {
        let mut run = start("");
        let fresh = run.digest();
        lose(&mut run);
        assert_eq!(ask(&mut run, "turn").unwrap_err(), "game_over");
        ask(&mut run, way_out).unwrap();
        assert_eq!((run.digest(), run.events(Seat::FIRST).count()), (fresh, 0));
    }
}

#[test]
fn a_redo_tells_its_events_again() {
    let mut run = start("");
    lose(&mut run);
    let events: Vec<_> = run.events(Seat::FIRST).cloned().collect();
    ask(&mut run, "undo").unwrap();
    ask(&mut run, "redo").unwrap();
    assert!(!events.is_empty() && run.events(Seat::FIRST).eq(&events));
}

#[test]
fn restarting_twice_takes_one_undo() {
    let mut run = start("");
    for kind in ["turn", "restart", "restart", "undo"] {
        ask(&mut run, kind).unwrap();
    }
    assert_eq!(run.state().turn, 1);
}

#[test]
fn a_level_without_undo_can_still_be_restarted() {
    let mut run = start(r#""config": {"undoEnabled": false}"#);
    lose(&mut run);
    assert_eq!(ask(&mut run, "undo").unwrap_err(), "undo_disabled");
    assert_eq!(ask(&mut run, "redo").unwrap_err(), "undo_disabled");
    ask(&mut run, "restart").unwrap();
    assert_eq!(run.status(Seat::FIRST), Status::Playing);
}

#[test]
fn resigning_is_final_and_shows_in_the_digest() {
    let mut run = start("");
    ask(&mut run, "turn").unwrap();
    let before = run.digest();
    ask(&mut run, "resign").unwrap();
    assert_eq!(run.status(Seat::FIRST), Status::Lost);
    assert_ne!(run.digest(), before);
    for kind in ["turn", "undo", "redo", "restart", "resign"] {
        assert_eq!(ask(&mut run, kind).unwrap_err(), "game_over");
    }
}

#[test]
fn a_seat_that_the_game_lacks_can_do_nothing() {
    let mut run = start("");
    ask(&mut run, "turn").unwrap();
    let shell = [ShellAction::Undo, ShellAction::Restart, ShellAction::Resign].map(Command::Shell);
    for command in shell.into_iter().chain([Command::Play(Action::WAIT)]) {
        assert_eq!(run.apply(Seat::SECOND, &command), Err(ShellRefusal::NotYourTurn.into()));
    }
}

#[test]
fn only_accepted_commands_fill_a_session() {
    let mut run = start("");
    run.accepted = limits::SESSION_ACTIONS - 1;
    ask(&mut run, "undo").unwrap_err();
    ask(&mut run, "turn").unwrap();
    assert_eq!(ask(&mut run, "turn").unwrap_err(), "session_full");
}

#[test]
fn what_is_no_command_is_malformed() {
    for command in
        [json!("undo"), json!({}), json!({ "type": "undo", "steps": 2 }), json!({ "type": "fly" })]
    {
        assert_eq!(send(&mut start(""), command).unwrap_err(), "malformed_action");
    }
}
