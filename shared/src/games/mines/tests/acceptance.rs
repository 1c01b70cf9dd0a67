//! The game's acceptance cases, one test each.

use super::super::Move;
use super::*;

#[test]
fn a_first_move_on_the_sample_seed_has_these_exact_results() {
    let mut game = TestGame::seeded(&load(CLASSIC), "MoonlitSeed-001");
    assert_eq!(game.0.run().view(MINER).mines, cells(&[(2, 0), (1, 1), (1, 2), (4, 3), (4, 4)]));
    assert_eq!((game.view().scout, game.view().move_count), (Cell::new(0, 0), 0));
    assert_eq!(game.0.run().to_move(), Some(SCOUT));

    game.walk(&[(0, 1)]);
    assert_eq!(
        serde_json::to_value(game.view()).unwrap(),
        json!({
            "side": "scout",
            "toMove": "scout",
            "scout": { "x": 0, "y": 1 },
            "moveCount": 1,
            "lastMove": { "from": { "x": 0, "y": 0 }, "to": { "x": 0, "y": 1 } },
            "movesLeft": 9,
            "movesUntilMine": 2,
            "passes": 0,
            "mines": cells(&[(1, 1)]),
            "clear": cells(&[(0, 0), (1, 0), (0, 1), (0, 2)]),
            "faded": [],
            "scoutPoints": 1,
            "ending": null,
            "secrets": null,
        })
    );
}

#[test]
fn a_valid_move_updates_the_position_the_count_and_the_last_move() {
    let mut game = TestGame::with_mines(&[]);
    game.walk(&[(1, 0)]).try_move(1, 2).unwrap();
    let view = game.view();
    assert_eq!((view.scout, view.move_count), (Cell::new(1, 2), 2));
    assert_eq!(view.last_move, Some(Move { from: Cell::new(1, 0), to: Cell::new(1, 2) }));
    assert_eq!(view.to_move, Some(Side::Miner));
}

#[test]
fn the_easy_miner_lays_a_legal_mine_somewhere_ahead_of_the_scout() {
    let level = load(r#"{ "fixedMines": [] }"#);
    for seed in 0..20 {
        let mut game = TestGame::seeded(&level, &seed.to_string());
        game.walk(&[(1, 0), (1, 1), (2, 1)]);
        let action = game.0.bot_move(BotSkill::Easy).unwrap();
        assert!(game.0.legal_moves(MINER).contains(&action));
        assert!(action.cell().unwrap().manhattan(Cell::new(5, 5)) < 7);
    }
}

#[test]
fn medium_and_hard_take_a_winning_mine_and_easy_never_does() {
    let level = load(&json!({ "fixedMines": cells(&[(4, 0), (3, 1)]) }).to_string());
    for (seed, skill) in (0..10).flat_map(|seed| BotSkill::ALL.map(|each| (seed, each))) {
        let mut game = TestGame::seeded(&level, &seed.to_string());
        game.walk(&[(1, 0), (2, 0), (3, 0)]).bot_plays(skill, skill);
        let expected = if skill == BotSkill::Easy { Status::Playing } else { Status::Lost };
        assert_eq!(game.status(), expected, "{skill}");
    }
}

#[test]
fn medium_and_hard_block_a_drag_onto_the_exit() {
    for skill in [BotSkill::Medium, BotSkill::Hard] {
        let mut game = TestGame::on(&json!({ "width": 4, "height": 4, "fixedMines": [] }));
        game.walk(&[(2, 0), (3, 0), (3, 1)]);
        assert_eq!(game.0.bot_move(skill), Some(Action::Mine { x: 3, y: 2 }));
    }
}

#[test]
fn a_win_that_no_legal_mine_can_stop_is_left_alone() {
    let only_way_in = json!({ "width": 4, "height": 4, "fixedMines": cells(&[(2, 3)]) });
    let beside_the_exit = json!({ "width": 4, "height": 4, "fixedMines": [] });
    for skill in [BotSkill::Medium, BotSkill::Hard] {
        for (level, last) in [(&only_way_in, (3, 1)), (&beside_the_exit, (3, 2))] {
            let mut game = TestGame::on(level);
            let answer = game.walk(&[(2, 0), (3, 0), last]).bot_plays(skill, skill);
            assert!(matches!(answer, Some(Action::Mine { .. })));
            assert_eq!(game.walk(&[(3, 3)]).status(), Status::Won);
        }
    }
}
