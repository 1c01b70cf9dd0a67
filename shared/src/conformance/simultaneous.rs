//! Where both seats may move, the first to do so gives nothing away, and gains nothing by it.

use serde_json::json;

use super::player::{Script, contest_moves};
use super::secrets::{encoding, onlooked, shown};
use crate::core::game::{Seat, Viewer};
use crate::core::run::Run;
use crate::engine::contest::Contest;

pub(super) fn moves_are_secret_and_in_no_order<G: Contest>() {
    for script in Script::<G>::all(contest_moves) {
        let mut run = script.start();
        for attempt in &script.attempts {
            let awaited = run.awaited();
            assert_eq!(awaited.first().copied(), run.to_move(), "{}", script.setup.seed);
            if awaited.len() > 1 {
                awaited.iter().for_each(|&seat| the_first_move_is_secret(&run, seat));
                order_makes_no_difference(&run);
            }
            let _ = attempt.on(&mut run);
        }
    }
}

/// Neither the other seat nor an onlooker can tell one move from another, or from a timeout.
fn the_first_move_is_secret<G: Contest>(run: &Run<G>, mover: Seat) {
    let level = run.level();
    let other = mover.opponent();
    let moves = contest_moves(run, mover);
    assert!(!moves.is_empty(), "{mover:?} is awaited, but has no move");
    let played = moves.iter().map(|action| G::apply(level, run.state(), mover, action).unwrap());
    let mut perceptions = Vec::new();
    for (state, events) in played.chain([G::time_out(level, run.state(), mover)]) {
        assert!(G::may_move(level, &state, other) && !G::may_move(level, &state, mover));
        let seen: Vec<_> = events.seen_by(Viewer::at(other)).collect();
        perceptions.push(json!([
            shown::<G>(level, &state, other),
            seen,
            onlooked::<G>(level, &state)
        ]));
    }
    perceptions.dedup();
    assert_eq!(perceptions.len(), 1, "the move of {mover:?} shows: {perceptions:#?}");
}

fn order_makes_no_difference<G: Contest>(run: &Run<G>) {
    let level = run.level();
    let outcome = |(seat, action), (last_seat, last_action)| {
        let (halfway, _) = G::apply(level, run.state(), seat, action).unwrap();
        let (state, events) = G::apply(level, &halfway, last_seat, last_action).unwrap();
        (encoding::<G>(&state), events)
    };
    let firsts = contest_moves(run, Seat::FIRST);
    let seconds = contest_moves(run, Seat::SECOND);
    for (first, second) in firsts.iter().zip(seconds.iter().rev().cycle()) {
        let first = (Seat::FIRST, first);
        let second = (Seat::SECOND, second);
        assert_eq!(outcome(first, second), outcome(second, first), "{first:?} and {second:?}");
    }
}
