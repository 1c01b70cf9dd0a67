//! Chain reactions, unusual guards, crates, doors and plates.

use serde_json::json;

use super::{cell, level, place, play, room};
use crate::core::cell::Cell;
use crate::engine::level_file::load_str;
use crate::games::charges::rules::play_turn;
use crate::games::charges::{Action, Charges, Event, Level, Order, Refusal, Timer, View};

const TIMERS: &str = r#""bombs": {"timersAllowed": true, "maxPerTurn": 2}"#;
const VOLLEYS: &str = r#""bombs": {"maxPerTurn": 2}"#;

fn volley(bombs: &[(i32, i32, Timer)]) -> Action {
    let place = bombs.iter().map(|&(x, y, timer)| Order::new(cell(x, y), Some(timer))).collect();
    Action::Turn { place, retime: Vec::new() }
}

fn guards(view: &View) -> Vec<Cell> {
    view.guards.iter().map(|guard| guard.cell()).collect()
}

/// A corridor with one guard of a kind on (5, 0), and a target out of the way.
fn corridor(kind: &str) -> Level {
    let guard = format!(r#""guards": [{{"x": 5, "y": 0, "kind": "{kind}"}}]"#);
    room(&["12.", "12#", ".T"], &format!(r#"{guard}, {TIMERS}, "config": {{"blastRange": 1}}"#))
}

#[test]
fn a_blast_turns_a_ticking_bomb_red_only_where_the_level_asks() {
    for (chains, timer) in [(true, Timer::Red), (false, Timer::Yellow)] {
        let settings = format!(r#"{TIMERS}, "config": {{"chainReactions": {chains}}}"#);
        let level = room(&["6.T"], &settings);
        let (view, events) = play(&level, &[volley(&[(0, 0, Timer::Red), (3, 0, Timer::Green)])]);
        assert_eq!(view.bombs[0].timer, timer);
        assert_eq!(events.contains(&Event::Chained { x: 3, y: 0 }), chains);
        assert_eq!(view.targets.len(), 1, "a chained bomb waits for the next turn");
    }
}

#[test]
fn a_deaf_guard_neither_moves_nor_remembers() {
    let (view, _) = play(&corridor("deaf"), &[volley(&[(3, 0, Timer::Red)])]);
    assert_eq!((view.guards[0].cell(), view.guards[0].memory), (cell(5, 0), None));
}

#[test]
fn a_fast_guard_takes_two_steps_and_stops_at_its_goal() {
    let level = corridor("fast");
    assert_eq!(guards(&play(&level, &[place(0, 0)]).0), [cell(3, 0)]);
    assert_eq!(guards(&play(&level, &[place(4, 0)]).0), [cell(4, 0)]);
}

#[test]
fn a_fast_guard_cannot_pass_a_slow_one() {
    let fast = r#""guards": [{"x": 7, "y": 0, "kind": "fast"}]"#;
    let (view, events) = play(&room(&["6.G.", "8#", ".T"], fast), &[place(0, 0)]);
    assert_eq!(guards(&view), [cell(6, 0), cell(5, 0)]);
    assert!(events.contains(&Event::Blocked { guard: 0, x: 5, y: 0 }));
}

#[test]
fn a_brave_guard_ignores_ticks_while_it_remembers_but_not_explosions() {
    let blast = volley(&[(0, 0, Timer::Red)]);
    let after =
        |kind, then| play(&corridor(kind), &[blast.clone(), volley(&[(9, 0, then)])]).0.guards[0].x;
    assert_eq!(after("normal", Timer::Green), 5);
    assert_eq!(after("brave", Timer::Green), 3);
    assert_eq!(after("brave", Timer::Red), 5);
    assert_eq!(guards(&play(&corridor("brave"), &[place(9, 0)]).0), [cell(6, 0)]);
}

#[test]
fn a_closed_door_is_a_wall() {
    let level = room(&["..DT.G", "6#", "P"], VOLLEYS);
    let (view, _) = play(&level, &[place(1, 0)]);
    assert_eq!((view.targets.len(), view.guards[0].memory), (1, None));
    assert_eq!(play_turn(&level.board, &level.start, &place(2, 0)), Err(Refusal::NotFloor));
}

#[test]
fn a_door_opens_in_time_for_the_blast_that_drew_a_guard_onto_its_plate() {
    let (view, events) = play(&room(&["..DT", ".###", ".PG#"], VOLLEYS), &[place(0, 0)]);
    assert_eq!(view.open_doors, [cell(2, 0)]);
    assert_eq!(events.last(), Some(&Event::Won));
}

#[test]
fn a_plate_opens_only_the_doors_of_its_link() {
    let level = room(
        &["GD..T"],
        r#""plates": [{"x": 0, "y": 0, "link": 2}], "doors": [{"x": 2, "y": 0, "link": 2}]"#,
    );
    assert_eq!(level.start.open_doors, [cell(2, 0)]);
}

#[test]
fn a_door_never_closes_on_a_guard_or_a_bomb() {
    let settings = r#""plates": [{"x": 0, "y": 0}], "config": {"blastRange": 1}"#;
    let level = room(&["GD..D..", "7#", ".T"], &format!("{settings}, {TIMERS}"));
    let (view, _) = play(&level, &[volley(&[(4, 0, Timer::Yellow)])]);
    assert_eq!(view.open_doors, [cell(1, 0), cell(4, 0)]);
    let (view, events) = play_turn(&level.board, &view, &Action::WAIT).unwrap();
    let tiles = vec![cell(4, 0), cell(5, 0), cell(3, 0)];
    let order = [
        Event::DoorClosed { x: 1, y: 0 },
        Event::Exploded { x: 4, y: 0, tiles },
        Event::DoorClosed { x: 4, y: 0 },
    ];
    assert_eq!(events[events.len() - 3..], order);
    assert_eq!(view.open_doors, []);
}

#[test]
fn a_crate_stops_a_blast_and_is_pushed_one_tile() {
    let (view, events) = play(&room(&[".C.T"], VOLLEYS), &[place(0, 0)]);
    assert_eq!((view.crates, view.targets.len()), (vec![cell(2, 0)], 1));
    assert!(events.contains(&Event::CratePushed { from: cell(1, 0), x: 2, y: 0 }));
}

#[test]
fn a_crate_stays_unless_it_is_in_range_with_free_floor_behind() {
    for row in [".C#T", ".C_T", ".CT", ".CC.T", ".CG.T", ".CD.T", "....C.T", ".#C.T"] {
        let level = room(&[row], VOLLEYS);
        assert_eq!(play(&level, &[place(0, 0)]).0.crates, level.start.crates, "{row}");
    }
}

#[test]
fn pushes_that_conflict_cancel_and_pushes_that_agree_are_one() {
    let crates = |rows: &[&str], [one, other]: [(i32, i32); 2]| {
        let bombs = [(one.0, one.1, Timer::Red), (other.0, other.1, Timer::Red)];
        play(&room(rows, VOLLEYS), &[volley(&bombs)]).0.crates
    };
    assert_eq!(crates(&[".C..#T"], [(0, 0), (3, 0)]), [cell(1, 0)]);
    assert_eq!(crates(&[".C.C.#T"], [(0, 0), (4, 0)]), [cell(1, 0), cell(3, 0)]);
    assert_eq!(crates(&["...#T", ".C.", "..."], [(1, 0), (0, 1)]), [cell(1, 1)]);
    assert_eq!(crates(&["..C..#T"], [(0, 0), (1, 0)]), [cell(3, 0)]);
}

#[test]
fn a_crate_pushed_onto_a_plate_opens_its_door_after_the_blast() {
    let (view, _) = play(&room(&[".CP", "D##", "T##"], VOLLEYS), &[place(0, 0)]);
    assert_eq!((view.open_doors, view.targets.len()), (vec![cell(0, 1)], 1));
}

#[test]
fn only_a_guard_or_a_crate_shares_a_tile_and_only_with_a_plate() {
    let load = |row: &str, list: &str| {
        let file = json!({ "bounds": {"x": 0, "y": 0, "w": 2, "h": 1}, "tiles": [row], list: [{"x": 0, "y": 0}] });
        load_str::<Charges>(&file.to_string()).err().map(|problems| problems[0].message.clone())
    };
    assert_eq!([load("PT", "guards"), load("CT", "plates")], [None, None]);
    assert_eq!(load("DT", "crates").unwrap(), "This crate shares its tile with a door.");
    assert_eq!(load("TT", "plates").unwrap(), "This plate shares its tile with a target.");
    assert_eq!(load("#T", "doors").unwrap(), "This door is in a wall.");
}

#[test]
fn pieces_that_can_never_act_are_warned_of() {
    let file = r#"{"tiles": ["D..T"], "config": {"chainReactions": true}}"#;
    let warnings = load_str::<Charges>(file).unwrap().warnings;
    assert!(warnings.iter().any(|it| it.message.starts_with("No plate has link 1")));
    assert!(warnings.iter().any(|it| it.message.contains("no chain reaction")));
}

#[test]
fn a_level_with_every_extension_survives_its_normal_form() {
    let settings =
        r#""guards": [{"x": 0, "y": 0, "kind": "brave"}], "config": {"chainReactions": true}"#;
    let first = room(&["P.CD.T"], settings);
    assert_eq!(level(&json!(first.to_draft()).to_string()), first);
}
