use serde_json::{Value, json};

use super::*;
use crate::core::problem::Problem;
use crate::engine::contest::BotSkill;

const ROWS: [&str; 9] = [
    ".......", //
    ".......", "..#.~..", ".#.....", "...*...", ".....#.", "..~.#..", ".......", ".......",
];

fn file(tiles: &[&str]) -> Value {
    let side =
        |y, x| json!({ "depth": 4, "flag": { "x": 3, "y": y }, "starts": [{ "x": x, "y": y }] });
    json!({
        "game": "ctf", "width": 7, "height": 9, "blue": side(0, 0), "red": side(8, 6),
        "sight": 6, "keepOut": 1, "pointsToWin": 1, "moveLimit": 400, "tiles": tiles,
    })
}

fn garden() -> Level {
    level(&file(&ROWS).to_string())
}

fn errors_with(row: usize, text: &str) -> Vec<Problem> {
    let mut rows = ROWS;
    rows[row] = text;
    load_str::<Ctf>(&format!("{:#}", file(&rows))).map(drop).unwrap_err()
}

#[test]
fn hedges_and_ponds_stop_a_step_and_tall_grass_does_not() {
    let level = garden();
    let refusal =
        |(x, y), to: (i32, i32)| level.refusal(Team::Blue, Cell::new(x, y), Cell::new(to.0, to.1));
    assert_eq!(refusal((3, 2), (2, 2)), Some(Refusal::Blocked));
    assert_eq!(refusal((3, 2), (4, 2)), Some(Refusal::Blocked));
    assert_eq!(refusal((3, 3), (3, 4)), None);
    assert_eq!(refusal((3, 2), (2, 3)), None, "round one corner");
    assert_eq!(refusal((1, 2), (2, 3)), Some(Refusal::Blocked), "between two");
}

#[test]
fn the_steps_are_just_those_that_are_not_refused() {
    let level = garden();
    for (team, from) in level.cells().flat_map(|cell| Team::BOTH.map(|team| (team, cell))) {
        let mut steps: Vec<_> = level.steps(team, from).collect();
        steps.sort();
        let allowed = level.cells().filter(|&to| level.refusal(team, from, to).is_none());
        assert_eq!(steps, Vec::from_iter(allowed));
    }
}

#[test]
fn hedges_and_tall_grass_hide_and_ponds_do_not() {
    let level = garden();
    let sees = |(x, y), cell: (i32, i32)| level.sees(Cell::new(x, y), Cell::new(cell.0, cell.1));
    assert!(!sees((1, 2), (3, 2)), "through a hedge");
    assert!(sees((0, 2), (2, 2)), "the hedge itself");
    assert!(sees((1, 1), (3, 2)), "past its corner");
    assert!(sees((3, 2), (6, 2)), "across a pond");
    assert!(!sees((2, 4), (4, 4)), "through tall grass");
    assert!(!sees((3, 2), (3, 4)), "into it");
    assert!(sees((2, 3), (3, 4)), "from beside it");
}

#[test]
fn sight_is_mutual_and_the_same_from_both_ends_of_the_board() {
    let level = garden();
    for (one, other) in level.cells().flat_map(|one| level.cells().map(move |other| (one, other))) {
        let sees = level.sees(one, other);
        assert_eq!(sees, level.sees(other, one), "{one} and {other}");
        assert_eq!(
            sees,
            level.sees(level.opposite(one), level.opposite(other)),
            "{one} and {other}"
        );
    }
}

#[test]
fn each_fault_of_the_terrain_is_named() {
    for (row, text, path, words) in [
        (1, "......", "/tiles/1", "has 6 cells, but the board has 7"),
        (1, "...x...", "/tiles/1", "'x' is no tile"),
        (1, "6.1", "/tiles/1", "ends in a number"),
        (0, "#......", "/blue/starts/0", "is in a hedge"),
        (8, "...~...", "/red/flag", "is in a pond"),
        (4, "7~", "/blue/starts/0", "no way to Red's flag"),
    ] {
        let problem = errors_with(row, text).remove(0);
        assert_eq!(problem.path.as_deref(), Some(path), "{problem:?}");
        assert!(problem.message.contains(words) && problem.line.is_some(), "{problem:?}");
    }
    let short = load_str::<Ctf>(&file(&ROWS[1..]).to_string()).map(drop).unwrap_err();
    assert!(short[0].message.contains("8 rows, but the board has 9"));
}

#[test]
fn a_level_that_uses_no_option_does_not_mention_it() {
    let open = level(&file(&["7."; 9]).to_string());
    for written in [json!(Ctf::normalise(&open)), json!(Ctf::board(&open))] {
        assert_eq!((written.get("tiles"), written.get("simultaneous")), (None, None));
    }
}

#[test]
fn bots_that_take_turns_find_their_way_through_terrain() {
    let level = garden();
    for skill in BotSkill::ALL {
        let (status, _) = bots::play(&level, 0, bots::Contender::Bot(skill), bots::Contender::Idle);
        assert_eq!(status, Status::Won, "{skill}");
    }
}
