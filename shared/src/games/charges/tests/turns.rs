//! Whole turns.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;

use super::{cell, place, play, random_extended_level, room, seeded};
use crate::core::command::Command;
use crate::core::game::Status;
use crate::core::random::Random;
use crate::engine::search::Puzzle;
use crate::games::charges::Timer::{Green, Red, Yellow};
use crate::games::charges::rules::play_turn;
use crate::games::charges::{
    Action, Cause, Charges, Event, GuardKind, Kill, Memory, Order, Refusal, Timer,
};

const TIMERS: &str = r#""bombs": {"timersAllowed": true, "maxPerTurn": 2, "maxActive": 2}"#;

fn volley(bombs: &[(i32, Timer)]) -> Action {
    let place = bombs.iter().map(|&(x, timer)| Order::new(cell(x, 0), Some(timer))).collect();
    Action::Turn { place, retime: Vec::new() }
}

#[test]
fn a_guard_picks_the_loudest_then_the_nearest_then_the_first() {
    let level = room(&["6.G6.", "13#", "T."], TIMERS);
    let steps_to = |bombs: &[_]| play(&level, &[volley(bombs)]).0.guards[0].x;
    assert_eq!(steps_to(&[(5, Green), (12, Yellow)]), 7);
    assert_eq!(steps_to(&[(5, Yellow), (12, Red)]), 7);
    assert_eq!(steps_to(&[(3, Green), (8, Green)]), 7);
    assert_eq!(steps_to(&[(9, Green), (3, Green)]), 5);
}

#[test]
fn a_bomb_ticks_louder_each_turn_and_then_explodes() {
    let level = room(&[".#T."], TIMERS);
    let line = [place(0, 0), Action::WAIT, Action::WAIT];
    let events = |turns| play(&level, &line[..turns]).1;
    let tick = |noise| Event::Ticked { x: 0, y: 0, noise };
    assert_eq!(events(1), [Event::Placed { x: 0, y: 0, timer: Green }, tick(1)]);
    assert_eq!(events(2), [tick(2)]);
    assert!(matches!(&events(3)[..], [first, Event::Exploded { .. }] if *first == tick(3)));
}

