//! A set of cells joined by adjacency: the floor, or one underground network.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// Clockwise, which is the order that breaks ties.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn of(self, cell: Cell) -> Cell {
        cell.offset(Cell::ORTHOGONAL[self as usize])
    }
}

/// The cells are numbered in reading order, and per-cell values are kept in lists of that order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    cells: Vec<Cell>,
    links: Vec<[Option<u16>; 4]>,
}

impl Layer {
    /// The cells of `rows` that hold `mark`.
    pub fn marked(rows: &[String], mark: char) -> Self {
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            let marked = (0..).zip(row.chars()).filter(move |&(_, tile)| tile == mark);
            marked.map(move |(x, _)| Cell::new(x, y))
        });
        let mut layer = Self { cells: cells.collect(), links: Vec::new() };
        let link = |cell| layer.index_of(cell).and_then(|index| u16::try_from(index).ok());
        layer.links = layer.cells.iter().map(|cell| cell.neighbours().map(link)).collect();
        layer
    }

    /// The inverse of [`Layer::marked`].
    pub fn rows(&self, (width, height): (i32, i32), mark: char, blank: char) -> Vec<String> {
        let tile = |x, y| if self.contains(Cell::new(x, y)) { mark } else { blank };
        (0..height).map(|y| (0..width).map(|x| tile(x, y)).collect()).collect()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index_of(cell).is_some()
    }

    pub fn beside(&self, index: usize, side: Side) -> Option<usize> {
        self.links[index][side as usize].map(usize::from)
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.links[index].into_iter().flatten().map(usize::from)
    }

    /// The steps from the nearest of `starts` to each cell, never entering `barred`.
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = usize>,
        barred: Option<usize>,
    ) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.cells.len()];
        let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((index, distance)) = queue.pop_front() {
            if distances[index].is_none() && Some(index) != barred {
                distances[index] = Some(distance);
                queue.extend(self.neighbours(index).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    /// The cells of a shortest way, without `from` and with `to`.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let distances = self.distances([self.index_of(to)?], None);
        let mut at = self.index_of(from)?;
        let mut path = Vec::new();
        for left in (0..distances[at]?).rev() {
            at = self.neighbours(at).find(|&next| distances[next] == Some(left))?;
            path.push(self.cells[at]);
        }
        Some(path)
    }
}
