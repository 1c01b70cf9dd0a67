use super::super::{Cause, Refusal};
use super::*;
use crate::core::command::ShellAction;
use crate::core::game::Game;
use crate::engine::contest::Call;
use crate::engine::erased::AnyRun;

fn refused(code: &str) -> Result<(), String> {
    Err(code.to_owned())
}

#[test]
fn the_scout_senses_four_cells_and_a_sensed_mine_stays_shown() {
    let mut game = TestGame::with_mines(&[(1, 1), (3, 3)]);
    assert_eq!(game.view().mines, []);
    assert_eq!(game.view().clear, cells(&[(0, 0), (1, 0), (0, 1)]));
    game.try_move(1, 0).unwrap();
    assert_eq!(game.events(), [Event::Stepped { x: 1, y: 0 }, Event::MineSensed { x: 1, y: 1 }]);
    game.attempt(MINER, Action::Wait {}).unwrap();
    game.walk(&[(3, 0), (5, 0)]).lay(0, 5);
    assert_eq!(game.view().mines, cells(&[(1, 1)]));
}

#[test]
fn a_drag_senses_only_where_it_lands() {
    let mut game = TestGame::with_mines(&[(1, 1), (2, 1)]);
    assert_eq!(game.walk(&[(2, 0)]).view().mines, cells(&[(2, 1)]));
}

#[test]
fn marks_fade_at_each_mine_except_beside_the_scout() {
    let mut game = TestGame::with_mines(&[]);
    assert_eq!(game.view().moves_until_mine, 3);
    assert_eq!(game.walk(&[(1, 0), (2, 0)]).view().moves_until_mine, 1);
    assert_eq!(game.walk(&[(3, 0)]).view().moves_until_mine, 0);
    game.lay(4, 0);
    assert_eq!(game.events(), [Event::MarksFaded, Event::MineSensed { x: 4, y: 0 }]);
    assert_eq!(game.view().clear, cells(&[(2, 0), (3, 0), (3, 1)]));
    assert_eq!(game.view().faded, cells(&[(0, 0), (1, 0), (0, 1), (1, 1), (2, 1)]));
    assert_eq!(game.view().moves_until_mine, 3);
}

#[test]
fn illegal_moves_are_refused_by_name_and_change_nothing() {
    let mut game = TestGame::with_mines(&[(1, 1), (3, 0)]);
    game.walk(&[(2, 0), (1, 0)]);
    let before = game.0.run().digest();
    for ((x, y), code) in [
        ((1, 1), "mined"),
        ((3, 0), "mined"),
        ((1, 2), "mine_in_the_way"),
        ((1, 0), "out_of_reach"),
        ((2, 1), "out_of_reach"),
        ((4, 0), "out_of_reach"),
        ((1, -1), "off_board"),
        ((i32::MAX, i32::MIN), "off_board"),
    ] {
        assert_eq!(game.try_move(x, y), refused(code), "({x}, {y})");
    }
    assert_eq!(game.attempt(SCOUT, Action::Wait {}), refused("wrong_side"));
    assert_eq!(game.attempt(SCOUT, Action::Mine { x: 4, y: 4 }), refused("wrong_side"));
    assert_eq!(game.try_mine(4, 4), refused("not_your_turn"));
    assert_eq!(game.0.run().digest(), before);

    let predict = |x, y| Mines::predict(game.0.board(), &game.view(), &Action::Move { x, y });
    assert!(matches!(predict(1, 2), Some(Err(Refusal::MineInTheWay))));
    assert!(predict(0, 0).is_none());
}

#[test]
fn a_drag_onto_a_hidden_mine_destroys_the_scout_and_lifts_the_secrets() {
    let mut game = TestGame::with_mines(&[(2, 0), (4, 4)]);
    game.try_move(2, 0).unwrap();
    assert_eq!(game.events().last(), Some(&Event::Lost { x: 2, y: 0, cause: Cause::Mine }));
    assert_eq!((game.status(), game.0.run().status(MINER)), (Status::Lost, Status::Won));
    assert_eq!(game.view().mines, cells(&[(2, 0), (4, 4)]));
    assert_eq!(game.view().secrets.unwrap().unsensed, cells(&[(4, 4)]));
}

#[test]
fn the_miner_lays_exactly_one_mine_after_every_third_move() {
    let mut game = TestGame::with_mines(&[(4, 5)]);
    game.try_move(1, 0).unwrap();
    assert_eq!(game.try_mine(3, 3), refused("no_mine_due"));
    game.attempt(MINER, Action::Wait {}).unwrap();
    game.walk(&[(2, 0), (3, 0)]);
    assert_eq!(game.attempt(MINER, Action::Wait {}), refused("mine_due"));
    for ((x, y), code) in [
        ((3, 0), "protected"),
        ((5, 5), "protected"),
        ((4, 5), "mined"),
        ((5, 4), "cuts_route"),
        ((6, 0), "off_board"),
    ] {
        assert_eq!(game.try_mine(x, y), refused(code), "({x}, {y})");
    }
    assert_eq!(game.lay(3, 3).try_mine(2, 2), refused("not_your_turn"));
}

#[test]
fn no_mine_is_laid_when_every_cell_would_cut_the_route() {
    let mines = cells(&[(0, 1), (1, 1), (2, 1)]);
    let mut game = TestGame::on(&json!({ "width": 4, "height": 2, "fixedMines": mines }));
    game.walk(&[(1, 0), (2, 0), (0, 0)]);
    assert_eq!(game.0.legal_moves(MINER), [Action::Mine { x: 1, y: 0 }, Action::Wait {}]);
    assert_eq!(game.bot_plays(BotSkill::Easy, BotSkill::Easy), Some(Action::Wait {}));
    assert_eq!(game.events(), [Event::MarksFaded]);
}

