//! What lies on the floor. Each quantity has a shape and an edge of the cell to itself, and shows
//! one mark when safe, two at caution and three when critical.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Patch, Quantity};

use super::pieces::{group, stamp};
use crate::kit::{CELL, Orientation, cells_path, path};

/// Below this many tenths a quantity is only a stain, without marks.
const TRACE: u8 = 5;
/// A tint deepens by a coat at each of these tenths.
const COATS: [u8; 7] = [1, 10, 20, 30, 40, 50, 75];
const MARK_SPACING: i32 = 22;

/// The colour, which goes under props.
pub fn stains(surface: &[Patch]) -> AnyView {
    let coats = |class, quantity| {
        let coat = move |least| surface.iter().filter(move |it| it.tenths(quantity) >= least);
        COATS.map(|least| path(class, cells_path(coat(least).map(|it| it.cell()))))
    };
    let mut shapes = Vec::from(coats("heated", Quantity::Heat));
    shapes.push(path("puddle coolant", puddles(surface, Quantity::Water)));
    shapes.push(path("puddle fuel", puddles(surface, Quantity::Fuel)));
    shapes.extend(coats("charged", Quantity::Electricity));
    group("stains", shapes)
}

/// Rounded squares that grow with the amount, and run together once they fill their cells.
fn puddles(surface: &[Patch], quantity: Quantity) -> String {
    let mut data = String::new();
    for patch in surface.iter().filter(|patch| patch.tenths(quantity) > 0) {
        let r = (14 + 3 * i32::from(patch.tenths(quantity)) / 2).min(CELL / 2 + 3);
        let (x, y) = middle(patch.cell());
        _ = write!(data, "M{x} {}q{r} 0 {r} {r}t-{r} {r}t-{r}-{r}t{r}-{r}z", y - r);
    }
    data
}

/// The shapes, which go over props, in the cells of the screen.
pub fn marks(surface: &[Patch], orientation: Orientation) -> AnyView {
    let marks = |class, quantity, (dx, dy): (i32, i32), shape: &str| {
        let mut data = String::new();
        for patch in surface.iter().filter(|patch| patch.tenths(quantity) >= TRACE) {
            let (x, y) = middle(orientation.cell(patch.cell()));
            let extra = patch.band(quantity) as i32;
            for index in 0..=extra {
                let along = (2 * index - extra) * MARK_SPACING / 2;
                let (x, y) = if dx == 0 { (x + along, y + dy) } else { (x + dx, y + along) };
                _ = write!(data, "M{x} {y}{shape}");
            }
        }
        path(class, data)
    };
    let shapes = vec![
        marks("fuel", Quantity::Fuel, (-39, 0), "m0-10q7 8 7 12a7 7 0 0 1-14 0q0-4 7-12z"),
        marks("coolant", Quantity::Water, (0, 39), "m-10-2q5-7 10 0t10 0v6q-5 7-10 0t-10 0z"),
        marks("electricity", Quantity::Electricity, (39, 0), "m3-11l-10 13h6l-2 9 10-13h-6z"),
        marks(
            "heat",
            Quantity::Heat,
            (0, -38),
            "m1-13q-1 6 4 10t3 8a8 7 0 0 1-16 0q0-4 3-7 0 4 3 4-2-9 3-15z",
        ),
    ];
    group("marks", shapes)
}

/// Hatching for the cells where acting now would be fatal.
pub fn perils(cells: impl Iterator<Item = Cell>) -> AnyView {
    path("peril", stamp("m-50 0l50-50m50 0l-100 100m50 0l50-50", cells))
}

pub fn middle(cell: Cell) -> (i32, i32) {
    (cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2)
}
