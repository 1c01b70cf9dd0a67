//! Errors and warnings in level files.

use serde_json::json;

use super::*;
use crate::core::cell::Cell;

/// A square of `s`, `a`, `g` and `b`, clockwise from the top left, with no edge from `b` to `s`.
fn square() -> Value {
    json!({
        "nodes": [
            {"id": "s", "x": 0, "y": 0, "type": "start"}, {"id": "a", "x": 2, "y": 0},
            {"id": "g", "x": 2, "y": 2, "type": "goal"}, {"id": "b", "x": 0, "y": 2},
        ],
        "edges": [{"from": "s", "to": "a"}, {"from": "a", "to": "g"}, {"from": "g", "to": "b"}],
        "enemies": [],
    })
}

/// The errors of the square with one more entry in a list, or its warnings if it has no errors.
fn problems(list: &str, entry: Value) -> Result<Vec<String>, Vec<String>> {
    let mut file = square();
    file[list].as_array_mut().unwrap().push(entry);
    let messages = |problems: Vec<crate::core::problem::Problem>| {
        problems.into_iter().map(|it| it.message).collect()
    };
    load_str::<Grid>(&file.to_string()).map(|loaded| messages(loaded.warnings)).map_err(messages)
}

#[test]
fn each_error_is_named() {
    let node = |kind: &str| json!({"id": "n", "x": 5, "y": 5, "type": kind});
    let edge = |from: &str, to: &str| json!({"from": from, "to": to});
    let patrol = |route: &[&str], loops: bool| json!({"node": "b", "facing": "E", "patrol": route, "loop": loops});
    let faults = [
        ("nodes", json!({"id": "a", "x": 5, "y": 5}), "Two nodes have the id `a`."),
        ("nodes", json!({"id": 7, "x": 2, "y": 0}), "Nodes `a` and `7` are on one point."),
        ("nodes", node("start"), "Node `n` is a second start; a level has one."),
        ("nodes", node("redirector"), "Redirector `n` needs a `direction`."),
        ("edges", edge("a", "z"), "There is no node `z`."),
        ("edges", edge("a", "a"), "The edge from `a` to `a` joins a node to itself."),
        ("edges", edge("a", "s"), "Two edges meet node `a` from the west."),
        ("enemies", json!({"node": "s", "facing": "E"}), "An enemy cannot stand on the start."),
        ("enemies", patrol(&["b"], false), "A patrol needs two nodes or more."),
        ("enemies", patrol(&["b", "g"], true), "A patrol that loops needs three nodes or more."),
        ("enemies", patrol(&["g", "b"], false), "A patrol begins at its enemy's node, `b`."),
        ("enemies", patrol(&["b", "g", "b"], false), "This patrol lists node `b` twice."),
        ("enemies", patrol(&["b", "g", "a"], true), "No edge takes this patrol from `a` to `b`."),
        ("enemies", json!({"node": "b"}), "The guard on `b` needs a `facing`."),
        ("enemies", json!({"node": "b", "type": "sentry"}), "The sentry on `b` needs a `facing`."),
        (
            "enemies",
            json!({"node": "b", "type": "hound", "patrol": ["b", "g"]}),
            "Only a guard can have a `patrol`, and this is a hound.",
        ),
    ];
    for (list, entry, message) in faults {
        assert_eq!(problems(list, entry), Err(vec![message.to_owned()]));
    }
}

#[test]
fn every_error_is_reported_at_once_with_its_cell() {
    let mut file = square();
    file["nodes"][1] = json!({"id": "a", "x": 2, "y": 0, "type": "redirector", "direction": "W"});
    file["edges"][0]["directed"] = json!(true);
    file["nodes"][3]["y"] = json!(3);
    file["enemies"] =
        json!([{"node": "g", "facing": "N", "patrol": ["g", "a"]}, {"node": "g", "facing": "N"}]);
    let errors = load_str::<Grid>(&file.to_string()).err().unwrap();
    let found: Vec<_> = errors.iter().map(|it| (it.cell.unwrap(), it.message.as_str())).collect();
    let a = Cell::new(2, 0);
    let g = Cell::new(2, 2);
    assert_eq!(
        found,
        [
            (g, "The edge from `g` to `b` is not level, upright or at 45 degrees."),
            (a, "Redirector `a` has no usable edge to the west."),
            (a, "A patrol keeps to normal, start and goal nodes, and `a` is none of them."),
            (g, "Two enemies stand on node `g`."),
        ]
    );
}

#[test]
fn an_entry_that_cannot_be_read_causes_no_further_errors() {
    for (list, key) in [("nodes", "x"), ("edges", "from")] {
        for index in 0..3 {
            let mut file = square();
            file["enemies"] = json!([{"node": "b", "facing": "E", "patrol": ["b", "g", "a"]}]);
            file[list][index][key] = json!([]);
            let errors = load_str::<Grid>(&file.to_string()).err().unwrap();
            let paths: Vec<_> = errors.into_iter().filter_map(|error| error.path).collect();
            assert_eq!(paths, [format!("/{list}/{index}/{key}")]);
        }
    }
}

#[test]
fn a_level_needs_a_start_and_a_goal() {
    let errors = load_str::<Grid>(r#"{"nodes": []}"#).err().unwrap();
    let messages: Vec<_> = errors.iter().map(|it| it.message.as_str()).collect();
    assert_eq!(
        messages,
        ["A level needs a node of type `goal`.", "A level needs a node of type `start`."]
    );
}

#[test]
fn each_warning_is_named() {
    let guard = |node: &str, facing: &str| json!({"node": node, "facing": facing});
    let doubts = [
        ("nodes", json!({"id": "n", "x": 5, "y": 5}), "Node `n` has no edges."),
        ("enemies", guard("a", "W"), "No line of moves leads from the start to a goal."),
        ("enemies", guard("b", "E"), "Goal `g` is watched, but reaching it wins all the same."),
        ("enemies", guard("b", "N"), "The guard on `b` faces no edge, so it sees nothing."),
        (
            "enemies",
            json!({"node": "b", "type": "sentry", "facing": "NE"}),
            "The sentry on `b` faces no edge, so it sees nothing.",
        ),
        (
            "enemies",
            json!({"node": "b", "type": "hound", "facing": "N"}),
            "The hound on `b` hunts by scent, so `facing` has no effect.",
        ),
        (
            "enemies",
            json!({"node": "b", "type": "hound", "vision": 3}),
            "The hound on `b` hunts by scent, so `vision` has no effect.",
        ),
        (
            "enemies",
            json!({"node": "b", "type": "hound", "anticlockwise": true}),
            "The hound on `b` does not turn, so `anticlockwise` has no effect.",
        ),
        (
            "edges",
            json!({"from": "b", "to": "s", "gate": "open"}),
            "The gate between `b` and `s` never moves, as the level has no lever.",
        ),
        (
            "edges",
            json!({"from": "b", "to": "s", "gate": "open", "blocked": true}),
            "The gate between `b` and `s` stands on a wall, so it has no effect.",
        ),
    ];
    for (list, entry, message) in doubts {
        assert_eq!(problems(list, entry), Ok(vec![message.to_owned()]));
    }
}

#[test]
fn a_lever_without_a_gate_is_warned_of() {
    let loaded = load_str::<Grid>(&drawn(&["S-L-G"], &json!([])).to_string()).ok().unwrap();
    let messages: Vec<_> = loaded.warnings.iter().map(|it| it.message.as_str()).collect();
    assert_eq!(messages, ["Lever `1,0` has no gate to swap."]);
}
