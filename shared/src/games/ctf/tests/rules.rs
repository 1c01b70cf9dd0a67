use super::*;

#[test]
fn the_classic_game_opens_with_six_units_dealt_fairly_and_blue_to_move() {
    let game = TestGame::with(&[]);
    let units: Vec<_> = (0..6).map(|id| (UnitId(id).team().name(), game.at(id).unwrap())).collect();
    let expected = [
        ("Blue", (10, 15)),
        ("Red", (9, 34)),
        ("Red", (14, 42)),
        ("Blue", (5, 7)),
        ("Blue", (15, 7)),
        ("Red", (4, 42)),
    ];
    assert_eq!(units, expected);
    assert_eq!(game.state.to_move(), Team::Blue);
    let owners = [19, 20, 29, 30].map(|y| game.level.owner(Cell::new(0, y)));
    assert_eq!(owners, [Some(Team::Blue), None, None, Some(Team::Red)]);
}

#[test]
fn a_unit_moves_eight_ways_from_its_own_zone_and_four_from_elsewhere() {
    for (y, ways) in [(15, 8), (19, 8), (20, 4), (29, 4), (40, 4)] {
        let game = TestGame::with(&[(0, (2, y))]);
        let legal = Ctf::legal_moves(&game.level, &game.view(Team::Blue));
        let own = legal.iter().filter(|step| matches!(step, Action::Move { unit: UnitId(0), .. }));
        assert_eq!(own.count(), ways, "from row {y}");
    }
}

#[test]
fn each_illegal_action_is_refused_with_its_cause() {
    let mut game = TestGame::with(&[(0, (0, 20)), (3, (6, 7))]);
    for (unit, (x, y), refusal) in [
        (1, (9, 33), Refusal::NotYourUnit),
        (7, (9, 33), Refusal::NotYourUnit),
        (0, (-1, 20), Refusal::OffBoard),
        (0, (i32::MIN, i32::MAX), Refusal::OffBoard),
        (0, (0, 20), Refusal::NotAdjacent),
        (0, (0, 22), Refusal::NotAdjacent),
        (0, (1, 19), Refusal::NoDiagonal),
        (3, (7, 6), Refusal::KeepOut),
    ] {
        assert_eq!(game.act(Action::Move { unit: UnitId(unit), x, y }), Err(refusal));
    }
    assert_eq!(game.act(Action::Pass {}), Err(Refusal::MustMove));
}

#[test]
fn team_mates_share_a_cell() {
    let mut game = TestGame::with(&[(3, (10, 14))]);
    game.step(3, (10, 15));
    assert_eq!((game.at(0), game.at(3)), (Some((10, 15)), Some((10, 15))));
}

#[test]
fn a_defenders_fourth_move_is_spent_standing_still() {
    let mut game = TestGame::with(&[]);
    (1..=3).for_each(|n| game.step(0, (10 + n, 15)));
    game.step(3, (5, 8));
    assert!(game.unit(0).is_winded(), "a team-mate's move gives no rest");
    game.step(0, (14, 15));
    assert_eq!((game.at(0), game.unit(0).strides), (Some((13, 15)), 0));
    assert_eq!(game.told(Team::Blue), ["rested"]);
    assert_eq!(game.state.to_move(), Team::Red);
}

#[test]
fn a_winded_defender_cannot_tag_but_still_wins_a_meeting() {
    let mut game = TestGame::with(&[(1, (10, 16))]);
    game.unit(0).strides = STRIDES;
    let mut resting = game.clone();
    resting.step(0, (10, 16));
    assert_eq!(resting.at(1), Some((10, 16)));
    game.step(1, (10, 15));
    assert_eq!(game.at(1), Some((9, 34)));
}

#[test]
fn an_attacker_never_tires() {
    let mut game = TestGame::with(&[(0, (0, 26))]);
    (27..40).for_each(|y| game.step(0, (0, y)));
    assert_eq!(game.at(0), Some((0, 39)));
}

#[test]
fn the_owner_of_a_zone_wins_there_and_the_lower_id_wins_between() {
    for (blue, red, y, loser) in [(4, 1, 12, 1), (0, 5, 37, 0), (0, 1, 25, 1), (3, 2, 25, 3)] {
        for (mover, x) in [(blue, 1), (red, 0)] {
            let mut game = TestGame::with(&[(blue, (0, y)), (red, (1, y))]);
            game.step(mover, (x, y));
            let start = game.level.start_of(UnitId(loser));
            assert_eq!(game.at(loser), Some((start.x, start.y)));
            assert_eq!(game.at(blue + red - loser), Some((x, y)));
        }
    }
}

#[test]
fn a_flag_is_lifted_on_entering_its_home_and_scored_on_entering_the_base() {
    let mut game = TestGame::with(&[(0, (9, 45)), (1, (0, 34))]);
    game.step(0, (9, 46));
    assert_eq!(game.state.flags.red, Flag::Carried(UnitId(0)));
    (20..46).rev().for_each(|y| game.step(0, (9, y)));
    assert_eq!(game.state.score.blue, 0);
    game.step(0, (9, 19));
    assert_eq!((game.state.score.blue, game.state.flags.red), (1, Flag::Home));
}

#[test]
fn a_team_scores_even_while_its_own_flag_is_away() {
    let mut game = TestGame::with(&[(0, (0, 20)), (1, (10, 5))]).carrying(0).carrying(1);
    game.step(0, (0, 19));
    assert_eq!((game.state.score.blue, game.state.flags.blue), (1, Flag::Carried(UnitId(1))));
}

#[test]
fn a_flag_dropped_in_its_owners_zone_goes_home_at_once() {
    let mut game = TestGame::with(&[(1, (11, 16))]).carrying(1);
    game.step(0, (11, 16));
    assert_eq!(game.state.flags.blue, Flag::Home);
    let told = ["moved", "tagged", "flagDropped", "flagReturned"];
    assert_eq!(game.told(Team::Blue), told);
}

#[test]
fn an_attacker_waiting_on_the_flags_home_must_enter_it_again() {
    let mut game = TestGame::with(&[(1, (0, 29)), (2, (10, 3))]).carrying(1);
    game.step(1, (0, 30));
    assert_eq!(game.state.flags.blue, Flag::Home);
    game.step(2, (10, 4));
    game.step(2, (10, 3));
    assert_eq!(game.state.flags.blue, Flag::Carried(UnitId(2)));
}

#[test]
fn the_third_point_wins() {
    let mut game = TestGame::with(&[(1, (0, 29))]).carrying(1);
    game.state.score = PerTeam { blue: 2, red: 2 };
    game.step(1, (0, 30));
    assert_eq!((game.status(Team::Red), game.status(Team::Blue)), (Status::Won, Status::Lost));
    assert_eq!(game.last_event(), Event::Lost { team: Team::Blue, cause: Cause::Outscored });
    assert_eq!(Ctf::legal_moves(&game.level, &game.view(Team::Blue)), []);
}

#[test]
fn at_the_move_limit_the_higher_score_wins_and_a_tie_is_a_draw() {
    let red_loses = Event::Lost { team: Team::Red, cause: Cause::MoveLimit };
    for (blue, status, event) in [(1, Status::Won, red_loses), (0, Status::Draw, Event::Drawn)] {
        let mut game = TestGame::with(&[]);
        game.state.moves = 1998;
        game.state.score.blue = blue;
        game.step(0, (10, 16));
        assert_eq!(game.status(Team::Blue), Status::Playing);
        game.step(1, (9, 33));
        assert_eq!((game.status(Team::Blue), game.last_event()), (status, event));
    }
}
