//! What the recorded traces do not show: events, and the cause of each loss.

use serde_json::json;

use super::Direction::{E, W};
use super::*;

/// Nodes 0 to 3 in a row with the start first, joined by edges with these flags, and a goal apart.
fn row(flags: &Value) -> Value {
    let mut nodes: Vec<_> = (0..4).map(|x| json!({"id": x, "x": x, "y": 0})).collect();
    nodes[0]["type"] = json!("start");
    nodes.push(json!({"id": "goal", "x": 9, "y": 9, "type": "goal"}));
    let edges = (0..3).map(|x| {
        let mut edge = flags.clone();
        (edge["from"], edge["to"]) = (json!(x), json!(x + 1));
        edge
    });
    json!({"nodes": nodes, "edges": edges.collect::<Value>()})
}

fn with_redirector(mut file: Value, node: usize, direction: Direction) -> Value {
    file["nodes"][node]["type"] = json!("redirector");
    file["nodes"][node]["direction"] = json!(direction);
    file
}

/// The node, cause and enemy of the loss that the moves end in.
fn loss(file: &Value, moves: &[Direction]) -> Option<(i32, Cause, Option<usize>)> {
    match after(file, moves).1.pop()? {
        Event::Lost { x, cause, enemy, .. } => Some((x, cause, enemy)),
        _ => None,
    }
}

#[test]
fn a_slide_tells_each_edge_and_breaks_them_when_it_ends() {
    let mut file = row(&json!({"slippery": true, "breakable": true}));
    file["nodes"][2]["type"] = json!("breakable");
    let moved = |x| Event::Moved { x, y: 0, direction: E, slippery: true };
    let broke = |x: u16| Event::EdgeBroke { x: x.into(), y: 0, edge: EdgeId(x) };
    assert_eq!(after(&file, &[E]).1, [moved(1), moved(2), broke(0), broke(1)]);
    let stranded = Event::Lost { x: 3, y: 0, cause: Cause::Stranded, enemy: None };
    assert_eq!(
        after(&file, &[E, E]).1,
        [moved(3), Event::Collapsed { x: 2, y: 0 }, broke(2), stranded]
    );
}

#[test]
fn a_loss_to_an_enemy_names_it() {
    let against = |enemy: Value, moves: &[Direction]| {
        let mut file = row(&json!({}));
        file["enemies"] = json!([{"node": "goal", "facing": "N"}, enemy]);
        loss(&file, moves)
    };
    assert_eq!(against(json!({"node": 3, "facing": "W"}), &[E]), Some((1, Cause::Seen, Some(1))));
    assert_eq!(against(json!({"node": 3, "facing": "W", "vision": 1}), &[E]), None);
    assert_eq!(against(json!({"node": 1, "facing": "E"}), &[E]), Some((1, Cause::Caught, Some(1))));
    let patrol = json!({"node": 2, "facing": "E", "patrol": [2, 1]});
    assert_eq!(against(patrol, &[E]), Some((1, Cause::Caught, Some(1))));
}

#[test]
fn a_trap_ends_a_slide() {
    let mut file = row(&json!({"slippery": true}));
    file["nodes"][2]["type"] = json!("trap");
    assert_eq!(loss(&file, &[E]), Some((2, Cause::Trap, None)));
}

#[test]
fn redirectors_that_face_each_other_never_let_go() {
    let file = with_redirector(with_redirector(row(&json!({})), 1, E), 2, W);
    assert_eq!(loss(&file, &[E]), Some((1, Cause::EndlessLoop, None)));
}

#[test]
fn a_redirector_toward_a_collapsed_node_is_a_fall() {
    let mut file = with_redirector(row(&json!({})), 2, W);
    file["nodes"][1]["type"] = json!("breakable");
    assert_eq!(loss(&file, &[E, E]), Some((2, Cause::Fell, None)));
}

#[test]
fn being_stranded_loses_only_if_the_level_says_so() {
    let mut file = row(&json!({"directed": true, "slippery": true}));
    assert_eq!(loss(&file, &[E]), Some((3, Cause::Stranded, None)));
    file["trappedLoses"] = json!(false);
    assert_eq!(loss(&file, &[E]), None);
}
