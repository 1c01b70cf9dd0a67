//! One test for each row of the table in `docs/games/ctf.md`.

use super::*;

#[test]
fn three_units_on_a_cell_meet_in_pairs_by_id() {
    let crowd = |mover, (first, second)| {
        let mut game = TestGame::with(&[(mover, (5, 24)), (first, (5, 25)), (second, (5, 25))]);
        game.step(mover, (5, 25));
        (0..6).filter(|&id| game.at(id) == Some((5, 25))).collect::<Vec<_>>()
    };
    assert_eq!(crowd(0, (1, 2)), [0]);
    assert_eq!(crowd(3, (1, 5)), [1, 5], "3 is gone before it meets 5");
    assert_eq!(crowd(2, (3, 4)), [2]);
}

#[test]
fn a_move_across_a_border_is_governed_by_the_cell_where_it_starts() {
    let mut game = TestGame::with(&[(0, (2, 19))]);
    game.unit(0).strides = STRIDES;
    game.step(0, (2, 20));
    assert_eq!(game.at(0), Some((2, 19)), "a winded defender cannot leave");

    game.unit(0).strides = 2;
    game.step(0, (3, 20));
    assert_eq!((game.at(0), game.unit(0).strides), (Some((3, 20)), 0));
    assert_eq!(game.try_step(0, (4, 19)), Err(Refusal::NoDiagonal));
    game.step(0, (3, 19));
    assert_eq!(game.unit(0).strides, 0, "the step back in is not a defender's");
}

#[test]
fn a_flag_dropped_in_the_neutral_zone_goes_home_at_either_teams_touch() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25)), (2, (6, 25))]).carrying(1);
    game.step(0, (5, 25));
    game.step(0, (5, 24));
    assert_eq!(game.state.flags.blue, Flag::Dropped { cell: Cell::new(5, 25), due: None });
    for toucher in [0, 2] {
        let mut game = game.clone();
        game.step(toucher, (5, 25));
        assert_eq!(game.state.flags.blue, Flag::Home);
    }
}

#[test]
fn a_unit_that_is_tagged_on_a_dropped_flag_has_not_touched_it() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25)), (2, (6, 25))]).carrying(1);
    game.step(0, (5, 25));
    game.step(2, (5, 25));
    assert!(matches!(game.state.flags.blue, Flag::Dropped { .. }));
}

#[test]
fn when_two_carriers_meet_only_one_drops_its_flag() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25))]).carrying(0).carrying(1);
    game.step(1, (5, 24));
    assert_eq!(game.state.flags.red, Flag::Carried(UnitId(0)));
    assert_eq!(game.state.flags.blue, Flag::Dropped { cell: Cell::new(5, 24), due: None });
}

#[test]
fn a_tag_resolves_before_a_score() {
    let mut game = TestGame::with(&[(3, (5, 20)), (1, (6, 20))]).carrying(3);
    game.step(1, (5, 20));
    assert_eq!(game.at(3), Some((5, 7)));
    assert_eq!(game.state.score.blue, 0, "respawning in the base is not carrying the flag there");

    let mut game = TestGame::with(&[(3, (5, 20)), (1, (5, 19))]).carrying(3);
    game.step(3, (5, 19));
    assert_eq!(game.told(Team::Blue), ["moved", "tagged", "scored"]);
}

#[test]
fn a_carrier_whose_turn_is_skipped_stays_put_with_the_flag() {
    let mut game = TestGame::with(&[(0, (5, 25))]).carrying(0);
    game.time_out();
    assert_eq!((game.at(0), game.state.flags.red), (Some((5, 25)), Flag::Carried(UnitId(0))));

    game.unit(3).strides = STRIDES;
    game.step(3, (5, 8));
    assert_eq!((game.at(0), game.state.flags.red), (Some((5, 25)), Flag::Carried(UnitId(0))));
}

#[test]
fn a_unit_whose_start_is_taken_respawns_on_the_nearest_empty_cell_of_its_base() {
    let respawn = |start, occupied: &[(u8, (i32, i32))]| {
        let mut game = TestGame::with(&[&[(3, (0, 25)), (1, (1, 25))], occupied].concat());
        game.level.sides.blue.starts[1] = start;
        game.step(3, (1, 25));
        game.at(3).unwrap()
    };
    assert_eq!(respawn(Cell::new(5, 7), &[(0, (5, 7))]), (5, 6), "the lower y comes first");
    assert_eq!(respawn(Cell::new(5, 7), &[(2, (5, 7)), (0, (5, 6))]), (4, 7), "then the lower x");
    assert_eq!(respawn(Cell::new(10, 7), &[(0, (10, 7))]), (9, 7), "never in the keep-out square");
    let row_taken = [(0, (0, 19)), (4, (0, 18)), (2, (1, 19))];
    assert_eq!(respawn(Cell::new(0, 19), &row_taken), (0, 17), "nor outside the zone");
}
