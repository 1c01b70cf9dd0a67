//! Shapes to be painted, written as SVG path data in units of which [`CELL`] make a cell.

use std::fmt::Write;

use turnstone_shared::core::cell::Cell;
use zeno::{Angle, Transform};

pub const CELL: i32 = 100;
pub const BLACK: Colour = 0x000000;
pub const WHITE: Colour = 0xffffff;

/// `0xRRGGBB`.
pub type Colour = u32;

/// Strokes have round ends and corners.
#[derive(Clone)]
pub struct Shape {
    pub path: String,
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f32)>,
    pub opacity: f32,
}

pub fn fill(colour: Colour, path: impl Into<String>) -> Shape {
    Shape { path: path.into(), fill: Some(colour), stroke: None, opacity: 1.0 }
}

pub fn line(colour: Colour, width: f32, path: impl Into<String>) -> Shape {
    Shape { path: path.into(), fill: None, stroke: Some((colour, width)), opacity: 1.0 }
}

/// On the ground under a figure, whose feet are at `y`.
pub fn shadow(y: i32, radius: i32) -> Shape {
    let across = 2 * radius;
    let oval = format!("M-{radius} {y}a{radius} 7 0 0 0 {across} 0a{radius} 7 0 0 0-{across} 0z");
    fill(BLACK, oval).faint(0.18)
}

impl Shape {
    pub fn edged(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub fn faint(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// Shapes from the bottom up, each with its place.
#[derive(Default)]
pub struct Drawing(pub Vec<(Transform, Shape)>);

impl Drawing {
    pub fn of(shapes: impl IntoIterator<Item = Shape>) -> Self {
        let mut drawing = Self::default();
        drawing.add(shapes);
        drawing
    }

    pub fn add(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        self.put(Transform::IDENTITY, shapes);
    }

    pub fn put(&mut self, place: Transform, shapes: impl IntoIterator<Item = Shape>) {
        self.0.extend(shapes.into_iter().map(|shape| (place, shape)));
    }

    pub fn nest(&mut self, place: Transform, inner: Self) {
        self.0.extend(inner.0.into_iter().map(|(own, shape)| (own.then(&place), shape)));
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Area {
    pub fn sized(w: i32, h: i32) -> Self {
        Self { x: 0, y: 0, w, h }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { x, y, w, h } = self;
        (0..w * h).map(move |index| Cell::new(x + index % w, y + index / w))
    }

    /// Path data for the whole area.
    pub fn outline(self) -> String {
        rectangle(self.x * CELL, self.y * CELL, self.w * CELL, self.h * CELL)
    }

    /// Path data for the cells that pass a test. As one path, they show no seams.
    pub fn region(self, holds: impl Fn(Cell) -> bool) -> String {
        self.bands(0, CELL, holds)
    }

    /// As [`Area::region`], for only the part of each cell from `top` to `bottom`.
    pub fn bands(self, top: i32, bottom: i32, holds: impl Fn(Cell) -> bool) -> String {
        let band = |Cell { x, y }| rectangle(x * CELL, y * CELL + top, CELL, bottom - top);
        self.cells().filter(|&cell| holds(cell)).map(band).collect()
    }
}

/// The place of shapes that are drawn around a cell's centre.
pub fn on(cell: Cell) -> Transform {
    let centre = |index: i32| (index * CELL + CELL / 2) as f32;
    Transform::translation(centre(cell.x), centre(cell.y))
}

pub fn scaled(x: f32, y: f32, scale: f32) -> Transform {
    Transform::scale(scale, scale).then_translate(x, y)
}

/// Clockwise.
pub fn turned(place: Transform, degrees: f32) -> Transform {
    place.pre_rotate(Angle::from_degrees(degrees))
}

pub fn rectangle(x: i32, y: i32, width: i32, height: i32) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

pub fn circle(x: i32, y: i32, r: i32) -> String {
    format!("M{} {y}a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0z", x - r, across = 2 * r)
}

pub fn dots(radius: i32, centres: &[(i32, i32)]) -> String {
    centres.iter().map(|&(x, y)| circle(x, y, radius)).collect()
}

/// A square with round corners, which reaches `reach` from the origin.
pub fn tile(reach: i32, radius: i32) -> String {
    let side = 2 * (reach - radius);
    let mut path = format!("M{} -{reach}", radius - reach);
    for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        let (x, y) = ((dx - dy) * radius, (dx + dy) * radius);
        _ = write!(path, "l{} {}a{radius} {radius} 0 0 1 {x} {y}", dx * side, dy * side);
    }
    path + "z"
}

/// `share` of the way from one colour to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(Colour::to_be_bytes);
    Colour::from_be_bytes(std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    }))
}
