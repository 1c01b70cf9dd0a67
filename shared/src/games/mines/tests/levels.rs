use super::super::field::Field;
use super::super::layout;
use super::*;
use crate::core::game::Game;
use crate::engine::contest::Contest;

fn errors(level: &Value) -> Vec<String> {
    let errors = level_file::load_str::<Mines>(&level.to_string()).err().unwrap_or_default();
    errors.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn the_defaults_are_the_classic_board_without_a_moonset() {
    let classic = Mines::normalise(&load(CLASSIC));
    assert_eq!(Mines::normalise(&load(r#"{ "moonset": 10 }"#)), classic);
    assert_eq!(load("{}").board.moonset, None);
}

#[test]
fn each_fault_is_named() {
    for (level, message) in [
        (json!({ "start": { "x": 6, "y": 0 } }), "The start is off the 6×6 board."),
        (json!({ "exit": { "x": 0, "y": 0 } }), "The exit is on the start."),
        (json!({ "mines": 26 }), "At most 25 mines fit beside a route to the exit."),
        (json!({ "mines": 1, "fixedMines": [] }), "Give either `mines` or `fixedMines`, not both."),
        (json!({ "moonset": 5 }), "The moon sets too soon: the exit is at least 6 moves away."),
        (
            json!({ "fixedMines": cells(&[(0, 1), (1, 0)]) }),
            "The mines leave no route to the exit.",
        ),
    ] {
        assert_eq!(errors(&level), [message]);
    }
    assert_eq!(
        errors(&json!({ "fixedMines": cells(&[(0, 0), (5, 5), (9, 9), (2, 2), (2, 2)]) })),
        [
            "This mine is on the start.",
            "This mine is on the exit.",
            "This mine is off the board.",
            "This cell already has a mine.",
        ]
    );
}

#[test]
fn each_fault_of_a_given_is_named() {
    let givens = cells(&[(0, 0), (5, 5), (9, 9), (3, 3), (2, 2), (2, 2)]);
    assert_eq!(
        errors(&json!({ "clues": true, "givens": givens, "fixedMines": cells(&[(3, 3)]) })),
        [
            "This number is on the start.",
            "This number is on the exit.",
            "This number is off the board.",
            "This number is on a mine.",
            "This cell already has a number.",
        ]
    );
    let one = cells(&[(2, 2)]);
    assert_eq!(
        errors(&json!({ "givens": one })),
        ["Only a board with clues has numbers. Switch clues on, or remove them."]
    );
    assert_eq!(
        errors(&json!({ "clues": true, "givens": one, "mines": 23 })),
        ["At most 22 mines fit beside a route to the exit."]
    );
    let many: Vec<_> = (1..=257).map(|index| Cell::new(index % 20, index / 20)).collect();
    let too_many = errors(&json!({ "width": 20, "height": 20, "clues": true, "givens": many }));
    assert!(matches!(&too_many[..], [message] if message.contains("256")), "{too_many:?}");
}

#[test]
fn with_clues_only_a_moonset_that_fixed_mines_put_out_of_reach_is_a_warning() {
    let warnings = |mines: &[(i32, i32)]| {
        let file = json!({ "width": 5, "height": 2, "exit": { "x": 4, "y": 0 }, "clues": true,
                           "fixedMines": cells(mines), "moonset": 2 });
        level_file::load_str::<Mines>(&file.to_string()).unwrap().warnings.len()
    };
    assert_eq!((warnings(&[(2, 1)]), warnings(&[(2, 0)])), (0, 1));
}

#[test]
fn a_moonset_that_forces_drags_is_only_a_warning() {
    let warnings = level_file::load_str::<Mines>(r#"{ "moonset": 6 }"#).unwrap().warnings;
    assert_eq!(warnings.len(), 1);
    assert_eq!(warnings[0].path.as_deref(), Some("/moonset"));
}

#[test]
fn only_a_file_with_fixed_mines_is_secret() {
    assert!(!Mines::is_secret(&load(CLASSIC)));
    assert!(Mines::is_secret(&load(r#"{ "fixedMines": [{ "x": 1, "y": 1 }] }"#)));
}

#[test]
fn every_layout_has_its_mines_and_a_route_however_crowded() {
    for count in [0, 5, 15, 25] {
        let level = load(&json!({ "mines": count }).to_string());
        for seed in 0..50 {
            let mines = layout::of(&level, &seed.to_string());
            assert_eq!(mines.values().filter(|&mined| mined).count(), count);
            assert!(!mines[level.board.start]);
            assert!(mines.steps_between(level.board.start, level.board.exit).is_some());
        }
    }
}

#[test]
fn choke_points_are_exactly_the_cells_whose_mine_would_cut_the_route() {
    let level = load(r#"{ "width": 7, "height": 5, "mines": 10 }"#);
    let board = &level.board;
    for seed in 0..200 {
        let mines = layout::of(&level, &seed.to_string());
        let cuts = |&cell: &Cell| {
            let mut more: Field<bool> = mines.clone();
            more[cell] = true;
            cell == board.start || more.steps_between(board.start, board.exit).is_none()
        };
        let mut chokes = mines.choke_points(board.start, board.exit);
        chokes.sort();
        assert_eq!(chokes, board.cells().filter(cuts).collect::<Vec<_>>(), "seed {seed}");
    }
}
