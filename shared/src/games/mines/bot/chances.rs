//! How likely a mine is on each cell that the numbers leave open.

use super::super::clues::Clue;
use super::super::deduce::Doubt;
use super::super::field::Field;
use super::super::state::Mark;
use crate::core::cell::Cell;

/// Every arrangement of a group's cells is tried, so a longer chain of numbers is taken in parts.
const MOST_CELLS_IN_GROUP: usize = 12;

/// `density` is the chance on a cell that no number counts. A cell that is in two parts of a chain
/// is listed twice.
pub fn of_open_cells(marks: &Field<Mark>, clues: &[Clue], density: f64) -> Vec<(Cell, f64)> {
    let doubts = clues.iter().map(|&clue| Doubt::of(clue, marks));
    let mut doubts: Vec<_> = doubts.filter(Doubt::is_open).collect();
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
    counts: Vec<(u32, i32)>,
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
            self.counts.iter().all(|&(bits, count)| (mines & bits).count_ones() as i32 == count)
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
