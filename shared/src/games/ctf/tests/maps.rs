//! How the shipped maps with simultaneous turns play.

use super::bots::{Contender, play};
use super::*;
use crate::conformance::Shipped;
use crate::engine::contest::BotSkill::{Easy, Hard, Medium};

fn maps() -> Vec<Shipped<Ctf>> {
    let maps: Vec<_> =
        Shipped::<Ctf>::all().into_iter().filter(|it| it.level.simultaneous).collect();
    assert!(maps.len() >= 4);
    maps
}

/// The games of one contender against another, with a change of sides after each.
#[derive(Default)]
struct Series {
    games: u32,
    wins: u32,
    blue_wins: u32,
    red_wins: u32,
    rounds: u32,
    ended_early: u32,
}

impl Series {
    fn play(level: &Level, games: u16, first: Contender, second: Contender) -> Self {
        let mut series = Self { games: games.into(), ..Self::default() };
        for game in 0..games {
            let (status, contest) = play(level, game, first, second);
            let state = contest.run().state();
            series.wins += u32::from(status == Status::Won);
            series.blue_wins += u32::from(state.score.blue > state.score.red);
            series.red_wins += u32::from(state.score.red > state.score.blue);
            series.rounds += Ctf::turns(state);
            series.ended_early += u32::from(state.moves < level.move_limit);
        }
        series
    }

    fn percent(&self, count: u32) -> f64 {
        100.0 * f64::from(count) / f64::from(self.games)
    }

    fn win_rate(level: &Level, games: u16, first: Contender, second: Contender) -> f64 {
        let series = Self::play(level, games, first, second);
        series.percent(series.wins)
    }
}

#[test]
fn each_map_has_terrain_and_is_the_same_for_both_teams() {
    for Shipped { id, level, .. } in maps() {
        let PerTeam { blue, red } = &level.sides;
        let starts = blue.starts.iter().map(|&start| level.opposite(start)).collect();
        assert_eq!(
            *red,
            Side { depth: blue.depth, flag: level.opposite(blue.flag), starts },
            "{id}"
        );
        let is_matched = |cell| level.terrain.at(cell) == level.terrain.at(level.opposite(cell));
        assert!(!level.terrain.is_empty() && level.cells().all(is_matched), "{id}");
    }
}

/// Too few games to judge one map by, so the maps are taken together.
#[test]
fn a_seeded_sample_is_brisk_and_goes_to_the_better_player() {
    let maps = maps();
    let mean = |measure: &dyn Fn(&Level) -> f64| {
        maps.iter().map(|map| measure(&map.level)).sum::<f64>() / maps.len() as f64
    };
    let [easy, medium, hard] = [Easy, Medium, Hard].map(Contender::Bot);
    assert!(mean(&|level| f64::from(Series::play(level, 6, medium, medium).rounds) / 6.0) < 80.0);
    assert!(mean(&|level| Series::win_rate(level, 6, medium, easy)) >= 65.0);
    assert!(mean(&|level| Series::win_rate(level, 16, hard, medium)) >= 65.0);
    assert!(
        mean(&|level| Series::win_rate(level, 16, Contender::Errands(MOST_UNITS), medium)) < 5.0
    );
}

#[test]
#[ignore = "takes a minute, and prints the table in docs/performance.md"]
fn tournament() {
    const GAMES: u16 = 500;
    let [easy, medium, hard] = [Easy, Medium, Hard].map(Contender::Bot);
    let mut missed = Vec::new();
    for Shipped { id, level, .. } in maps() {
        let equals = Series::play(&level, GAMES, medium, medium);
        let rounds = f64::from(equals.rounds) / f64::from(equals.games);
        let [early, blue, red] =
            [equals.ended_early, equals.blue_wins, equals.red_wins].map(|it| equals.percent(it));
        let ladder = [(medium, easy), (hard, medium)]
            .map(|(better, worse)| Series::win_rate(&level, GAMES, better, worse));
        let thoughtless = [Contender::Idle, Contender::Errands(1), Contender::Errands(MOST_UNITS)]
            .map(|player| Series::win_rate(&level, GAMES, player, medium));
        let figures = [rounds, early, blue, red].into_iter().chain(ladder).chain(thoughtless);
        println!("| `{id}` |{}", figures.map(|it| format!(" {it:.1} |")).collect::<String>());

        let is_sound = rounds < 80.0
            && early >= 95.0
            && [blue, red].iter().all(|wins| (40.0..=60.0).contains(wins))
            && ladder.iter().all(|&wins| wins >= 65.0)
            && thoughtless.iter().all(|&wins| wins < 5.0);
        missed.extend((!is_sound).then_some(id));
    }
    assert!(missed.is_empty(), "{missed:?}");
}
