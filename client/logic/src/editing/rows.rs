//! Terrain that a draft spells as rows of characters.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::engine::level_file::expand_row;

use super::{Motion, Relocation};
use crate::geometry::Area;

/// A character for each cell of an area.
pub struct Rows {
    area: Area,
    marks: Vec<char>,
}

impl Rows {
    pub fn from_fn(area: Area, mark: impl Fn(Cell) -> char) -> Self {
        Self { area, marks: area.cells().map(mark).collect() }
    }

    /// Spells out repeats, and fills with `missing` whatever the rows do not reach.
    pub fn read(rows: &[String], area: Area, missing: char) -> Self {
        let rows: Vec<_> = rows.iter().map(|row| spelt_out(row)).collect();
        Self::from_fn(area, |cell| {
            let row = rows.get((cell.y - area.y) as usize);
            row.and_then(|row| row.get((cell.x - area.x) as usize)).copied().unwrap_or(missing)
        })
    }

    /// The width and height that rows spell.
    pub fn measure(rows: &[String]) -> (usize, usize) {
        (rows.iter().map(|row| spelt_out(row).len()).max().unwrap_or(0), rows.len())
    }

    pub fn write(&self) -> Vec<String> {
        self.marks.chunks(self.area.w as usize).map(String::from_iter).collect()
    }

    /// Beyond the area, the nearest cell stands in, so that a board grows as its edge is.
    pub fn get(&self, cell: Cell) -> char {
        self.marks[self.index(self.area.nearest(cell))]
    }

    pub fn holding(&self, mark: char) -> impl Iterator<Item = Cell> {
        self.area.cells().filter(move |&cell| self.get(cell) == mark)
    }

    #[must_use]
    pub fn painted(mut self, cells: &[Cell], mark: char) -> Self {
        cells.iter().for_each(|&cell| self.set(cell, mark));
        self
    }

    /// Leaves `blank` wherever something has gone.
    #[must_use]
    pub fn relocated(&self, to: Relocation, blank: char) -> Self {
        let mut rows = Self::from_fn(self.area, |_| blank);
        for (from, to) in self.area.cells().filter_map(|from| Some((from, to(from)?))) {
            rows.set(to, self.get(from));
        }
        rows
    }

    /// With the rectangle that a motion takes from other rows.
    #[must_use]
    pub fn pasted(mut self, source: &Self, motion: Motion) -> Self {
        motion.from.cells().for_each(|cell| self.set(motion.cell(cell), source.get(cell)));
        self
    }

    /// After a motion of the whole board.
    #[must_use]
    pub fn moved(&self, motion: Motion) -> Self {
        Self::from_fn(motion.target(), |_| ' ').pasted(self, motion)
    }

    fn set(&mut self, cell: Cell, mark: char) {
        if self.area.contains(cell) {
            let index = self.index(cell);
            self.marks[index] = mark;
        }
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.area.y) * self.area.w + cell.x - self.area.x) as usize
    }
}

/// A row whose repeats make no sense is left as it is, for the check to complain of.
fn spelt_out(row: &str) -> Vec<char> {
    expand_row(row).unwrap_or_else(|_| row.chars().collect())
}
