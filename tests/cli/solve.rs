use std::fs;

use serde_json::{Value, json};

use super::{Scratch, exits, turnstone};
use crate::support::{assert_has, repository};

const LEVEL: &str = "levels/grid/grid-black-ice.json";

fn report(options: &[&str]) -> Value {
    let mut command = turnstone(&[&"solve", &repository(LEVEL), &"--json"]);
    command.args(options);
    let printed = exits(0, command);
    assert_eq!(printed.err, "", "progress is for terminals only");
    serde_json::from_str(&printed.out).unwrap()
}

#[test]
fn its_actions_win_when_played() {
    let report = report(&[]);
    assert_has(&report, json!({"result": "solved", "turns": 7, "optimal": true}));
    let lines: Vec<_> =
        report["actions"].as_array().unwrap().iter().map(Value::to_string).collect();
    let scratch = Scratch::new();
    let actions = scratch.file("actions.jsonl", lines.join("\n"));
    let played = exits(0, turnstone(&[&"play", &repository(LEVEL), &"--actions", &actions])).out;
    let last: Value = serde_json::from_str(played.lines().last().unwrap()).unwrap();
    assert_eq!((&last["status"], &last["view"]["turn"]), (&json!("won"), &json!(7)));
}

#[test]
fn as_text_it_prints_the_claim_and_then_the_proof() {
    let proof = fs::read_to_string(repository("levels/grid/grid-black-ice.proof.jsonl")).unwrap();
    let printed = exits(0, turnstone(&[&"solve", &repository(LEVEL)]));
    assert_eq!(printed.out, format!("solved in 7 turns, proven shortest\n{proof}"));
}

#[test]
fn mechanics_are_switched_off_alone_or_together() {
    let unsolvable =
        json!({"result": "unsolvable", "turns": null, "optimal": false, "actions": []});
    assert_has(&report(&["--without", "slides"]), unsolvable);
    assert_has(&report(&["--without", "slides,sight"]), json!({"result": "solved", "turns": 3}));
}

#[test]
fn a_search_that_is_cut_short_is_unknown_and_says_why() {
    let reason = "the search reached its limit of positions (--nodes)";
    assert_has(
        &report(&["--nodes", "3"]),
        json!({"result": "unknown", "turns": null, "reason": reason}),
    );
}

#[test]
fn an_unknown_mechanic_is_bad_usage_and_the_real_ones_are_listed() {
    let printed = exits(2, turnstone(&[&"solve", &repository(LEVEL), &"--without", &"hearing"]));
    assert!(printed.err.contains("no mechanic `hearing`") && printed.err.contains("slides"));
}

#[test]
fn a_contest_cannot_be_solved() {
    let printed = exits(1, turnstone(&[&"solve", &repository("levels/mines/mines-classic.json")]));
    assert_eq!(printed.err, "error: Moonlit Mines is not a puzzle, so it has no solver\n");
}
