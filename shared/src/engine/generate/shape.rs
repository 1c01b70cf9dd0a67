//! Geometry that keeps a sketch looking planned.

use std::collections::BTreeSet;

use super::Size;
use crate::core::cell::Cell;
use crate::core::random::Random;

/// Pairs each cell of a sketch with a twin. Ground that matches its twin looks designed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Symmetry {
    pub fn any(random: &mut Random) -> Self {
        [Self::LeftRight, Self::LeftRight, Self::TopBottom, Self::HalfTurn][random.below(4)]
    }

    pub fn twin(self, size: Size, Cell { x, y }: Cell) -> Cell {
        let last = size.last();
        match self {
            Self::LeftRight => Cell::new(last.x - x, y),
            Self::TopBottom => Cell::new(x, last.y - y),
            Self::HalfTurn => Cell::new(last.x - x, last.y - y),
        }
    }
}

impl Size {
    /// The bottom right cell. The top left is (0, 0).
    pub fn last(self) -> Cell {
        Cell::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    pub fn corners(self) -> [Cell; 4] {
        let Cell { x, y } = self.last();
        [(0, 0), (x, 0), (0, y), (x, y)].map(|(x, y)| Cell::new(x, y))
    }

    pub fn holds(self, Cell { x, y }: Cell) -> bool {
        (0..=self.last().x).contains(&x) && (0..=self.last().y).contains(&y)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let last = self.last();
        (0..=last.y).flat_map(move |y| (0..=last.x).map(move |x| Cell::new(x, y)))
    }

    pub fn any_cell(self, random: &mut Random) -> Cell {
        let x = random.below(self.width as usize);
        Cell::new(x as i32, random.below(self.height as usize) as i32)
    }
}

/// Whether every one of `cells` can be reached from every other, by steps among them.
pub fn is_connected<I: IntoIterator<Item = Cell>>(
    cells: impl IntoIterator<Item = Cell>,
    steps: impl Fn(Cell) -> I,
) -> bool {
    let mut unreached: BTreeSet<_> = cells.into_iter().collect();
    let mut frontier = Vec::from_iter(unreached.pop_first());
    while let Some(cell) = frontier.pop() {
        frontier.extend(steps(cell).into_iter().filter(|next| unreached.remove(next)));
    }
    unreached.is_empty()
}
