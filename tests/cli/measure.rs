use serde_json::json;

use super::{Scratch, exits, turnstone};
use crate::support::{assert_has, go, json_lines, repository};

/// Two steps east to the flag, or four round by the south.
const HALL: &str = r#"{
  "game": "grid",
  "nodes": [
    {"id": "a", "x": 0, "y": 0, "type": "start"}, {"id": "b", "x": 1, "y": 0},
    {"id": "c", "x": 2, "y": 0, "type": "goal"}, {"id": "d", "x": 0, "y": 1},
    {"id": "e", "x": 1, "y": 1}
  ],
  "edges": [
    {"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "a", "to": "d"},
    {"from": "d", "to": "e"}, {"from": "e", "to": "b"}
  ]
}"#;

#[test]
fn a_level_is_reported_in_words_or_as_json() {
    let scratch = Scratch::new();
    let hall = scratch.file("hall.json", HALL);
    let printed = exits(0, turnstone(&[&"measure", &hall]));
    let figures = "par 2, difficulty 1.0; falls (greedy 100%, wandering 100%), effort 1, \
                   positions 4, dead ends 0, wins at par 1, detours 0, idle turns 0";
    assert_eq!(printed.out, format!("{}: {figures}\n", hall.display()));
    assert_eq!(printed.err, "0 of 1 resist; the greedy player beats 1\n");

    let report = json_lines(&exits(0, turnstone(&[&"measure", &hall, &"--json"])).out);
    assert_has(&report[0], json!({"resists": false, "greedy": 1.0, "deadEnds": 0, "winsAtPar": 1}));
}

#[test]
fn a_careless_win_is_a_win_under_the_real_rules() {
    for level in ["grid/grid-blind-side", "charges/charges-decoy", "reactor/reactor-cold-start"] {
        let level = repository(&format!("levels/{level}.json"));
        let report =
            json_lines(&exits(0, turnstone(&[&"measure", &level, &"--win", &"--json"])).out);
        let actions = report[0]["carelessWin"]["actions"].as_array().unwrap();
        let scratch = Scratch::new();
        let actions: Vec<_> = actions.iter().map(ToString::to_string).collect();
        let actions = scratch.file("actions.jsonl", actions.join("\n"));
        let played = exits(0, turnstone(&[&"play", &level, &"--actions", &actions])).out;
        assert_eq!(json_lines(&played).last().unwrap()["status"], "won");
    }
}

#[test]
fn the_proof_beside_a_level_sets_its_par_if_it_wins() {
    let scratch = Scratch::new();
    let hall = scratch.file("hall.json", HALL);
    for (proof, par) in [("SENE", 4), ("S", 2)] {
        let lines: Vec<_> = proof.chars().map(|way| go(&way.to_string()).to_string()).collect();
        scratch.file("hall.proof.jsonl", lines.join("\n"));
        assert!(exits(0, turnstone(&[&"measure", &hall])).out.contains(&format!(": par {par},")));
    }
}

#[test]
fn a_folder_is_measured_past_the_files_that_cannot_be() {
    let scratch = Scratch::new();
    let measure = || exits(1, turnstone(&[&"measure", &scratch.path("")]));
    assert!(measure().err.contains("has no .json file"));

    scratch.file("a.json", "{");
    scratch.file("b.json", r#"{"game": "mines", "width": 3, "height": 3, "moonset": 6}"#);
    scratch.file("c.json", r##"{"game": "charges", "tiles": ["#T#.#"]}"##);
    scratch.file("d.json", HALL);
    scratch.file("notes.txt", "not a level");
    let printed = measure();
    assert!(printed.out.contains("d.json: par 2") && printed.out.lines().count() == 1);
    for cause in [
        "a.json is not a valid level",
        "b.json: it is a contest",
        "c.json: it is unsolvable",
        "3 could not be measured",
    ] {
        assert!(printed.err.contains(cause), "{}", printed.err);
    }
}
