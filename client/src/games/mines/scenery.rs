//! The sky and the ground, as a few merged paths.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, View};

use super::pieces::TILE;
use crate::kit::{CELL, path};

/// How far the frame reaches beyond the cells.
const RIM: i32 = 10;
const TUFT: &str = "l-4-9m8 9v-14m4 14l5-9";

/// Path data with a shape, written from a cell's centre on, on each of the cells.
pub fn stamp(shape: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().fold(String::new(), |mut data, Cell { x, y }| {
        _ = write!(data, "M{} {}{shape}", x * CELL + CELL / 2, y * CELL + CELL / 2);
        data
    })
}

/// A number from `-reach` to `reach` that looks random but is always the same for a cell.
fn jitter(Cell { x, y }: Cell, salt: i32, reach: i32) -> i32 {
    ((x + 3) * (x + 7 * salt) * 31 + (y + 5) * (y + 3 * salt + x) * 17).rem_euclid(2 * reach + 1)
        - reach
}

pub fn sky(board: &Board) -> Vec<AnyView> {
    let across = board.width * CELL + 2 * RIM - 40;
    let top = CELL + RIM - 20;
    let mut stars = String::new();
    for x in 0..board.width * 3 {
        let seed = Cell::new(x, x);
        _ = write!(
            stars,
            "M{} {}v.1",
            x * CELL / 3 + 16 + jitter(seed, 1, 13),
            jitter(seed, 2, 29) - 68
        );
    }
    vec![
        path("sky", format!("M-{RIM} 0v-{top}q0-20 20-20h{across}q20 0 20 20V0z")),
        path("stars", stars),
    ]
}

/// Where the moon's centre is: it crosses the sky and sinks behind the hills at moonset.
pub fn moon_transform(board: &Board, view: &View) -> String {
    let spent = board.moonset.map_or(0.0, |all| f64::from(view.move_count) / f64::from(all));
    let first = f64::from(board.width * CELL) * 0.36;
    let last = f64::from(board.width * CELL - 40);
    let (x, y) = (first + (last - first) * spent, -68.0 + 76.0 * spent * spent);
    format!("translate({}px,{}px)", x as i32, y as i32)
}

/// Hides the moon as it sets, so it is drawn after it.
pub fn ground(board: &Board) -> Vec<AnyView> {
    let width = board.width * CELL + 2 * RIM;
    let depth = board.height * CELL + RIM - 20;
    let mut hills = format!("M-{RIM} 0v-16");
    let mut pines = String::new();
    for x in 0..board.width {
        let column = Cell::new(x, 0);
        let span = if x == 0 { CELL + 2 * RIM } else { CELL };
        _ = write!(hills, "q{} {} {span} 0", span / 2, if x % 2 == 0 { -16 } else { 12 });
        if x > 0 && x + 1 < board.width {
            _ = write!(
                pines,
                "M{} -8l10-{1}l10 {1}zm14 0l8-24 8 24z",
                x * CELL + 30 + jitter(column, 3, 24),
                34 + jitter(column, 4, 6)
            );
        }
    }
    _ = write!(hills, "V{depth}q0 20-20 20h-{}q-20 0-20-20z", width - 40);
    let tufts = board.cells().fold(String::new(), |mut data, cell| {
        let x = cell.x * CELL + 46 + jitter(cell, 1, 26);
        let y = cell.y * CELL + 56 + jitter(cell, 2, 24);
        _ = write!(data, "M{x} {y}{TUFT}");
        data
    });
    vec![
        path("earth", pines),
        path("earth", hills),
        path("turf", stamp(TILE, board.cells())),
        path("tufts", tufts),
    ]
}
