//! How a hound chases.

use super::Direction::{E, N, S, W};
use super::*;

fn hound(node: &str) -> Value {
    json!({"node": node, "type": "hound"})
}

/// Where a hound stands once the player has stepped west.
fn chased(rows: &[&str], post: &str) -> String {
    after(&drawn(rows, &json!([hound(post)])), &[W]).0.enemies[0].node.clone()
}

#[test]
fn it_takes_two_steps_and_goes_east_or_west_first() {
    let rows = ["o-S-G", "| |", "o-o", "| |", "o-o"];
    let (view, events) = after(&drawn(&rows, &json!([hound("1,2")])), &[W]);
    let step = |x, y, direction| Event::HoundMoved { x, y, enemy: 0, direction };
    assert_eq!(events[1..], [step(0, 2, W), step(0, 1, N)]);
    assert_eq!(view.ending, None);
}

#[test]
fn it_goes_north_or_south_where_it_cannot_go_across() {
    assert_eq!(chased(&["o-S-G", "| |", "o-o", "| |", "o o"], "1,2"), "0,1");
}

#[test]
fn it_never_steps_away_even_to_get_round() {
    assert_eq!(chased(&["o-S-G", "  |", "o-o"], "0,1"), "0,1");
}

#[test]
fn it_does_not_overshoot_along_a_long_edge() {
    let mut file = drawn(&["    o-S-G", "", "o     o"], &json!([hound("3,1")]));
    file["edges"].as_array_mut().unwrap().push(json!({"from": "0,1", "to": "3,1"}));
    assert_eq!(after(&file, &[W]).0.enemies[0].node, "3,1");
}

#[test]
fn it_keeps_off_diagonals_traps_and_shut_gates() {
    assert_eq!(chased(&["o-S-G", " \\", "  o"], "1,1"), "1,1");
    assert_eq!(chased(&["o-S-X-o-G"], "3,0"), "3,0");
    assert_eq!(chased(&["o-S-o#o-G"], "3,0"), "3,0");
}

#[test]
fn it_keeps_off_redirectors() {
    let mut file = drawn(&["o-S-o-o-G"], &json!([hound("3,0")]));
    file["nodes"][2]["type"] = json!("redirector");
    file["nodes"][2]["direction"] = json!("W");
    assert_eq!(after(&file, &[W]).0.enemies[0].node, "3,0");
}

#[test]
fn it_neither_slides_nor_pulls_levers() {
    let (view, _) = after(&drawn(&["o-S-o=L=o=o#G"], &json!([hound("5,0")])), &[W]);
    assert_eq!((view.enemies[0].node.as_str(), view.gates_swapped), ("3,0", false));
}

#[test]
fn it_breaks_a_bridge_behind_it() {
    let (view, _) = after(&drawn(&["o-S-o-obo-G"], &json!([hound("4,0")])), &[W]);
    assert_eq!(view.broken_edges, [EdgeId(3)]);
}

#[test]
fn hounds_run_in_file_order_and_wait_for_each_other() {
    let file = drawn(&["o-S-o-o-o-o-G"], &json!([hound("5,0"), hound("4,0")]));
    let (view, _) = after(&file, &[W]);
    assert_eq!([&view.enemies[0].node, &view.enemies[1].node], ["5,0", "2,0"]);
}

#[test]
fn meeting_it_loses_whoever_moved() {
    let caught = lost_to(0, Cause::Caught);
    let ending = |post, way| after(&drawn(&["o-S-o-G"], &json!([hound(post)])), &[way]).0.ending;
    assert_eq!(ending("2,0", W), caught);
    assert_eq!(ending("2,0", E), caught);
    assert_eq!(ending("3,0", W), None);
}

#[test]
fn a_win_comes_before_its_run() {
    let (view, _) = after(&drawn(&["S", "|", "G-o"], &json!([hound("1,1")])), &[S]);
    assert_eq!((view.ending, view.enemies[0].node.as_str()), (Some(Outcome::Won), "1,1"));
}
