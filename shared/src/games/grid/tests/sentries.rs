//! How a sentry turns.

use super::Direction::{E, N, S, W};
use super::*;

/// A sentry in the middle, whose north side the player must pass.
fn square(facing: Direction, anticlockwise: bool) -> Value {
    let sentry =
        json!({"node": "2,1", "type": "sentry", "facing": facing, "anticlockwise": anticlockwise});
    drawn(&["o-S-o-G", "    |", "    o"], &json!([sentry]))
}

#[test]
fn it_turns_a_quarter_each_turn_either_way() {
    let facings = |anticlockwise| {
        let file = square(E, anticlockwise);
        [1, 2, 3, 4].map(|turns| after(&file, &[W, E, W, E][..turns]).0.enemies[0].facing)
    };
    assert_eq!(facings(false), [S, W, N, E]);
    assert_eq!(facings(true), [N, W, S, E]);
}

#[test]
fn it_looks_both_before_and_after_it_turns() {
    let endings = [N, E, S, W].map(|facing| after(&square(facing, false), &[E]).0.ending);
    let seen = lost_to(0, Cause::Seen);
    assert_eq!(endings, [seen, None, None, seen]);
}

#[test]
fn its_turn_is_told() {
    let turned = Event::SentryTurned { x: 2, y: 1, enemy: 0, facing: S };
    assert_eq!(after(&square(E, false), &[W]).1.last(), Some(&turned));
}
