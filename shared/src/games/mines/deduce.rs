//! What follows from the numbers. Nothing here sees a hidden mine.

use smallvec::SmallVec;

use super::clues::Clue;
use super::field::Field;
use super::level::Board;
use super::state::Mark;
use crate::core::cell::Cell;

/// Every arrangement of a group's cells is tried. A longer chain of numbers is taken in parts,
/// which may miss a proof but never makes a false one.
const MOST_CELLS_IN_GROUP: usize = 12;

/// What a number leaves open: so many of these cells are mined.
struct Doubt {
    cells: SmallVec<[Cell; 4]>,
    mines: usize,
}

impl Doubt {
    /// `None` once all four of its cells are known.
    fn of(clue: Clue, marks: &Field<Mark>) -> Option<Self> {
        let marked = |mark| {
            clue.cell().neighbours().into_iter().filter(move |&next| marks.get(next) == Some(mark))
        };
        let cells: SmallVec<_> = marked(Mark::Unknown).collect();
        let mines = usize::from(clue.mines).saturating_sub(marked(Mark::Mine).count());
        (!cells.is_empty()).then_some(Self { cells, mines })
    }
}

/// Adds what a person sees one number at a time: a number whose mines are all found clears its
/// other cells, and one with only enough cells left has a mine on each.
pub fn settle(board: &Board, marks: &Field<Mark>, clues: &[Clue]) -> Field<Mark> {
    let mut marks = marks.clone();
    marks[board.exit] = Mark::Clear;
    let mut has_news = true;
    while std::mem::take(&mut has_news) {
        for &clue in clues {
            let Some(Doubt { cells, mines }) = Doubt::of(clue, &marks) else { continue };
            if mines == 0 || mines == cells.len() {
                let mark = if mines == 0 { Mark::Clear } else { Mark::Mine };
                cells.into_iter().for_each(|cell| marks[cell] = mark);
                has_news = true;
            }
        }
    }
    marks
}

/// Adds all that the numbers prove, alone or together.
pub fn prove(board: &Board, marks: &Field<Mark>, clues: &[Clue]) -> Field<Mark> {
    let mut marks = settle(board, marks, clues);
    for (cell, chance) in chances(&marks, clues, 0.5) {
        if chance == 0.0 {
            marks[cell] = Mark::Clear;
        } else if chance == 1.0 {
            marks[cell] = Mark::Mine;
        }
    }
    marks
}

/// How likely a mine is on each unknown cell that a number counts, where `density` is its chance
/// on a cell that none does.
pub fn chances(marks: &Field<Mark>, clues: &[Clue], density: f64) -> Vec<(Cell, f64)> {
    let mut doubts: Vec<_> = clues.iter().filter_map(|&clue| Doubt::of(clue, marks)).collect();
    let mut chances = Vec::new();
    while let Some(first) = doubts.pop() {
        chances.extend(Group::around(&first, &mut doubts).chances(density));
    }
    chances
}

/// Doubts that share cells. An arrangement of mines has a bit for each cell.
#[derive(Default)]
struct Group {
    cells: Vec<Cell>,
    /// The cells of each doubt, and how many of them are mined.
    counts: Vec<(u32, usize)>,
}

impl Group {
    /// Takes its members out of `others`.
    fn around(first: &Doubt, others: &mut Vec<Doubt>) -> Self {
        let mut group = Self::default();
        group.add(first);
        while let Some(index) = others.iter().position(|doubt| group.admits(doubt)) {
            group.add(&others.swap_remove(index));
        }
        group
    }

    fn admits(&self, doubt: &Doubt) -> bool {
        let new = doubt.cells.iter().filter(|cell| !self.cells.contains(cell)).count();
        new < doubt.cells.len() && self.cells.len() + new <= MOST_CELLS_IN_GROUP
    }

    fn add(&mut self, doubt: &Doubt) {
        let mut bits = 0;
        for &cell in &doubt.cells {
            let index = self.cells.iter().position(|&known| known == cell);
            bits |= 1 << index.unwrap_or(self.cells.len());
            self.cells.extend(index.is_none().then_some(cell));
        }
        self.counts.push((bits, doubt.mines));
    }

    fn chances(self, density: f64) -> impl Iterator<Item = (Cell, f64)> {
        let fits = |&mines: &u32| {
            self.counts.iter().all(|&(bits, count)| (mines & bits).count_ones() as usize == count)
        };
        let odds = density / (1.0 - density);
        let mut total = 0.0;
        let mut mined = vec![0.0; self.cells.len()];
        for mines in (0..1 << self.cells.len()).filter(fits) {
            let weight: f64 = std::iter::repeat_n(odds, mines.count_ones() as usize).product();
            total += weight;
            for (index, sum) in mined.iter_mut().enumerate() {
                *sum += weight * f64::from(mines >> index & 1);
            }
        }
        self.cells.into_iter().zip(mined).map(move |(cell, sum)| (cell, sum / total))
    }
}
