//! Hedges, ponds and tall grass. Each kind is a few paths, however many cells it covers.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Level, Tile};

use super::facing::Facing;
use super::pieces::group;
use crate::kit::{CELL, GameUi, path};

pub fn draw(level: &Level, facing: Facing) -> Vec<AnyView> {
    let cells_of = |tile| {
        let is_of = |&cell: &Cell| level.terrain.at(facing.turn(cell)) == tile;
        Ctf::area(level).cells().filter(is_of).collect::<Vec<_>>()
    };
    let kinds = [Tile::TallGrass, Tile::Pond, Tile::Hedge];
    kinds.into_iter().filter_map(|tile| patches(tile, &cells_of(tile))).collect()
}

/// The cells, which are in reading order, as rounded patches with a rim and a texture.
pub fn patches(tile: Tile, cells: &[Cell]) -> Option<AnyView> {
    let (class, texture) = match tile {
        Tile::Open => return None,
        Tile::Hedge => (
            "hedge",
            "m-26-16l6-8m20-4l8 5m16 11l3-9m-33 20l-9 3m27 2l5 8m-45 9l7 6m21 4l8-4m22-3l4-7",
        ),
        Tile::Pond => ("pond", "m-28-12q8-8 15 0t15 0m-4 26q8-8 15 0t15 0"),
        Tile::TallGrass => (
            "meadow",
            "m-24 0q-2-16-10-26m10 26v-34m0 34q2-16 10-26m36 18q-2-16-10-26m10 26v-32m0 32q2-14 10-24\
             m-32 68q-2-16-10-26m10 26v-34m0 34q2-16 10-26",
        ),
    };
    let mut body = String::new();
    let mut marks = String::new();
    for &cell in cells {
        let has = |step| cells.binary_search(&cell.offset(step)).is_ok();
        let x = cell.x * CELL + CELL / 2;
        let y = cell.y * CELL + CELL / 2;
        // A small square, stretched to each neighbour. The stroke rounds it out to the cell's edge.
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if has((right, 0)) && has((0, down)) && has((right, down)) {
                let width = 40 + right * CELL;
                _ = write!(body, "M{} {}h{width}v{}h-{width}z", x - 20, y - 20, 40 + down * CELL);
            }
        }
        _ = write!(marks, "M{x} {y}{texture}");
    }
    let shapes = vec![path("rim", body.clone()), path("body", body), path("texture", marks)];
    (!cells.is_empty()).then(|| group(class, shapes))
}
