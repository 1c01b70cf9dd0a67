//! The floor and the walls, dressed as their setting.
//!
//! Whatever stands or hangs in a setting is part of a pattern on the walls. The floor gets only its
//! grain and some light, so that nothing on it can be taken for a piece.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Setting, Tile};

use crate::kit::sound::{Tone, Wave};
use crate::kit::{Ambience, Area, CELL, Scenery, cells_path, path};

/// The room is seen from the south, so a wall with none in front of it shows its face below this.
const FACE_TOP: i32 = 58;

/// A part of a cell: its left, top, width and height.
type Patch = (i32, i32, i32, i32);

const FACE: Patch = (0, FACE_TOP, CELL, CELL - FACE_TOP);
const SHADOW_FROM_NORTH: Patch = (0, 0, CELL, 13);
const SHADOW_FROM_WEST: Patch = (0, 0, 11, CELL);
const PIT_FACE: Patch = (0, 0, CELL, 26);

pub fn room(scenery: Scenery, area: Area, tile_at: &dyn Fn(Cell) -> Tile) -> Vec<AnyView> {
    let is = |tile, cell| area.contains(cell) && tile_at(cell) == tile;
    let those =
        |test: &dyn Fn(Cell) -> bool| area.cells().filter(|&it| test(it)).collect::<Vec<_>>();
    let floor_beside = |step| those(&|it| is(Tile::Floor, it) && is(Tile::Wall, it.offset(step)));
    let height = |cell: Cell| match (is(Tile::Wall, cell), is(Tile::Wall, cell.offset((0, 1)))) {
        (false, _) => 0,
        (true, false) => FACE_TOP,
        (true, true) => CELL,
    };
    let floor = cells_path(those(&|it| is(Tile::Floor, it)));
    let checks = cells_path(those(&|it| is(Tile::Floor, it) && (it.x + it.y) % 2 == 0));
    let walls = cells_path(those(&|it| is(Tile::Wall, it)));
    let faces = patches(&those(&|it| height(it) == FACE_TOP), FACE);
    let under_faces = floor_beside((0, -1));
    let shadows = patches(&under_faces, SHADOW_FROM_NORTH)
        + &patches(&floor_beside((-1, 0)), SHADOW_FROM_WEST);
    let pits = those(&|it| is(Tile::Void, it) && is_enclosed(area, tile_at, it));
    let mut brinks = pits.clone();
    brinks.retain(|it| tile_at(it.offset((0, -1))) != Tile::Void);
    let footprint = footprint(area, tile_at);
    vec![
        path("room-shadow", footprint.clone()),
        path("footing", footprint),
        path("floor", floor.clone()),
        scenery.pattern("floor", floor),
        path("floor-check", checks),
        path("shadow", shadows),
        scenery.pattern("light", cells_path(under_faces)),
        path("pit", cells_path(pits)),
        path("pit-face", patches(&brinks, PIT_FACE)),
        path("wall", walls.clone()),
        scenery.pattern("top", walls),
        path("wall-face", faces.clone()),
        scenery.pattern("face", faces),
        path("coping", coping(area, &height)),
    ]
}

/// Path data that fills the floor and the walls.
pub fn footprint(area: Area, tile_at: &dyn Fn(Cell) -> Tile) -> String {
    cells_path(area.cells().filter(|&cell| tile_at(cell) != Tile::Void))
}

/// Void with ground all round is a pit. It would pass for floor, were it left the colour of the page.
fn is_enclosed(area: Area, tile_at: &dyn Fn(Cell) -> Tile, cell: Cell) -> bool {
    Cell::ORTHOGONAL.into_iter().all(|step| {
        let ray = std::iter::successors(Some(cell), |it| Some(it.offset(step)));
        ray.take_while(|&it| area.contains(it)).any(|it| tile_at(it) != Tile::Void)
    })
}

fn patches(cells: &[Cell], (left, top, width, height): Patch) -> String {
    cells.iter().fold(String::new(), |mut data, cell| {
        let (x, y) = (cell.x * CELL + left, cell.y * CELL + top);
        _ = write!(data, "M{x} {y}h{width}v{height}h-{width}z");
        data
    })
}

/// The outline of the walls' tops. `height` is how far down its cell a top goes.
fn coping(area: Area, height: &dyn Fn(Cell) -> i32) -> String {
    let mut data = String::new();
    for cell in area.cells().filter(|&cell| height(cell) > 0) {
        let (x, y) = (cell.x * CELL, cell.y * CELL);
        let own = height(cell);
        if height(cell.offset((0, -1))) == 0 {
            _ = write!(data, "M{x} {y}h{CELL}");
        }
        if own < CELL {
            _ = write!(data, "M{x} {}h{CELL}", y + own);
        }
        for (side, edge) in [(-1, x), (1, x + CELL)] {
            let beside = height(cell.offset((side, 0)));
            if beside < own {
                _ = write!(data, "M{edge} {}V{}", y + beside, y + own);
            }
        }
    }
    data
}

/// Nothing here ticks or bangs.
pub fn ambience(setting: Setting) -> Ambience {
    const FAN: &[Tone] = &[Tone::new(Wave::Triangle, 98, 104, 3000, 2)];
    const PIANO: &[Tone] = &[
        Tone::new(Wave::Sine, 294, 294, 2200, 2),
        Tone::new(Wave::Sine, 440, 440, 2200, 2).after(500),
        Tone::new(Wave::Sine, 349, 349, 3000, 2).after(1100),
    ];
    const CHORD: &[Tone] = &[
        Tone::new(Wave::Sine, 233, 233, 3000, 2),
        Tone::new(Wave::Sine, 392, 392, 3000, 2).after(700),
    ];
    const PAGE: &[Tone] = &[
        Tone::new(Wave::Noise, 1500, 4000, 260, 1),
        Tone::new(Wave::Noise, 3500, 1200, 320, 1).after(200),
    ];
    const HORN: &[Tone] =
        &[Tone::new(Wave::Triangle, 110, 108, 3200, 3), Tone::new(Wave::Sine, 165, 162, 3200, 2)];
    const GULL: &[Tone] = &[
        Tone::new(Wave::Triangle, 1700, 1150, 380, 1),
        Tone::new(Wave::Triangle, 1600, 1050, 460, 1).after(420),
    ];
    const MOAN: &[Tone] = &[Tone::new(Wave::Sine, 196, 147, 3600, 2)];
    const SAND: &[Tone] = &[Tone::new(Wave::Noise, 5000, 2500, 1800, 1)];
    let (air_hertz, air_percent, swell_seconds, calls): (_, _, _, &[&[Tone]]) = match setting {
        Setting::Vault => (140, 10, 3, &[FAN]),
        Setting::Museum => (180, 6, 17, &[PIANO, CHORD]),
        Setting::Library => (900, 2, 13, &[PAGE]),
        Setting::Harbour => (420, 6, 7, &[HORN, GULL]),
        Setting::Tomb => (260, 7, 11, &[MOAN, SAND]),
    };
    Ambience { air_hertz, air_percent, swell_seconds, calls }
}
