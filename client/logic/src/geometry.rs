//! The plane that boards are drawn on, and SVG paths across it.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;

/// The side of a cell. Cell (x, y) has its top left corner at (x, y) times this.
pub const CELL: i32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn centre_of(cell: Cell) -> Self {
        let (x, y) = centre(cell);
        Self { x: x.into(), y: y.into() }
    }

    pub fn cell(self) -> Cell {
        let index = |value: f64| (value / f64::from(CELL)).floor() as i32;
        Cell::new(index(self.x), index(self.y))
    }

    pub fn distance(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    #[must_use]
    pub fn midway(self, other: Self) -> Self {
        Self { x: self.x.midpoint(other.x), y: self.y.midpoint(other.y) }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Area {
    /// The rectangle with these cells at opposite corners.
    pub fn spanning(one: Cell, other: Cell) -> Self {
        let (w, h) = ((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1);
        Self { x: one.x.min(other.x), y: one.y.min(other.y), w, h }
    }

    /// The top left cell.
    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// The bottom right cell.
    pub fn far_corner(self) -> Cell {
        self.corner().offset((self.w - 1, self.h - 1))
    }

    /// The cells that are in both, if any are.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self::spanning(other.nearest(self.corner()), other.nearest(self.far_corner()));
        self.contains(shared.corner()).then_some(shared)
    }

    #[must_use]
    pub fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, w: self.w + 2 * by, h: self.h + 2 * by }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.w).max(other.x + other.w);
        Self { x, y, w: right - x, h: (self.y + self.h).max(other.y + other.h) - y }
    }

    #[must_use]
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.x.min(self.x + self.w - 1).max(self.x),
            cell.y.min(self.y + self.h - 1).max(self.y),
        )
    }

    pub fn nearest_point(self, point: Point) -> Point {
        let within = |value: f64, first: i32, cells: i32| {
            value.min(((first + cells) * CELL).into()).max((first * CELL).into())
        };
        Point { x: within(point.x, self.x, self.w), y: within(point.y, self.y, self.h) }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.y + self.h)
            .flat_map(move |y| (self.x..self.x + self.w).map(move |x| Cell::new(x, y)))
    }

    pub fn centre(self) -> Point {
        Point {
            x: f64::from((2 * self.x + self.w) * CELL) / 2.0,
            y: f64::from((2 * self.y + self.h) * CELL) / 2.0,
        }
    }

    /// An SVG `viewBox` that holds the area and a little around it.
    pub fn view_box(self) -> String {
        let Self { x, y, w, h } = self;
        let margin = CELL / 4;
        format!(
            "{} {} {} {}",
            x * CELL - margin,
            y * CELL - margin,
            w * CELL + 2 * margin,
            h * CELL + 2 * margin
        )
    }
}

/// Saturates, since a draft can put a piece anywhere.
fn centre(cell: Cell) -> (i32, i32) {
    let middle = |index: i32| index.saturating_mul(CELL).saturating_add(CELL / 2);
    (middle(cell.x), middle(cell.y))
}

/// Path data that fills the cells. Neighbours in a row merge when given in reading order.
pub fn cells_path(cells: impl IntoIterator<Item = Cell>) -> String {
    let mut runs: Vec<(Cell, i32)> = Vec::new();
    for cell in cells {
        match runs.last_mut() {
            Some((first, length)) if first.offset((*length, 0)) == cell => *length += 1,
            _ => runs.push((cell, 1)),
        }
    }
    runs.into_iter().fold(String::new(), |mut data, (first, length)| {
        let width = length * CELL;
        _ = write!(data, "M{} {}h{width}v{CELL}h-{width}z", first.x * CELL, first.y * CELL);
        data
    })
}

/// Path data through the centres of the cells.
pub fn line_through(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(centre).fold(String::new(), |mut data, (x, y)| {
        let verb = if data.is_empty() { 'M' } else { 'L' };
        _ = write!(data, "{verb}{x} {y}");
        data
    })
}

/// A CSS transform that moves the origin to the centre of a cell.
pub fn translate(cell: Cell) -> String {
    let (x, y) = centre(cell);
    format!("translate({x}px,{y}px)")
}
