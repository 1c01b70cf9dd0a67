use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Scratch, exits, turnstone, utf16};
use crate::support::{assert_has, files_in, first_difference, go, json_lines, repository, shell};

const HALL: &str = "tests/levels/grid/grid-hall.json";

pub fn lines(actions: &[Value]) -> String {
    actions.iter().map(|action| format!("{action}\n")).collect()
}

pub fn play(level: &str, actions: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let scratch = Scratch::new();
    let actions = scratch.file("actions.jsonl", actions);
    let mut command = turnstone(&[&"play", &repository(level), &"--actions", &actions]);
    command.args(options);
    json_lines(&exits(0, command).out).into()
}

/// The cases come from an independent implementation, which gives fewer fields and no codes.
#[test]
fn every_recorded_trace_matches() {
    let scratch = Scratch::new();
    let files = files_in(&repository("tests/cases"), "-traces.jsonl");
    assert!(!files.is_empty());
    for case in files.iter().flat_map(|file| json_lines(&fs::read_to_string(file).unwrap())) {
        let level = scratch.file("level.json", case["level"].to_string());
        let actions = scratch.file("actions.jsonl", lines(case["actions"].as_array().unwrap()));
        let printed = exits(0, turnstone(&[&"play", &level, &"--actions", &actions]));
        let mut played = json_lines(&printed.out);
        for code in played.iter_mut().filter_map(|line| line.get_mut("refused")) {
            *code = code.is_string().into();
        }
        assert_eq!(first_difference(&played.into(), &case["expect"]), None, "{}", case["name"]);
    }
}

#[test]
fn play_goes_on_after_a_refusal_and_after_the_end() {
    let actions =
        format!("not json\n\n{}", lines(&[go("S"), go("N"), shell("undo"), go("E"), go("E")]));
    let expected = json!([
        {"refused": "malformed_action"},
        {"status": "lost"},
        {"refused": "game_over"},
        {"status": "playing", "view": {"player": "door"}},
        {"status": "playing", "view": {"player": "rug"}},
        {"status": "won"},
    ]);
    assert_has(&play(HALL, actions, &[]), expected);
}

#[test]
fn time_passes_on_request_only_where_the_world_moves_on_its_own() {
    let actions = lines(&["step", "pulse", "undo"].map(shell));
    let played = play("levels/reactor/reactor-patchwork.json", &actions, &[]);
    assert_has(&played, json!([0, 1, 0].map(|pulses| json!({"view": {"pulses": pulses}}))));
    assert_ne!(played[0]["view"]["surface"], played[1]["view"]["surface"]);
    assert_eq!(played[0], played[2]);
    assert_eq!(play(HALL, &actions, &[])[0], json!({"refused": "cannot_advance"}));
}

#[test]
fn actions_are_read_as_editors_save_them() {
    let clean = lines(&[go("E"), go("E")]);
    let marked = format!("\u{feff}{}", clean.trim_end().replace('\n', " \r\n\r\n"));
    let old_mac = clean.replace('\n', "\r");
    let commented = format!("```\n// east, twice\n{}```", clean.replace('"', "'"));
    for saved in [marked.into(), old_mac.into(), commented.into(), utf16(&clean)] {
        assert_has(&play(HALL, saved, &[]), json!([{"status": "playing"}, {"status": "won"}]));
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    let bomb = |x: &str| {
        let action = format!(r#"{{"type":"turn","place":[{{"x":{x},"y":31}}]}}"#);
        play("levels/charges/charges-decoy.json", action, &[])
    };
    assert_has(&bomb("34"), json!([{"status": "playing"}]));
    assert_eq!(bomb("34.0"), bomb("34"));
    assert_eq!(bomb("34.5"), json!([{"refused": "malformed_action"}]));
}

#[test]
fn each_action_on_standard_input_is_answered_before_the_next() {
    let mut command = turnstone(&[&"play", &repository(HALL), &"--actions", &"-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for status in ["playing", "won"] {
        writeln!(child.stdin.as_ref().unwrap(), "{}", go("E")).unwrap();
        assert_eq!(json_lines(&answers.next().unwrap().unwrap())[0]["status"], status);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bot_or_the_actions_take_the_second_seat_of_a_contest() {
    let yard = "tests/levels/ctf/ctf-yard.json";
    let blue = json!({"type": "move", "unit": 0, "x": 9, "y": 5});
    let both = lines(&[blue, json!({"type": "move", "unit": 1, "x": 3, "y": 11})]);
    let hot_seat = play(yard, &both, &["--hot-seat"]);
    assert_has(
        &hot_seat,
        json!([{"view": {"team": "blue"}}, {"view": {"team": "red", "moves": 2}}]),
    );
    let against_bot = play(yard, &both, &["--difficulty", "medium"]);
    assert_has(&against_bot[0], json!({"view": {"team": "blue", "moves": 2}}));
    assert!(against_bot[1]["refused"].is_string());
}

#[test]
fn a_bad_file_exits_with_1_and_prints_no_result() {
    let scratch = Scratch::new();
    let empty = scratch.file("empty", "");
    let long = scratch.file("long", "x".repeat(70_000));
    for (level, actions, cause) in [
        (empty.clone(), empty, "is not a valid level"),
        (repository(HALL), scratch.path("missing"), "cannot read the actions"),
        (repository(HALL), long, "at most 64 KiB"),
    ] {
        let printed = exits(1, turnstone(&[&"play", &level, &"--actions", &actions]));
        assert!(printed.out.is_empty() && printed.err.contains(cause), "{}", printed.err);
    }
}
