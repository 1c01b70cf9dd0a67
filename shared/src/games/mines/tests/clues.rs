//! The rules of a board with clues, and what it tells after a loss.

use super::super::{Hindsight, Move, layout};
use super::*;

/// A 6×6 board with clues, these mines and these givens.
fn board(mines: &[(i32, i32)], givens: &[(i32, i32)], moonset: u32) -> TestGame {
    TestGame::on(&json!({
        "clues": true, "fixedMines": cells(mines), "givens": cells(givens), "moonset": moonset,
    }))
}

fn numbers(game: &TestGame) -> Vec<(i32, i32, u8)> {
    game.view().clues.iter().map(|clue| (clue.x, clue.y, clue.mines)).collect()
}

fn drag(from: (i32, i32), to: (i32, i32)) -> Move {
    Move { from: Cell::new(from.0, from.1), to: Cell::new(to.0, to.1) }
}

#[test]
fn sensed_cells_and_givens_count_the_mines_next_to_them() {
    let mut game = board(&[(2, 0), (3, 4), (4, 3), (4, 4)], &[(3, 3)], 10);
    assert_eq!(numbers(&game), [(0, 0, 0), (1, 0, 1), (0, 1, 0), (3, 3, 2)]);
    assert_eq!(game.view().mines, []);

    // A mine that has been sensed still counts.
    game.walk(&[(1, 0)]);
    assert_eq!(game.view().mines, cells(&[(2, 0)]));
    assert_eq!(numbers(&game), [(0, 0, 0), (1, 0, 1), (0, 1, 0), (1, 1, 0), (3, 3, 2)]);
}

#[test]
fn the_miner_keeps_off_the_numbers_so_nothing_fades_or_changes() {
    let mut game = board(&[], &[(4, 4)], 10);
    game.walk(&[(1, 0), (1, 1), (1, 2)]);
    let before = game.view();
    for (x, y) in [(0, 0), (2, 2), (3, 2), (4, 4), (4, 3)] {
        assert_eq!(game.try_mine(x, y), Err("near_clue".to_owned()), "{x},{y}");
    }
    game.lay(3, 3);
    assert_eq!(game.events(), [Event::MinerDug]);
    let after = game.view();
    assert_eq!((after.clues, after.clear, after.mines), (before.clues, before.clear, before.mines));
}

#[test]
fn no_mine_may_take_the_last_way_to_arrive_in_time() {
    let level = json!({ "width": 12, "height": 2, "exit": { "x": 11, "y": 0 }, "clues": true,
                        "fixedMines": [], "moonset": 6 });
    let mut game = TestGame::on(&level);
    game.walk(&[(2, 0), (4, 0), (6, 0)]);
    assert_eq!(game.try_mine(9, 0), Err("spoils_way".to_owned()));
    assert_eq!(
        game.0.legal_moves(MINER),
        cells(&[(8, 1), (9, 1), (10, 1), (11, 1)])
            .into_iter()
            .map(Action::mine)
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_miner_with_nowhere_to_dig_waits_and_the_scout_cannot_tell() {
    let mut game = TestGame::on(&json!({ "width": 3, "height": 3, "clues": true, "mines": 0 }));
    game.walk(&[(1, 0), (1, 1), (0, 1)]);
    assert_eq!(game.events(), [Event::MinerDug]);
    assert_eq!(game.0.run().view(MINER).mines, []);
}

#[test]
fn a_mine_that_two_numbers_proved_is_shown_with_just_those_two() {
    let mut game = board(&[(2, 0)], &[(3, 3)], 10);
    assert_eq!(game.view().hindsight, None);
    game.walk(&[(2, 0)]);
    let expected =
        Hindsight { proof: cells(&[(1, 0), (0, 1)]), missed: vec![drag((0, 0), (0, 2))] };
    assert_eq!(game.view().hindsight, Some(expected));
}

#[test]
fn a_mine_that_the_numbers_left_open_could_not_have_been_known() {
    let mut game = board(&[(2, 0), (0, 2)], &[], 10);
    game.walk(&[(2, 0)]);
    assert_eq!(game.view().hindsight, Some(Hindsight { proof: Vec::new(), missed: Vec::new() }));
}

#[test]
fn moonset_shows_the_safe_drags_that_were_passed_up() {
    let level = json!({ "width": 4, "height": 2, "exit": { "x": 3, "y": 0 }, "clues": true,
                        "fixedMines": [], "moonset": 2 });
    let mut game = TestGame::on(&level);
    game.walk(&[(1, 0), (2, 0)]);
    let missed = vec![drag((0, 0), (2, 0)), drag((1, 0), (3, 0))];
    assert_eq!(game.view().hindsight, Some(Hindsight { proof: Vec::new(), missed }));
}

#[test]
fn a_win_and_a_board_without_clues_have_no_hindsight() {
    let mut won = TestGame::on(&json!({ "width": 3, "height": 2, "clues": true, "mines": 0 }));
    assert_eq!(won.walk(&[(2, 0), (2, 1)]).status(), Status::Won);
    assert_eq!(won.view().hindsight, None);
    assert_eq!(TestGame::with_mines(&[(2, 0)]).walk(&[(2, 0)]).view().hindsight, None);
}

#[test]
fn every_layout_spares_the_givens_and_can_be_crossed_in_time_however_crowded() {
    let givens = cells(&[(2, 2), (3, 3)]);
    for count in [0, 8, 21] {
        let file = json!({ "clues": true, "givens": givens, "mines": count, "moonset": 6 });
        let level = load(&file.to_string());
        let board = &level.board;
        for seed in 0..50 {
            let mines = layout::of(&level, &seed.to_string());
            assert_eq!(mines.values().filter(|&mined| mined).count(), count);
            assert!(givens.iter().chain(&board.clearings()).all(|&cell| !mines[cell]));
            assert!(mines.way_within(6, board.start, board.exit).is_some());
        }
    }
}
