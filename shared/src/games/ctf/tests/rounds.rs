//! Simultaneous turns, on the classic board.

use super::secrets::random_plan;
use super::*;
use crate::core::random::Random;

type Placed<'a> = &'a [(u8, (i32, i32))];

fn simultaneous(placed: Placed) -> TestGame {
    let mut game = TestGame::with(placed);
    game.level.simultaneous = true;
    game.level.respawn_delay = 2;
    game
}

fn steps(placed: Placed) -> Vec<Step> {
    placed.iter().map(|&(id, (x, y))| Step { unit: UnitId(id), x, y }).collect()
}

impl TestGame {
    fn submit(&mut self, team: Team, steps: Vec<Step>) -> Result<(), Refusal> {
        let plan = Action::Plan { steps };
        (self.state, self.events) = Ctf::apply(&self.level, &self.state, team.seat(), &plan)?;
        Ok(())
    }

    /// Plays a round with the steps of both teams.
    fn round(&mut self, placed: Placed) {
        for team in Team::BOTH {
            let own = steps(placed).into_iter().filter(|step| step.unit.team() == team);
            self.submit(team, own.collect()).unwrap();
        }
    }

    fn tagged(&self) -> Vec<u8> {
        self.state.units.iter().filter(|unit| unit.cell().is_none()).map(|unit| unit.id.0).collect()
    }
}

#[test]
fn nothing_moves_until_both_plans_are_in_and_then_everything_does() {
    let mut game = simultaneous(&[]);
    game.submit(Team::Red, steps(&[(2, (13, 41)), (1, (9, 33))])).unwrap();
    assert_eq!((game.at(1), game.state.moves), (Some((9, 34)), 0));
    assert_eq!(game.view(Team::Red).plan, steps(&[(1, (9, 33)), (2, (13, 41))]));
    assert_eq!(game.view(Team::Blue).plan, []);
    assert_eq!(game.view(Team::Blue).planned, Some(Team::Red));

    game.submit(Team::Blue, steps(&[(0, (10, 16)), (3, (5, 7))])).unwrap();
    let cells = [0, 1, 2, 3].map(|id| game.at(id).unwrap());
    assert_eq!(cells, [(10, 16), (9, 33), (13, 41), (5, 7)]);
    assert_eq!((Ctf::turns(&game.state), game.view(Team::Red).planned), (1, None));
}

#[test]
fn a_plan_is_refused_whole() {
    let mut game = simultaneous(&[(0, (5, 25))]);
    game.unit(4).place = Place::Out { due: 4 };
    for (placed, refusal) in [
        (&[(3, (5, 8)), (1, (9, 33))][..], Refusal::NotYourUnit),
        (&[(3, (5, 8)), (3, (5, 6))], Refusal::PlannedTwice),
        (&[(3, (5, 9))], Refusal::NotAdjacent),
        (&[(0, (6, 26))], Refusal::NoDiagonal),
        (&[(4, (15, 8))], Refusal::UnitOut),
    ] {
        assert_eq!(game.submit(Team::Blue, steps(placed)), Err(refusal));
    }
    assert_eq!(game.act(Action::Pass {}), Err(Refusal::PlanNeeded));
    assert_eq!(game.try_step(3, (5, 8)), Err(Refusal::PlanNeeded));
    assert_eq!(TestGame::with(&[]).submit(Team::Blue, Vec::new()), Err(Refusal::MoveNeeded));
}

#[test]
fn on_a_shared_cell_only_the_owners_of_the_zone_are_safe() {
    for (y, tagged) in [(10, &[1, 2][..]), (25, &[0, 1, 2]), (35, &[0])] {
        let mut game = simultaneous(&[(0, (2, y - 1)), (1, (2, y + 1)), (2, (2, y))]);
        game.round(&[(0, (2, y)), (1, (2, y))]);
        assert_eq!(game.tagged(), tagged, "on row {y}");
    }
}

#[test]
fn a_swap_is_a_meeting_that_the_zone_it_touches_wins() {
    for (blue, red, tagged) in
        [(10, 11, &[1][..]), (19, 20, &[1]), (20, 19, &[1]), (24, 25, &[0, 1]), (29, 30, &[0])]
    {
        let mut game = simultaneous(&[(0, (2, blue)), (1, (2, red))]);
        game.round(&[(0, (2, red)), (1, (2, blue))]);
        assert_eq!(game.tagged(), tagged, "between rows {blue} and {red}");
    }
}

#[test]
fn a_swap_between_the_two_zones_tags_both() {
    let mut game = simultaneous(&[(0, (2, 29)), (1, (2, 30))]);
    game.level.sides.blue.depth = 30;
    game.round(&[(0, (2, 30)), (1, (2, 29))]);
    assert_eq!(game.tagged(), [0, 1]);
}

#[test]
fn the_loser_of_a_swap_never_arrives_and_a_cell_that_was_left_is_free() {
    let mut game = simultaneous(&[(0, (2, 20)), (1, (2, 19)), (3, (3, 20))]);
    game.round(&[(0, (2, 19)), (1, (2, 20)), (3, (2, 20))]);
    assert_eq!(game.tagged(), [1]);

    let mut game = simultaneous(&[(0, (2, 11)), (1, (2, 10))]);
    game.round(&[(0, (2, 10)), (1, (2, 9))]);
    assert!(game.tagged().is_empty());
}

