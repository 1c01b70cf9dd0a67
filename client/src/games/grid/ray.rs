//! Drawing along one of the eight directions.

use std::fmt::Write;

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::Direction;

use crate::kit::CELL;

/// A straight line from the centre of one cell to that of another.
#[derive(Clone, Copy)]
pub struct Ray {
    origin: (i32, i32),
    direction: Direction,
    pub length: i32,
}

/// A point given by how far it is along a ray, and how far to its right.
pub type Offset = (i32, i32);

impl Ray {
    pub fn new(from: Cell, direction: Direction, cells: u32) -> Self {
        let origin = (from.x * CELL + CELL / 2, from.y * CELL + CELL / 2);
        let length = (f64::from(cells) * f64::from(CELL) * stretch(direction)) as i32;
        Self { origin, direction, length }
    }

    /// The cells are the ends of an edge, or of a line of edges.
    pub fn between(from: Cell, to: Cell) -> Self {
        let cells = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        Self::new(from, Direction::between(from, to).unwrap_or(Direction::E), cells)
    }

    /// The same ray, moved so much farther on.
    pub fn advanced(self, by: i32) -> Self {
        Self { origin: self.point((by, 0)), ..self }
    }

    pub fn middle(self) -> (i32, i32) {
        self.second_half().origin
    }

    pub fn second_half(self) -> Self {
        Self { length: self.length / 2, ..self.advanced(self.length / 2) }
    }

    /// Adds a line through the points to path data.
    pub fn trace(self, data: &mut String, points: &[Offset]) {
        for (index, &offset) in points.iter().enumerate() {
            let (x, y) = self.point(offset);
            _ = write!(data, "{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        }
    }

    /// Adds the ray itself, less `inset` at each end.
    pub fn line(self, data: &mut String, inset: i32) {
        self.trace(data, &[(inset, 0), (self.length - inset, 0)]);
    }

    pub fn polygon(self, data: &mut String, corners: &[Offset]) {
        self.trace(data, corners);
        data.push('z');
    }

    fn point(self, (along, right): Offset) -> (i32, i32) {
        let (dx, dy) = self.direction.step();
        let scaled = |value: i32| (f64::from(value) / stretch(self.direction)).round() as i32;
        (
            self.origin.0 + scaled(along * dx - right * dy),
            self.origin.1 + scaled(along * dy + right * dx),
        )
    }
}

/// The length of one step in this direction, in cells.
pub fn stretch(direction: Direction) -> f64 {
    if direction.index().is_multiple_of(2) { 1.0 } else { std::f64::consts::SQRT_2 }
}

/// Adds a copy of a shape, written with relative commands, at the centre of a cell.
pub fn stamp(data: &mut String, cell: Cell, shape: &str) {
    _ = write!(data, "M{} {}{shape}", cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2);
}
