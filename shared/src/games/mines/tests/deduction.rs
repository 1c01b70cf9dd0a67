//! Proofs, against trying every arrangement of mines.

use super::super::field::Field;
use super::super::state::Mark;
use super::super::{Clue, deduce};
use super::*;

#[test]
fn a_cell_is_proven_exactly_when_every_arrangement_that_fits_agrees() {
    let givens = cells(&[(2, 1), (1, 2), (3, 2), (2, 3), (3, 0)]);
    let file = json!({ "width": 5, "height": 4, "clues": true, "givens": givens, "mines": 4 });
    let level = load(&file.to_string());
    let board = &level.board;
    let mut needed_a_guess = 0;
    for seed in 0..60 {
        let game = TestGame::seeded(&level, &seed.to_string());
        let clues = game.view().clues;
        let mut marks = game.0.run().state().scout.marks.clone();
        marks[board.exit] = Mark::Clear;
        let dark: Vec<_> = board.cells().filter(|&cell| marks[cell] == Mark::Unknown).collect();
        let arrangement = |bits: u32| {
            let mines = (0..).zip(&dark).filter(|(index, _)| bits >> index & 1 == 1);
            Field::mined(board, &mines.map(|(_, &cell)| cell).collect::<Vec<_>>())
        };
        let fits = |mines: &Field<bool>| clues.iter().all(|&clue| is_met(clue, mines));
        let fitting: Vec<_> = (0..1 << dark.len()).map(arrangement).filter(fits).collect();

        let settled = deduce::settle(board, &marks, &clues);
        for (&cell, mark) in dark.iter().flat_map(|cell| [(cell, Mark::Clear), (cell, Mark::Mine)])
        {
            let is_certain = fitting.iter().all(|mines| mines[cell] == (mark == Mark::Mine));
            let bearing = deduce::bearing_on(cell, &marks, &clues);
            assert_eq!(deduce::proves(&marks, &bearing, cell, mark), is_certain, "{seed}: {cell}");
            assert!(is_certain || settled[cell] != mark, "{seed}: {cell}");
            needed_a_guess += usize::from(is_certain && settled[cell] != mark);
        }
    }
    assert!(needed_a_guess > 0, "no seed needed two numbers at once");
}

fn is_met(clue: Clue, mines: &Field<bool>) -> bool {
    let mined = clue.cell().neighbours().into_iter().filter(|&next| mines.get(next) == Some(true));
    mined.count() == usize::from(clue.mines)
}
