use super::*;

fn enemies(game: &TestGame, team: Team) -> Vec<u8> {
    game.view(team).enemies().map(|unit| unit.id.0).collect()
}

#[test]
fn an_enemy_shows_within_three_cells_with_its_strides() {
    let mut game = TestGame::with(&[(0, (9, 38)), (2, (12, 41))]);
    game.unit(2).strides = 2;
    assert_eq!(enemies(&game, Team::Blue), [2]);
    assert_eq!(game.view(Team::Blue).unit(UnitId(2)).unwrap().strides, 2);
    game.step(0, (9, 37));
    assert_eq!(enemies(&game, Team::Blue), [1]);
}

#[test]
fn a_move_is_witnessed_only_if_it_ends_in_sight() {
    let mut game = TestGame::with(&[(1, (10, 19))]);
    game.step(1, (10, 18));
    assert_eq!(game.told(Team::Blue), ["moved"]);
    game.step(1, (10, 19));
    assert!(game.told(Team::Blue).is_empty());
    assert_eq!(game.told(Team::Red), ["moved"]);
}

#[test]
fn a_theft_is_public_but_the_thief_is_not() {
    let mut game = TestGame::with(&[(1, (10, 2))]);
    game.step(1, (10, 3));
    assert_eq!(game.told(Team::Blue), ["flagTaken"]);
    assert_eq!(game.view(Team::Blue).flags.blue, SeenFlag::Away);
    assert_eq!(game.view(Team::Red).flags.blue, SeenFlag::Carried { unit: UnitId(1) });
}

#[test]
fn a_dropped_flag_shows_only_in_sight() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25))]).carrying(1);
    game.step(0, (5, 25));
    assert_eq!(game.view(Team::Blue).flags.blue, SeenFlag::Dropped { x: 5, y: 25, moves: None });
    assert_eq!(game.view(Team::Red).flags.blue, SeenFlag::Away);
}

#[test]
fn a_respawn_in_the_fog_is_not_told() {
    let mut game = TestGame::with(&[(0, (5, 24)), (1, (5, 25))]);
    game.step(0, (5, 25));
    assert_eq!(game.told(Team::Blue), ["moved", "tagged"]);
    assert_eq!(game.told(Team::Red), ["moved", "tagged", "respawned"]);
}

#[test]
fn naming_an_enemy_unit_is_refused_alike_wherever_it_is() {
    for place in [Place::At(Cell::new(9, 34)), Place::At(Cell::new(0, 0)), Place::Out { due: 9 }] {
        let mut game = TestGame::with(&[]);
        game.unit(1).place = place;
        assert_eq!(game.act(Action::step(UnitId(1), Cell::new(9, 33))), Err(Refusal::NotYourUnit));
    }
}

#[test]
fn the_fog_lifts_for_a_viewer_who_sees_all() {
    let game = TestGame::with(&[]);
    let view = Ctf::view(&game.level, &game.state, Viewer { seat: Seat::FIRST, sees_all: true });
    assert_eq!((view.fog, view.units.len()), (false, 6));
}
