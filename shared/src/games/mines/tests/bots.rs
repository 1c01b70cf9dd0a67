use super::super::Cause;
use super::*;

/// Plays a game of bots, checking after each turn that the exit can still be reached.
fn checked_game(level: &Arc<Level>, seed: u32, scout: BotSkill, miner: BotSkill) -> TestGame {
    let mut game = TestGame::seeded(level, &seed.to_string());
    while game.bot_plays(scout, miner).is_some() {
        let state = game.0.run().state();
        if state.ending == Some(Cause::Enclosed) {
            assert_ne!(miner, BotSkill::Easy, "seed {seed}");
        } else if state.ending.is_none() {
            let route = state.mines.steps_between(state.scout.at, level.board.exit);
            assert!(route.is_some(), "seed {seed} against {miner}");
        }
    }
    game
}

#[test]
fn a_sensible_scout_wins_less_as_the_miner_gets_harder_and_always_has_a_route() {
    let level = load(CLASSIC);
    let wins = BotSkill::ALL.map(|miner| {
        let games = (0..200).map(|seed| checked_game(&level, seed, BotSkill::Hard, miner));
        games.filter(|game| game.status() == Status::Won).count()
    });
    assert!(wins[0] > wins[1] && wins[1] > wins[2], "{wins:?}");
}

#[test]
fn bots_finish_crowded_untimed_and_huge_levels() {
    for file in [
        r#"{ "mines": 20, "moonset": 12 }"#,
        r#"{ "width": 2, "height": 9 }"#,
        r#"{ "width": 8, "height": 8, "mines": 20 }"#,
        r#"{ "width": 64, "height": 64, "moonset": 130 }"#,
    ] {
        for skill in BotSkill::ALL {
            let game = checked_game(&load(file), 1, skill, skill);
            assert!(game.view().ending.is_some());
        }
    }
}

#[test]
fn medium_takes_the_mine_that_lengthens_the_route_most() {
    let mut game = TestGame::with_mines(&[(1, 3), (2, 3), (3, 3), (4, 3), (4, 2)]);
    game.walk(&[(2, 0), (4, 0), (4, 1)]).bot_plays(BotSkill::Medium, BotSkill::Medium);
    assert_eq!(game.0.run().view(MINER).secrets.unwrap().miner_points, 8);
}

#[test]
fn a_bot_answers_the_same_after_its_game_is_replayed() {
    let level = load(CLASSIC);
    let mut game = TestGame::seeded(&level, "again");
    let mut log = Vec::new();
    while let Some(seat) = game.0.run().to_move() {
        let mut replayed = TestGame::seeded(&level, "again");
        log.iter().for_each(|&(seat, action)| replayed.attempt(seat, action).unwrap());
        let action = game.bot_plays(BotSkill::Hard, BotSkill::Hard);
        assert_eq!(replayed.0.bot_move(BotSkill::Hard), action);
        log.push((seat, action.unwrap()));
    }
}