#[test]
fn standing_still_restores_breath_and_a_winded_unit_must() {
    let mut game = simultaneous(&[]);
    game.unit(0).strides = STRIDES;
    game.unit(3).strides = 2;
    game.round(&[(0, (10, 16)), (4, (15, 8))]);
    assert_eq!(game.at(0), Some((10, 15)));
    assert_eq!([0, 3, 4].map(|id| game.unit(id).strides), [0, 0, 1]);
    assert_eq!(game.told(Team::Blue), ["revealed", "rested", "moved"]);
}

#[test]
fn of_two_units_that_reach_the_flag_the_lower_id_lifts_it() {
    let mut game = simultaneous(&[(3, (9, 45)), (4, (8, 46))]);
    game.round(&[(4, (9, 46)), (3, (9, 46))]);
    assert_eq!(game.state.flags.red, Flag::Carried(UnitId(3)));
}

#[test]
fn two_carriers_that_meet_on_the_sand_both_drop_their_flags() {
    let mut game = simultaneous(&[(0, (2, 25)), (1, (2, 24))]).carrying(0).carrying(1);
    game.round(&[(0, (2, 24)), (1, (2, 25))]);
    let lying = |y| Flag::Dropped { cell: Cell::new(2, y), due: None };
    assert_eq!(game.state.flags, PerTeam { blue: lying(24), red: lying(25) });
}

#[test]
fn teams_that_reach_the_winning_score_together_play_on() {
    let mut game = simultaneous(&[(0, (2, 20)), (1, (7, 29))]).carrying(0).carrying(1);
    game.state.score = PerTeam { blue: 2, red: 2 };
    game.round(&[(0, (2, 19)), (1, (7, 30))]);
    assert_eq!(game.state.score, PerTeam { blue: 3, red: 3 });
    assert_eq!(game.status(Team::Blue), Status::Playing);

    game.unit(1).place = Place::At(Cell::new(7, 29));
    game = game.carrying(1);
    game.round(&[(1, (7, 30))]);
    assert_eq!(game.last_event(), Event::Lost { team: Team::Blue, cause: Cause::Outscored });
}

#[test]
fn a_tagged_unit_sits_out_whole_rounds() {
    let mut game = simultaneous(&[(0, (2, 10)), (1, (2, 11))]);
    game.round(&[(0, (2, 11))]);
    game.round(&[]);
    assert_eq!(game.at(1), None);
    game.round(&[]);
    assert_eq!(game.at(1), Some((9, 34)));
}

#[test]
fn a_step_into_sight_is_not_told_and_one_within_sight_is() {
    let mut game = simultaneous(&[(1, (10, 19))]);
    game.round(&[(1, (10, 18))]);
    assert_eq!(game.told(Team::Blue), ["revealed"]);
    assert!(game.view(Team::Blue).unit(UnitId(1)).is_some());
    game.round(&[(1, (10, 17))]);
    assert_eq!(game.told(Team::Blue), ["revealed", "moved"]);
}

#[test]
fn an_onlooker_sees_only_the_units_that_see_each_other() {
    let mut game = simultaneous(&[(1, (10, 18))]);
    game.submit(Team::Blue, steps(&[(0, (10, 16))])).unwrap();
    let view = Ctf::onlooker_view(&game.level, &game.state);
    assert_eq!(Vec::from_iter(view.units.iter().map(|unit| unit.id.0)), [0, 1]);
    assert_eq!((view.planned, view.plan.len(), view.may_move()), (Some(Team::Blue), 0, false));
}

/// The same position with the board turned round and the shirts exchanged.
fn mirrored(level: &Level, state: &State) -> State {
    let unit = |unit: &Unit| Unit {
        id: UnitId(unit.id.0 ^ 1),
        place: unit.cell().map_or(unit.place, |cell| Place::At(level.opposite(cell))),
        ..*unit
    };
    let mut units: Vec<_> = state.units.iter().map(unit).collect();
    units.sort_by_key(|unit| unit.id);
    let flags = PerTeam::from_fn(|team| match state.flags[team.other()] {
        Flag::Home => Flag::Home,
        Flag::Carried(id) => Flag::Carried(UnitId(id.0 ^ 1)),
        Flag::Dropped { cell, due } => Flag::Dropped { cell: level.opposite(cell), due },
    });
    State {
        units,
        flags,
        score: PerTeam::from_fn(|team| state.score[team.other()]),
        ..state.clone()
    }
}

#[test]
fn a_mirrored_game_stays_mirrored() {
    let side =
        |flag, row| Side { depth: 2, flag: Cell::new(2, flag), starts: vec![Cell::new(2, row); 3] };
    let mut game = simultaneous(&[]);
    game.level = Level {
        width: 5,
        height: 5,
        sides: PerTeam { blue: side(0, 1), red: side(4, 3) },
        keep_out: None,
        points_to_win: u32::MAX,
        move_limit: u32::MAX,
        ..game.level
    };
    game.state = State::start(&game.level);
    let mut twin = game.clone();
    let mut random = Random::from_seed("mirror");
    let mut drops = 0;
    for _ in 0..3000 {
        for team in Team::BOTH {
            let plan = random_plan(&game.level, &game.state, team, &mut random);
            let turned =
                |step: &Step| Step::new(UnitId(step.unit.0 ^ 1), game.level.opposite(step.cell()));
            twin.submit(team.other(), plan.iter().map(turned).collect()).unwrap();
            game.submit(team, plan).unwrap();
        }
        assert_eq!(mirrored(&game.level, &game.state), twin.state);
        drops += game.told(Team::Blue).iter().filter(|kind| *kind == "flagDropped").count();
    }
    assert!(drops > 0 && game.state.score.blue > 0, "too little happened to show anything");
}
