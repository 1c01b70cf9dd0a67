//! How a game ends on the field: dawn breaks, a mine goes off, or the dark closes in.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::Board;

use super::pieces::{TILE, centred};
use super::scenery::stamp;
use crate::kit::effects::{particles, shock_ring, wave};
use crate::kit::{CELL, path, place};

const PUFF: &str = "M0-20a20 20 0 1 0 .1 0z";
const CLOD: &str = "M-8-7l14-3 5 11-13 9z";
const GLINT: &str = "M0-11l3 8 8 3-8 3-3 8-3-8-8-3 8-3z";
const SUNBEAMS: &str =
    "M0-44v-15M22-38l8-13M38-22l13-8M44 0h15M-22-38l-8-13M-38-22l-13-8M-44 0h-15";
const BIRDS: &str = "M-95-22q7-8 12 0q5-8 12 0M-135-6q5-6 9 0q4-6 9 0M72-30q5-6 9 0q4-6 9 0";

/// The glow on the horizon and the sun, which wait behind the hills until dawn.
pub fn sunrise(board: &Board) -> Vec<AnyView> {
    let glow =
        |height: i32| path("afterglow", format!("M-10 0v-{height}h{}V0z", board.width * CELL + 20));
    let sun = vec![
        path("corona", "M0-38a38 38 0 1 0 .1 0z"),
        path("sunbeams", SUNBEAMS),
        path("disc", "M0-29a29 29 0 1 0 .1 0z"),
        path("birds", BIRDS),
    ];
    vec![glow(82), glow(60), glow(40), place(sun_cell(board), "sun", sun)]
}

fn sun_cell(board: &Board) -> Cell {
    Cell::new(board.width / 2, -1)
}

fn sweep(class: &'static str, board: &Board, from: Cell) -> AnyView {
    wave(class, from, &board.cells().collect::<Vec<_>>(), &|cells| stamp(TILE, cells))
}

/// Daylight runs down the field from the sun.
pub fn dawn(board: &Board) -> Vec<AnyView> {
    let sparkle = vec![shock_ring(), particles("glints", GLINT, 12)];
    vec![sweep("daylight", board, sun_cell(board)), place(board.exit, "welcome", sparkle)]
}

/// The dark runs in from where the moon went down.
pub fn nightfall(board: &Board) -> Vec<AnyView> {
    vec![sweep("darkness", board, Cell::new(board.width - 1, -1))]
}

pub fn explosion(board: &Board, mine: Cell) -> Vec<AnyView> {
    let shapes = vec![
        particles("smoke", PUFF, 8),
        shock_ring(),
        particles("fireball", PUFF, 9),
        particles("clods", CLOD, 16),
        centred("flash", "m0-50a50 50 0 1 0 .1 0z"),
    ];
    vec![sweep("firelight", board, mine), place(mine, "explosion", shapes)]
}
