//! A value for each cell of a board, and the routes that mines leave open.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::level::Board;
use crate::core::cell::Cell;

/// Indexing panics off the board; [`Field::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub fn filled(board: &Board, value: T) -> Self {
        let values = vec![value; board.area() as usize];
        Self { width: board.width, height: board.height, values }
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Field<U> {
        let values = self.values.iter().copied().map(change).collect();
        Field { width: self.width, height: self.height, values }
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.offset(cell).map(|offset| self.values[offset])
    }

    /// In reading order.
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.values.iter().copied()
    }
}

impl<T> Field<T> {
    fn offset(&self, Cell { x, y }: Cell) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }
}

impl<T> Index<Cell> for Field<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell).expect("the cell is on the board")]
    }
}

impl<T> IndexMut<Cell> for Field<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell).expect("the cell is on the board");
        &mut self.values[offset]
    }
}

/// A field of mines: true where there is one.
impl Field<bool> {
    /// Cells off the board are passed over.
    pub fn mined(board: &Board, mines: &[Cell]) -> Self {
        let mut field = Self::filled(board, false);
        for &mine in mines.iter().filter(|&&mine| board.contains(mine)) {
            field[mine] = true;
        }
        field
    }

    pub fn free_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbours().into_iter().filter(|&next| self.get(next) == Some(false))
    }

    /// Each cell's steps from `origin`, and the cells that can be reached, nearest first.
    pub fn flood(&self, origin: Cell) -> (Field<Option<u32>>, Vec<Cell>) {
        let mut steps = self.map(|_| None);
        steps[origin] = Some(0);
        let mut reached = Vec::with_capacity(self.values.len());
        reached.push(origin);
        let mut done = 0;
        while let Some(&cell) = reached.get(done) {
            let further = steps[cell].map(|so_far| so_far + 1);
            for next in self.free_neighbours(cell) {
                if steps[next].is_none() {
                    steps[next] = further;
                    reached.push(next);
                }
            }
            done += 1;
        }
        (steps, reached)
    }

    pub fn steps_between(&self, from: Cell, to: Cell) -> Option<u32> {
        self.flood(from).0[to]
    }

    /// One shortest route, with both its ends. Empty if there is none.
    pub fn route(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let (steps, _) = self.flood(to);
        let nearer =
            |&cell: &Cell| self.free_neighbours(cell).find(|&next| steps[next] < steps[cell]);
        std::iter::successors(steps[from].map(|_| from), nearer).collect()
    }

    /// The cells that one quickest way by steps and drags lands on or crosses, `from` left out.
    /// `None` if it takes more than `moves`.
    pub fn way_within(&self, moves: u32, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        // For each cell reached: where the scout came from, and the first cell of that move.
        let mut came_by = self.map(|_| None);
        let mut frontier = VecDeque::from([(from, 0)]);
        while came_by[to].is_none() {
            let (cell, made) = frontier.pop_front().filter(|&(_, made)| made < moves)?;
            for step in Cell::ORTHOGONAL {
                let near = cell.offset(step);
                let line = [near, near.offset(step)].into_iter();
                for next in line.take_while(|&next| self.get(next) == Some(false)) {
                    if next != from && came_by[next].is_none() {
                        came_by[next] = Some((cell, near));
                        frontier.push_back((next, made + 1));
                    }
                }
            }
        }
        let mut way = Vec::new();
        let mut cell = to;
        while let Some((before, near)) = came_by[cell] {
            way.extend([cell, near]);
            cell = before;
        }
        way.dedup();
        Some(way)
    }

    /// The cells that every route between two others must cross, those two included.
    ///
    /// They all lie on any one route. Going along it, a cell is such a choke point unless some
    /// way round, begun earlier, rejoins the route beyond it. Each cell is explored once.
    pub fn choke_points(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let route = self.route(from, to);
        let mut place_on_route = self.map(|_| None);
        for (place, &cell) in route.iter().enumerate() {
            place_on_route[cell] = Some(place);
        }
        let mut explored = self.map(|_| false);
        let mut furthest = 0;
        let mut chokes = Vec::new();
        for (place, &cell) in route.iter().enumerate() {
            if furthest <= place {
                chokes.push(cell);
            }
            let mut frontier = vec![cell];
            while let Some(cell) = frontier.pop() {
                for next in self.free_neighbours(cell) {
                    if let Some(rejoined) = place_on_route[next] {
                        furthest = furthest.max(rejoined);
                    } else if !std::mem::replace(&mut explored[next], true) {
                        frontier.push(next);
                    }
                }
            }
        }
        chokes
    }
}