#[test]
fn the_last_free_cell_may_be_mined_unless_it_is_the_exit() {
    let mines = cells(&[(4, 0), (3, 1)]);
    let mut game = TestGame::on(&json!({ "fixedMines": mines }));
    game.walk(&[(1, 0), (2, 0), (3, 0)]).lay(2, 0);
    assert_eq!(
        game.events()[2..],
        [
            Event::Passed { side: Side::Scout },
            Event::Passed { side: Side::Miner },
            Event::Lost { x: 3, y: 0, cause: Cause::Enclosed },
        ]
    );
    assert_eq!(game.points(), [3, 9]);

    let mut game = TestGame::on(&json!({ "exit": { "x": 2, "y": 0 }, "fixedMines": mines }));
    game.walk(&[(1, 0), (0, 0)]).walk(&[(1, 0)]).lay(0, 5).walk(&[(0, 0), (1, 0), (3, 0)]);
    assert_eq!(game.try_mine(2, 0), refused("protected"));
}

#[test]
fn arriving_wins_with_ten_points_and_two_for_each_spare_move() {
    let mut game = TestGame::with_mines(&[]);
    game.walk(&[(2, 0), (4, 0), (5, 0)]).lay(0, 5).walk(&[(5, 2), (5, 4), (5, 5)]);
    assert_eq!(game.events().last(), Some(&Event::Won { x: 5, y: 5 }));
    assert_eq!((game.status(), game.points()), (Status::Won, [10 + 10 + 2 * 4, 0]));
}

/// Nine steps along the edges, with the miner's second mine as given.
fn nine_steps(second_mine: (i32, i32)) -> TestGame {
    let mut game = TestGame::with_mines(&[]);
    game.walk(&[(1, 0), (2, 0), (3, 0)]).lay(0, 5);
    game.walk(&[(4, 0), (5, 0), (5, 1)]).lay(second_mine.0, second_mine.1);
    game
}

#[test]
fn arriving_on_the_last_move_beats_the_moon() {
    let mut game = nine_steps((1, 5));
    game.walk(&[(5, 2), (5, 3), (5, 4)]).lay(2, 5).walk(&[(5, 5)]);
    assert_eq!((game.status(), game.points()), (Status::Won, [20, 0]));
}

#[test]
fn moonset_one_step_from_the_exit_is_a_draw() {
    let mut game = nine_steps((1, 5));
    game.walk(&[(5, 2), (5, 3), (4, 3)]).lay(2, 5).walk(&[(4, 5)]);
    assert_eq!(game.events().last(), Some(&Event::Drawn { x: 4, y: 5, cause: Cause::Moonset }));
    assert_eq!((game.status(), game.points()), (Status::Draw, [9, 9]));
    assert_eq!(game.try_move(5, 5), refused("game_over"));
}

#[test]
fn steps_added_to_the_route_turn_that_draw_into_a_loss() {
    let mut game = nine_steps((5, 2));
    assert_eq!(game.view().secrets, None);
    game.walk(&[(4, 1), (4, 2), (4, 3)]).lay(2, 5).walk(&[(4, 5)]);
    assert_eq!((game.status(), game.points()), (Status::Lost, [9, 2 + 9]));
}

#[test]
fn a_timeout_counts_as_a_move_and_two_in_a_row_lose() {
    let mut game = TestGame::with_mines(&[]);
    game.0.call(SCOUT, Call::Timeout).unwrap();
    assert_eq!((game.view().move_count, game.events()), (1, vec![Event::TimedOut]));
    game.attempt(MINER, Action::Wait {}).unwrap();
    game.walk(&[(1, 0)]).0.call(SCOUT, Call::Timeout).unwrap();
    assert_eq!(game.lay(4, 4).status(), Status::Playing);
    game.0.call(SCOUT, Call::Timeout).unwrap();
    assert_eq!(game.status(), Status::Lost);
    assert_eq!(game.0.result().unwrap().cause.as_str(), "clock");
}

#[test]
fn the_servers_calls_replay_from_a_log_but_no_player_can_send_them() {
    for (call, status, cause) in [
        ("timeout", Status::Playing, None),
        ("claim", Status::Won, Some("claimed")),
        ("expire", Status::Draw, Some("expired")),
    ] {
        let mut game = TestGame::with_mines(&[]);
        let entry = json!({ "type": call });
        let start = game.0.run().digest();
        assert_eq!(AnyRun::apply(&mut game.0, SCOUT, &entry).unwrap_err().code, "malformed_action");
        assert_eq!(game.0.replay(SCOUT, &entry).unwrap().get(), entry.to_string());
        assert_eq!(game.status(), status);
        assert_eq!(game.0.result().map(|result| result.cause.to_string()).as_deref(), cause);
        assert_ne!(game.0.run().digest(), start);
    }
    let out_of_turn = TestGame::with_mines(&[]).0.call(MINER, Call::Timeout);
    assert_eq!(out_of_turn.unwrap_err().code, "not_your_turn");
}

#[test]
fn every_move_stands() {
    let mut game = TestGame::with_mines(&[]);
    game.walk(&[(1, 0)]);
    for action in [ShellAction::Undo, ShellAction::Redo, ShellAction::Restart] {
        assert!(game.0.apply(SCOUT, &Command::Shell(action)).is_err());
    }
}
