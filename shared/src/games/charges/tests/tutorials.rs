//! That each tutorial teaches what it is meant to, shown by trying every action on the real rules.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use super::{place, play, without};
use crate::conformance::Shipped;
use crate::core::cell::Cell;
use crate::core::game::Status;
use crate::engine::search::{self, Aim, Answer, Budget, Puzzle, SearchProgress, plain, unwatched};
use crate::games::charges::rules::play_turn;
use crate::games::charges::{Action, Charges, Event, Level, Tile, Timer, View};

/// Every way to win within so many turns.
fn wins(level: &Level, view: &View, turns: u32) -> Vec<Vec<Action>> {
    let mut lines = Vec::new();
    for action in Charges::actions(level, view) {
        let (next, _) = play_turn(&level.board, view, &action).unwrap();
        let endings = match level.board.status(&next) {
            Status::Won => vec![Vec::new()],
            Status::Playing if turns > 1 => wins(level, &next, turns - 1),
            _ => Vec::new(),
        };
        lines.extend(endings.into_iter().map(|rest| [vec![action.clone()], rest].concat()));
    }
    lines
}

fn is_unsolvable(level: &Level) -> bool {
    plain::solve::<Charges>(level, &level.start, Budget::default(), &mut unwatched)
        == Answer::Unsolvable
}

#[test]
fn first_spark_punishes_the_open_side_and_rewards_the_shielded_one() {
    let Shipped { level, proof, .. } = Shipped::<Charges>::named("charges-first-spark");
    let target = level.start.targets[0];
    let guard = level.start.guards[0].cell();
    let sides =
        target.neighbours().into_iter().filter(|&side| level.board.tile(side) == Tile::Floor);
    let obvious = sides.min_by_key(|side| (side.y, side.manhattan(guard))).unwrap();
    assert!(!play(&level, &[place(obvious.x, obvious.y)]).0.kills.is_empty());

    let lines = wins(&level, &level.start, 1);
    assert_eq!((lines.len(), proof.len()), (1, 1));
    let (unshielded, _) = play(&without("walls", &level), &lines[0]);
    assert!(!unshielded.kills.is_empty(), "it is a wall that saves the guard");
    assert_eq!(unshielded.guards[0].cell(), guard, "and not a step aside");
    assert!(wins(&without("walls", &level), &level.start, 1).is_empty());
}

#[test]
fn decoy_is_won_by_a_lure_and_then_a_strike() {
    let Shipped { level, proof, .. } = Shipped::<Charges>::named("charges-decoy");
    assert!(wins(&level, &level.start, 1).is_empty());
    let lines = wins(&level, &level.start, 2);
    assert!(!lines.is_empty() && proof.len() == 2);
    for line in lines {
        let (lured, _) = play(&level, &line[..1]);
        assert_eq!(lured.targets, level.start.targets, "{line:?}");
        assert_ne!(lured.guards[0].cell(), level.start.guards[0].cell(), "{line:?}");
    }
    assert!(is_unsolvable(&without("hearing", &level)));
}

#[test]
fn countdown_cannot_be_won_without_timers() {
    let Shipped { level, .. } = Shipped::<Charges>::named("charges-countdown");
    assert_eq!((level.start.guards.len(), level.start.targets.len()), (2, 2));
    assert!(level.board.timers_allowed && is_unsolvable(&without("timers", &level)));
}

#[test]
fn in_every_shortest_win_of_countdown_a_guard_prefers_a_louder_sound_to_a_nearer_one() {
    let Shipped { level, proof, .. } = Shipped::<Charges>::named("charges-countdown");
    assert!(wins(&level, &level.start, 2).is_empty() && proof.len() == 3);

    // Follows every line until a guard does so. None may get as far as a win.
    let mut positions = HashSet::from([level.start.clone()]);
    for turns_left in (0..3).rev() {
        let mut reached = HashSet::new();
        for view in &positions {
            for action in Charges::actions(&level, view) {
                let (mut next, events) = play_turn(&level.board, view, &action).unwrap();
                if next.kills.is_empty() && !passes_over_a_nearer_sound(&level, view, &events) {
                    assert!(!next.targets.is_empty(), "{action:?} wins from {view:?}");
                    // The next turn tries every retiming anyway.
                    next.bombs.iter_mut().for_each(|bomb| bomb.timer = Timer::Red);
                    reached.insert(next);
                }
            }
        }
        reached.retain(|view| turns_left > 0 && can_win_within(&level, view, turns_left));
        assert!(turns_left == 0 || !reached.is_empty());
        positions = reached;
    }
}

fn can_win_within(level: &Level, view: &View, turns: u32) -> bool {
    let mut watcher =
        |so_far: &SearchProgress| if so_far.at_least > turns { Break(()) } else { Continue(()) };
    let answer =
        search::solve::<Charges>(level, view, Aim::Shortest, Budget::default(), &mut watcher);
    answer.solution().is_some_and(|solution| solution.turns <= turns)
}

/// Whether a guard was drawn to one sound while another ticked nearer to it.
fn passes_over_a_nearer_sound(level: &Level, before: &View, events: &[Event]) -> bool {
    let ticks_at = |cell| {
        events.iter().any(|it| matches!(*it, Event::Ticked { x, y, .. } if Cell::new(x, y) == cell))
    };
    events.iter().any(|event| {
        let Event::Drawn { guard, noise: Some(_), path, .. } = event else { return false };
        let post = before.guards[*guard as usize].cell();
        let distance = path.len() as u32;
        let field = level.board.sound_field(before, post, distance);
        field.into_iter().any(|(cell, steps)| steps < distance && ticks_at(cell))
    })
}
