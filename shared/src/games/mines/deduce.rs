//! What follows from the numbers. Nothing here sees a hidden mine.

use smallvec::SmallVec;

use super::clues::Clue;
use super::field::Field;
use super::level::Board;
use super::state::Mark;
use crate::core::cell::Cell;

/// The bounds of one proof. Past them a proof may be missed, but a false one is never made.
const MOST_CLUES_IN_PROOF: usize = 40;
const MOST_GUESSES: u32 = 400;

/// What a number leaves open: so many of these cells are mined.
pub struct Doubt {
    pub cells: SmallVec<[Cell; 4]>,
    /// More than the cells, or below 0, only where the marks contradict the number.
    pub mines: i32,
}

impl Doubt {
    pub fn of(clue: Clue, marks: &Field<Mark>) -> Self {
        let mut doubt = Self { cells: SmallVec::new(), mines: clue.mines.into() };
        for next in clue.cell().neighbours() {
            match marks.get(next) {
                Some(Mark::Unknown) => doubt.cells.push(next),
                Some(Mark::Mine) => doubt.mines -= 1,
                Some(Mark::Clear | Mark::Faded) | None => {}
            }
        }
        doubt
    }

    pub fn is_open(&self) -> bool {
        !self.cells.is_empty()
    }
}

/// The scout's marks, with what a person sees by reading one number at a time.
pub fn settle(board: &Board, marks: &Field<Mark>, clues: &[Clue]) -> Field<Mark> {
    let mut marks = marks.clone();
    marks[board.exit] = Mark::Clear;
    fill_in(&mut marks, clues);
    marks
}

/// A number whose mines are all found clears its other cells, and one with only enough cells left
/// has a mine on each. Returns false if the marks contradict a number.
fn fill_in(marks: &mut Field<Mark>, clues: &[Clue]) -> bool {
    let mut has_news = true;
    while std::mem::take(&mut has_news) {
        for &clue in clues {
            let Doubt { cells, mines } = Doubt::of(clue, marks);
            let mark = match usize::try_from(mines) {
                Ok(0) => Mark::Clear,
                Ok(mines) if mines == cells.len() => Mark::Mine,
                Ok(mines) if mines < cells.len() => continue,
                _ => return false,
            };
            has_news |= !cells.is_empty();
            cells.into_iter().for_each(|cell| marks[cell] = mark);
        }
    }
    true
}

/// The numbers that bear on `cell`, directly or through cells that they share, nearest first.
pub fn bearing_on(cell: Cell, marks: &Field<Mark>, clues: &[Clue]) -> Vec<Clue> {
    let mut found = Vec::new();
    let mut cells = vec![cell];
    let mut done = 0;
    while let Some(&counted) = cells.get(done).filter(|_| found.len() < MOST_CLUES_IN_PROOF) {
        for &clue in clues.iter().filter(|clue| clue.cell().manhattan(counted) == 1) {
            if !found.contains(&clue) {
                found.push(clue);
                cells.extend(Doubt::of(clue, marks).cells);
            }
        }
        done += 1;
    }
    found
}

/// Whether these numbers, alone or together, show that `cell` is `mark`: clear, or a mine.
pub fn proves(marks: &Field<Mark>, clues: &[Clue], cell: Cell, mark: Mark) -> bool {
    if marks[cell] != Mark::Unknown {
        return marks[cell] == mark;
    }
    let opposite = if mark == Mark::Mine { Mark::Clear } else { Mark::Mine };
    let mut guesses = MOST_GUESSES;
    !could_be(marks, clues, cell, opposite, &mut guesses)
}

/// Whether some arrangement of mines with this guess fits every number. True if guesses run out.
fn could_be(
    marks: &Field<Mark>,
    clues: &[Clue],
    cell: Cell,
    guess: Mark,
    guesses: &mut u32,
) -> bool {
    let Some(left) = guesses.checked_sub(1) else { return true };
    *guesses = left;
    let mut marks = marks.clone();
    marks[cell] = guess;
    if !fill_in(&mut marks, clues) {
        return false;
    }
    let open = clues.iter().find_map(|&clue| Doubt::of(clue, &marks).cells.first().copied());
    open.is_none_or(|next| {
        [Mark::Mine, Mark::Clear]
            .into_iter()
            .any(|guess| could_be(&marks, clues, next, guess, guesses))
    })
}
