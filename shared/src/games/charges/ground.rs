//! Where guards can walk and sound can travel, which is the same.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Bounds};
use crate::core::cell::Cell;

/// The floor, less standing targets, crates and closed doors. Guards and bombs are no obstacle.
pub(super) struct Ground {
    bounds: Bounds,
    open: Vec<bool>,
}

impl Ground {
    pub fn new(board: &Board, obstacles: impl Iterator<Item = Cell>) -> Self {
        let bounds = board.bounds;
        let mut open = board.floor();
        for index in obstacles.filter_map(|cell| bounds.index(cell)) {
            open[index] = false;
        }
        Self { bounds, open }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.open_index(cell).is_some()
    }

    fn open_index(&self, cell: Cell) -> Option<usize> {
        self.bounds.index(cell).filter(|&index| self.open[index])
    }

    fn open_neighbours(&self, cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
        cell.neighbours().into_iter().filter_map(|next| Some((next, self.open_index(next)?)))
    }

    /// The tiles within `radius` steps of `origin`, with their distances, nearest first.
    pub fn flood(&self, origin: Cell, radius: u32) -> Vec<(Cell, u32)> {
        let Some(start) = self.open_index(origin) else { return Vec::new() };
        let mut seen = vec![false; self.open.len()];
        seen[start] = true;
        let mut reached = vec![(origin, 0)];
        let mut expanded = 0;
        while let Some(&(cell, distance)) = reached.get(expanded)
            && distance < radius
        {
            expanded += 1;
            for (next, index) in self.open_neighbours(cell) {
                if !std::mem::replace(&mut seen[index], true) {
                    reached.push((next, distance + 1));
                }
            }
        }
        reached
    }

    /// Tells how many steps a cell is from `origin`, if no more than `radius`.
    pub fn distances(&self, origin: Cell, radius: u32) -> impl Fn(Cell) -> Option<u32> {
        let mut distances = vec![None; self.open.len()];
        for (cell, distance) in self.flood(origin, radius) {
            if let Some(index) = self.bounds.index(cell) {
                distances[index] = Some(distance);
            }
        }
        move |cell| distances[self.bounds.index(cell)?]
    }

    /// The way that a guard takes, from its next step to the goal. Empty if it is there already
    /// or there is no way.
    ///
    /// Which of several shortest ways this finds is part of the rules: A* expands the tile with
    /// the lowest estimate, then the nearest to the goal, then the first in reading order, and a
    /// tile keeps its first parent unless a strictly shorter way turns up.
    pub fn path(&self, from: Cell, goal: Cell) -> Vec<Cell> {
        let Some(start) = self.open_index(from) else { return Vec::new() };
        let mut cost = vec![u32::MAX; self.open.len()];
        let mut parent = vec![(from, start); self.open.len()];
        let entry = |cell: Cell, index: usize, cost: u32| {
            let remaining = cell.manhattan(goal);
            Reverse((cost + remaining, remaining, cell, index))
        };
        cost[start] = 0;
        let mut frontier = BinaryHeap::from([entry(from, start, 0)]);
        while let Some(Reverse((_, _, cell, index))) = frontier.pop() {
            if cell == goal {
                let back = std::iter::successors(Some((cell, index)), |&(_, at)| Some(parent[at]));
                let mut path: Vec<_> = back.take(cost[index] as usize).map(|(at, _)| at).collect();
                path.reverse();
                return path;
            }
            let onward = cost[index] + 1;
            for (next, next_index) in self.open_neighbours(cell) {
                if onward < cost[next_index] {
                    cost[next_index] = onward;
                    parent[next_index] = (cell, index);
                    frontier.push(entry(next, next_index, onward));
                }
            }
        }
        Vec::new()
    }
}
