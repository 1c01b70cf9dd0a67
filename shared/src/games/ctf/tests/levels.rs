use serde_json::{Value, json};

use super::*;
use crate::core::problem::Problem;

/// The classic level's errors, or else its warnings, after some values are replaced.
fn judged(edits: &[(&str, Value)]) -> Result<Vec<Problem>, Vec<Problem>> {
    let mut file: Value = serde_json::from_str(CLASSIC).unwrap();
    for (path, value) in edits {
        *file.pointer_mut(path).unwrap() = value.clone();
    }
    load_str::<Ctf>(&format!("{file:#}")).map(|loaded| loaded.warnings)
}

fn assert_names(problems: &[Problem], path: &str, words: &str) {
    let names = |problem: &Problem| {
        problem.path.as_deref() == Some(path) && problem.message.contains(words)
    };
    assert!(problems.iter().any(names), "{path}: {words} is not in {problems:#?}");
    assert!(problems.iter().all(|problem| problem.line.is_some()));
}

#[test]
fn shipped_levels_draw_no_warning_and_are_the_same_for_both_teams() {
    for file in [CLASSIC, SMALL] {
        let loaded = load_str::<Ctf>(file).unwrap();
        assert_eq!(loaded.warnings, []);
        let Level { width, height, sides: PerTeam { blue, red }, .. } = loaded.level;
        let turned = |cell: Cell| Cell::new(width - 1 - cell.x, height - 1 - cell.y);
        let starts = blue.starts.into_iter().map(turned).collect();
        assert_eq!(red, Side { depth: blue.depth, flag: turned(blue.flag), starts });
    }
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (path, value, at, words) in [
        ("/width", json!(65), "/width", "64"),
        ("/blue/depth", json!(31), "/red/depth", "overlap"),
        ("/blue/flag/x", json!(-1), "/blue/flag", "off the 20 by 50 board"),
        ("/red/flag/y", json!(25), "/red/flag", "rows 30 to 49"),
        ("/blue/flag/y", json!(17), "/blue/flag", "leaves its zone"),
        ("/keepOut", json!(10), "/blue/flag", "spans the board"),
        ("/red/starts/1/y", json!(29), "/red/starts/1", "outside its own zone"),
        ("/blue/starts/0/y", json!(6), "/blue/starts/0", "keep-out square"),
        ("/blue/starts", json!([]), "/blue/starts", "1"),
    ] {
        assert_names(&judged(&[(path, value)]).unwrap_err(), at, words);
    }
}

#[test]
fn faults_of_both_teams_are_reported_together() {
    let errors = judged(&[("/blue/flag/x", json!(99)), ("/red/starts/0/x", json!(-1))]);
    assert_eq!(errors.unwrap_err().len(), 2);
}

#[test]
fn a_base_too_small_to_respawn_in_is_an_error() {
    let side = |y| json!({ "depth": 1, "flag": { "x": 2, "y": y }, "starts": vec![json!({ "x": 0, "y": y }); 3] });
    let edits =
        [("/width", json!(5)), ("/keepOut", json!(0)), ("/blue", side(0)), ("/red", side(49))];
    assert_names(&judged(&edits).unwrap_err(), "/blue/depth", "5 cells to respawn on, but needs 6");
}

#[test]
fn levels_that_play_badly_draw_a_warning() {
    for (path, value, at, words) in [
        ("/blue/starts/0/y", json!(19), "/blue/starts/0", "border row"),
        ("/red/starts/2/y", json!(30), "/red/starts/2", "border row"),
        ("/keepOut", json!(0), "/keepOut", "guard it for ever"),
        ("/moveLimit", json!(100), "/moveLimit", "at least 58 turns"),
    ] {
        assert_names(&judged(&[(path, value)]).unwrap(), at, words);
    }
}
