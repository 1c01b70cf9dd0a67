use std::collections::BTreeSet;

use super::super::state::Mark;
use super::super::{Cause, Move, deduce};
use super::*;
use crate::conformance::Shipped;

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

/// Whether a scout that knew every mine could still arrive, found by trying every move.
fn can_arrive(level: &Level, game: &TestGame) -> bool {
    let state = game.0.run().state();
    let is_free = |cell: Cell| state.mines.get(cell) == Some(false);
    let mut reached = BTreeSet::from([state.scout.at]);
    for _ in 0..state.scout.moves_left(&level.board).unwrap() {
        for (from, step) in
            reached.clone().into_iter().flat_map(|from| Cell::ORTHOGONAL.map(|step| (from, step)))
        {
            let line = [from.offset(step), from.offset(step).offset(step)];
            reached.extend(line.into_iter().take_while(|&cell| is_free(cell)));
        }
    }
    reached.contains(&level.board.exit)
}

#[test]
fn on_every_board_the_hard_miner_leaves_a_way_to_arrive_unless_it_wins_or_blocks() {
    for Shipped { id, level, .. } in Shipped::<Mines>::all() {
        let mut checked = 0;
        for (seed, scout) in (0..12).zip(BotSkill::ALL.into_iter().cycle()) {
            let mut game = TestGame::seeded(&level, &seed.to_string());
            loop {
                let could_arrive = can_arrive(&level, &game);
                let last_drag = Move { from: game.view().scout, to: level.board.exit };
                let Some(action) = game.bot_plays(scout, BotSkill::Hard) else { break };
                let is_forced = action.cell() == last_drag.crossed()
                    || game.view().ending == Some(Cause::Enclosed);
                if matches!(action, Action::Mine { .. }) && could_arrive && !is_forced {
                    assert!(can_arrive(&level, &game), "{id}, seed {seed}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 0, "{id}");
    }
}

fn boards_with_clues() -> Vec<Shipped<Mines>> {
    Shipped::all()
        .into_iter()
        .filter(|shipped: &Shipped<Mines>| shipped.level.board.clues)
        .collect()
}

/// A small sample of all six boards together. `turnstone simulate` measures each.
#[test]
fn with_clues_thought_beats_a_dash_and_a_harder_miner_is_harder() {
    const SEEDS: u32 = 30;
    let boards = boards_with_clues();
    assert_eq!(boards.len(), 6);
    let percent_won = |scout, miner| {
        let games = boards.iter().flat_map(|board| (0..SEEDS).map(move |seed| (board, seed)));
        let games = games.map(|(board, seed)| checked_game(&board.level, seed, scout, miner));
        100 * games.filter(|game| game.status() == Status::Won).count() / (6 * SEEDS as usize)
    };
    let thinker = BotSkill::ALL.map(|miner| percent_won(BotSkill::Hard, miner));
    let dash = BotSkill::ALL.map(|miner| percent_won(BotSkill::Medium, miner));
    assert!(thinker.iter().zip(dash).all(|(&won, dash)| won >= dash + 30), "{thinker:?} {dash:?}");
    assert!(thinker[0] > thinker[1] && thinker[1] > thinker[2] && thinker[2] >= 45, "{thinker:?}");
}

/// A daily's seed is one that this scout wins, so it must never gamble, and must win now and then.
#[test]
fn the_easy_scout_goes_only_where_it_has_proof_and_can_win_every_board_with_clues() {
    for Shipped { id, level, .. } in boards_with_clues() {
        let mut wins = 0;
        for seed in 0..40 {
            let mut game = TestGame::seeded(&level, &seed.to_string());
            loop {
                let clues = game.view().clues;
                let mut marks = game.0.run().state().scout.marks.clone();
                marks[level.board.exit] = Mark::Clear;
                let Some(action) = game.bot_plays(BotSkill::Easy, BotSkill::Medium) else { break };
                if let Action::Move { x, y } = action {
                    let to = Cell::new(x, y);
                    let bearing = deduce::bearing_on(to, &marks, &clues);
                    assert!(deduce::proves(&marks, &bearing, to, Mark::Clear), "{id}, seed {seed}");
                }
            }
            wins += u32::from(game.status() == Status::Won);
        }
        assert!(wins >= 8, "{id}: {wins} of 40");
    }
}

#[test]
fn bots_finish_crowded_untimed_and_huge_levels() {
    for file in [
        r#"{ "mines": 20, "moonset": 12 }"#,
        r#"{ "width": 2, "height": 9 }"#,
        r#"{ "width": 8, "height": 8, "mines": 20 }"#,
        r#"{ "width": 64, "height": 64, "moonset": 130 }"#,
        r#"{ "clues": true, "mines": 20, "moonset": 12 }"#,
        r#"{ "clues": true, "width": 2, "height": 9 }"#,
        r#"{ "clues": true, "width": 64, "height": 64, "moonset": 100 }"#,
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
