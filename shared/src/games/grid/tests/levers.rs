//! How levers swap gates.

use super::Direction::{E, W};
use super::*;

fn exits(file: &Value, moves: &[Direction]) -> Vec<Direction> {
    let level = level(file);
    after(file, moves).0.state(&level).unwrap().position.exits(&level).collect()
}

#[test]
fn each_stop_on_a_lever_swaps_every_gate() {
    let file = drawn(&["o_S-L#G"], &json!([]));
    assert_eq!(after(&file, &[E]).1.last(), Some(&Event::LeverPulled { x: 2, y: 0 }));
    assert_eq!(exits(&file, &[]), [E, W]);
    assert_eq!(exits(&file, &[E]), [E, W]);
    assert_eq!(exits(&file, &[E, W]), [E]);
    assert_eq!(exits(&file, &[E, W, E]), [W]);
}

#[test]
fn a_slide_passes_over_a_lever_and_stops_at_a_shut_gate() {
    let mut file = drawn(&["S=L=o#G"], &json!([]));
    file["edges"][2]["slippery"] = json!(true);
    let (view, _) = after(&file, &[E]);
    assert_eq!((view.player.as_str(), view.gates_swapped), ("2,0", false));
}

#[test]
fn sight_is_judged_once_the_gates_have_swapped() {
    let guard = json!([{"node": "3,0", "facing": "W"}]);
    assert_eq!(after(&drawn(&["G-S-L#o"], &guard), &[E]).0.ending, lost_to(0, Cause::Seen));
    assert_eq!(after(&drawn(&["G-S-L_o"], &guard), &[E]).0.ending, None);
}

#[test]
fn a_shut_gate_halts_a_patrol() {
    let patrol = json!([{"node": "4,0", "facing": "E", "patrol": ["4,0", "3,0"]}]);
    let (_, events) = after(&drawn(&["G-S-L o_o"], &patrol), &[E]);
    assert_eq!(events.last(), Some(&Event::PatrolHalted { x: 4, y: 0, enemy: 0 }));
}

#[test]
fn shutting_the_only_way_out_strands_the_player() {
    let (view, _) = after(&drawn(&["G-S_L"], &json!([])), &[E]);
    assert_eq!(view.ending, Some(Outcome::Lost { cause: Cause::Stranded, enemy: None }));
}

#[test]
fn swapped_gates_change_the_digest() {
    let level = level(&drawn(&["S-L#G"], &json!([])));
    let digests = [false, true].map(|gates_swapped| {
        let mut state = start(&level);
        let mut encoder = Encoder::default();
        state.position.gates_swapped = gates_swapped;
        Grid::encode(&state, &mut encoder);
        encoder.digest()
    });
    assert_ne!(digests[0], digests[1]);
}
