use super::*;

#[test]
fn with_a_respawn_delay_a_tagged_unit_misses_that_many_turns() {
    for (mover, to) in [(0, (5, 25)), (1, (5, 24))] {
        let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25))]);
        game.level.respawn_delay = 2;
        game.step(mover, to);
        assert_eq!(game.view(Team::Red).waiting, [WaitingUnit { id: UnitId(1), moves: 4 }]);
        for _ in 0..2 {
            assert_eq!(game.try_step(1, (9, 33)), Err(Refusal::UnitOut));
            game.time_out();
        }
        game.step(1, (9, 33));
    }
}

#[test]
fn a_team_with_nobody_on_the_board_can_only_pass() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25)), (2, (5, 25)), (5, (5, 25))]);
    game.level.respawn_delay = 1;
    game.step(0, (5, 25));
    assert_eq!(Ctf::legal_moves(&game.level, &game.view(Team::Red)), [Action::Pass {}]);
    game.act(Action::Pass {}).unwrap();
    game.step(0, (5, 26));
    assert_eq!(game.view(Team::Red).friends().count(), 3);
}

#[test]
fn with_flag_return_a_dropped_flag_goes_home_by_itself() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25))]).carrying(1);
    game.level.flag_return = Some(2);
    game.step(0, (5, 25));
    (0..3).for_each(|_| game.time_out());
    assert_eq!(game.view(Team::Blue).flags.blue, SeenFlag::Dropped { x: 5, y: 25, moves: Some(1) });
    game.time_out();
    assert_eq!(game.state.flags.blue, Flag::Home);
    assert_eq!(game.told(Team::Red), ["flagReturned"]);
}

#[test]
fn a_clock_that_runs_out_passes_the_turn_and_rests_nobody() {
    let timed = level(&CLASSIC.replace("\"sight\"", "\"turnSeconds\": 20, \"sight\""));
    assert_eq!((Ctf::level_clock(&timed), Ctf::level_clock(&level(CLASSIC))), (Some(20), None));

    let mut game = TestGame::with(&[]);
    game.unit(0).strides = STRIDES;
    let before = game.state.clone();
    game.time_out();
    assert_eq!(game.state, State { moves: 1, ..before });
}

#[test]
fn without_keep_out_a_defender_may_stand_on_its_flag() {
    let mut game = TestGame::with(&[(0, (10, 4)), (1, (9, 3))]);
    game.level.keep_out = None;
    game.step(0, (10, 3));
    game.step(1, (10, 3));
    assert_eq!((game.state.flags.blue, game.at(1)), (Flag::Home, Some((9, 34))));
}