#[test]
fn a_memory_steers_for_its_time_and_is_gone_a_turn_later() {
    let level = room(&["8.G", "9#", "T."], r#""config": {"memoryTTL": 2}"#);
    let line = [place(0, 0), Action::WAIT, Action::WAIT, Action::WAIT];
    let guard = |turns| play(&level, &line[..turns]).0.guards[0];
    assert_eq!([1, 2, 3, 4].map(|turns| guard(turns).x), [7, 6, 5, 5]);
    assert_eq!(guard(3).memory, Some(Memory { x: 0, y: 0, turn: 1 }));
    assert_eq!(guard(4).memory, None);
}

#[test]
fn an_explosion_is_remembered_past_the_target_that_it_destroyed() {
    let guard = play(&room(&[".T3.GT"], ""), &[place(0, 0)]).0.guards[0];
    assert_eq!((guard.x, guard.memory), (5, Some(Memory { x: 0, y: 0, turn: 1 })));
}

#[test]
fn a_death_outranks_the_last_target() {
    let level = room(&["T.3.G", "6#"], "");
    let (view, events) = play(&level, &[place(1, 0)]);
    assert_eq!(level.board.status(&view), Status::Lost);
    assert_eq!(view.kills, [Kill { guard: 0, bomb: cell(1, 0) }]);
    let row = |xs: &[i32]| xs.iter().map(|&x| cell(x, 0)).collect();
    let expected = [
        Event::Placed { x: 1, y: 0, timer: Red },
        Event::Drawn { guard: 0, goal: cell(1, 0), noise: Some(4), path: row(&[4, 3, 2, 1]) },
        Event::Moved { guard: 0, from: cell(5, 0), x: 4, y: 0 },
        Event::Exploded { x: 1, y: 0, tiles: row(&[1, 2, 3, 4, 0]) },
        Event::TargetDestroyed { x: 0, y: 0 },
        Event::GuardKilled { guard: 0, x: 4, y: 0 },
        Event::Lost { cause: Cause::GuardKilled, x: 4, y: 0 },
    ];
    assert_eq!(events, expected);
}

#[test]
fn a_spent_budget_loses_once_the_last_bomb_has_gone_off() {
    let level = room(&[".#T."], r#""bombs": {"timersAllowed": true, "budget": 1}"#);
    let line = [volley(&[(0, Yellow)]), Action::WAIT];
    let (ticking, _) = play(&level, &line[..1]);
    assert_eq!(level.board.status(&ticking), Status::Playing);
    assert_eq!(play_turn(&level.board, &ticking, &place(3, 0)), Err(Refusal::OverBudget));
    let lost = Event::Lost { cause: Cause::BudgetSpent, x: 2, y: 0 };
    assert_eq!(play(&level, &line).1.last(), Some(&lost));
}

#[test]
fn each_illegal_order_is_refused_with_its_own_reason() {
    let level = room(&["5.#_TG"], TIMERS);
    let (view, _) = play(&level, &[place(0, 0)]);
    let retime = |orders: &[(i32, Option<Timer>)]| Action::Turn {
        place: vec![Order::new(cell(1, 0), None)],
        retime: orders.iter().map(|&(x, timer)| Order::new(cell(x, 0), timer)).collect(),
    };
    let cases = [
        (place(5, 0), Refusal::NotFloor),
        (place(6, 0), Refusal::NotFloor),
        (place(i32::MIN, i32::MAX), Refusal::NotFloor),
        (place(0, 0), Refusal::Occupied),
        (place(7, 0), Refusal::Occupied),
        (place(8, 0), Refusal::Occupied),
        (volley(&[(1, Red), (1, Red)]), Refusal::Occupied),
        (volley(&[(1, Red), (2, Red)]), Refusal::TooManyActive),
        (volley(&[(1, Red), (2, Red), (3, Red)]), Refusal::TooManyThisTurn),
        (retime(&[(1, Some(Red))]), Refusal::NoSuchBomb),
        (retime(&[(0, None)]), Refusal::TimerMissing),
        (retime(&[(0, Some(Red)), (0, Some(Red))]), Refusal::RetimedTwice),
    ];
    for (action, reason) in cases {
        assert_eq!(play_turn(&level.board, &view, &action), Err(reason), "{action:?}");
    }
    let plain = room(&["..T"], "");
    for action in [volley(&[(0, Yellow)]), retime(&[(0, Some(Red))])] {
        assert_eq!(play_turn(&plain.board, &plain.start, &action), Err(Refusal::TimersDisabled));
    }
}

#[test]
fn a_malformed_action_says_what_is_wrong() {
    let cases = [
        (json!({"type": "turn", "place": [{"x": 1, "y": 1, "timer": 4}]}), "1, 2 or 3"),
        (json!({"type": "turn", "place": [{"x": 1}]}), "`y`"),
        (json!({"type": "turn", "plcae": []}), "`plcae`"),
    ];
    for (action, cause) in cases {
        let refusal = Command::<Action>::read(&action).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn guards_keep_to_open_floor_of_their_own_within_their_stride(seed: u64) {
        let mut random = Random::from_seed(&seed.to_string());
        let level = random_extended_level(&mut random);
        let mut view = level.start.clone();
        for _ in 0..20 {
            let actions: Vec<_> = Charges::actions(&level, &view).take(200).collect();
            let (next, _) = play_turn(&level.board, &view, random.pick(&actions).unwrap()).unwrap();
            let tiles: BTreeSet<_> = next.guards.iter().map(|guard| guard.cell()).collect();
            prop_assert_eq!(tiles.len(), view.guards.len());
            for (was, is) in view.guards.iter().zip(&next.guards) {
                let stride = if is.kind == GuardKind::Fast { 2 } else { 1 };
                prop_assert!(was.cell().manhattan(is.cell()) <= stride);
                prop_assert!(level.board.is_floor(&next, is.cell()));
                prop_assert!(!view.targets.contains(&is.cell()) && !next.crates.contains(&is.cell()));
            }
            prop_assert_eq!(BTreeSet::from_iter(&next.crates).len(), view.crates.len());
            let lying = next.crates.iter().copied().chain(next.bombs.iter().map(|bomb| bomb.cell()));
            for cell in lying {
                prop_assert!(level.board.is_floor(&next, cell));
            }
            prop_assert!(next.bombs.len() <= level.board.max_active as usize);
            if level.board.status(&next) == Status::Playing {
                view = next;
            }
        }
    }
}
