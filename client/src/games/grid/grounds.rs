//! The ground that the paths cross, and what grows and stands on it. None of it takes part in the game.

use std::collections::BTreeSet;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, Grid, Level, Setting};

use super::ray::stamp;
use crate::kit::sound::{Tone, Wave};
use crate::kit::{Ambience, Area, CELL, GameUi, Scenery, cells_path, path, place};

/// Larger grounds are left bare, to keep the picture small.
const MOST_PLANTED_CELLS: i32 = 400;
/// How far the base reaches beyond the cells. The camera leaves 25.
const BRIM: i32 = 16;
/// The square around a cell's lower right corner, from the cell's centre.
const CORNER: &str = "m20 20h60v60h-60z";

pub fn grounds(level: &Level) -> Vec<AnyView> {
    let scenery = Scenery::of(level.setting);
    let area = Grid::area(level);
    let mut shapes = base(scenery, area);
    if is_planted(area) {
        shapes.extend(props(scenery, level, area));
    }
    shapes
}

/// A slab of the setting, with a border on three sides and its cross-section in front.
pub fn base(scenery: Scenery, area: Area) -> Vec<AnyView> {
    let (left, top) = (area.x * CELL, area.y * CELL);
    let (right, bottom) = (left + area.w * CELL, top + area.h * CELL);
    let upright = |from: i32, to: i32| format!("M{from} {top}H{to}V{}H{from}z", bottom - 6);
    let across = |from: i32, to: i32| format!("M{} {from}H{}V{to}H{0}z", left - BRIM, right + BRIM);
    let ground = across(top - 10, bottom - 6);
    let front = across(bottom - 6, bottom + 20);
    let mut shapes = vec![
        path("base-shadow", across(top, bottom + 21)),
        path("base-front", front.clone()),
        path("ground", ground.clone()),
    ];
    if is_planted(area) {
        let verges = upright(left - 20, left + 20) + &upright(right - 20, right + 20);
        shapes.extend([
            scenery.pattern("ground", ground),
            scenery.pattern("back", across(top - 25, top + 28)),
            scenery.pattern("verge", verges),
            scenery.pattern("front", front),
        ]);
        // A post is drawn around the upper left corner of its cell.
        for (x, y) in [(0, 0), (area.w, 0), (0, area.h), (area.w, area.h)] {
            let cell = Cell::new(area.x + x, area.y + y);
            shapes.push(place(cell, "corner-post", vec![scenery.shape("post", Vec::new)]));
        }
    }
    shapes
}

fn is_planted(area: Area) -> bool {
    area.w.saturating_mul(area.h) <= MOST_PLANTED_CELLS
}

/// Something large on each cell, and something small on each corner, that no node or edge needs.
fn props(scenery: Scenery, level: &Level, area: Area) -> [AnyView; 2] {
    let mut used_cells: BTreeSet<_> = level.nodes.iter().map(|node| node.cell).collect();
    let mut used_corners = BTreeSet::new();
    for edge in &level.edges {
        let mut cell = level[edge.from].cell;
        let end = level[edge.to].cell;
        while let Some(direction) = Direction::between(cell, end) {
            let next = cell.offset(direction.step());
            if next.x != cell.x && next.y != cell.y {
                used_corners.insert(Cell::new(cell.x.min(next.x), cell.y.min(next.y)));
            }
            used_cells.insert(next);
            cell = next;
        }
    }
    let is_free = |cell: &Cell| area.contains(cell.offset((1, 1))) && !used_corners.contains(cell);
    let mut corners = String::new();
    area.cells().filter(is_free).for_each(|cell| stamp(&mut corners, cell, CORNER));
    let cells = cells_path(area.cells().filter(|cell| !used_cells.contains(cell)));
    [scenery.pattern("sprigs", corners), scenery.pattern("props", cells)]
}

pub fn ambience(setting: Setting) -> Ambience {
    const FINCH: &[Tone] = &[
        Tone::new(Wave::Sine, 2600, 3400, 90, 1),
        Tone::new(Wave::Sine, 2700, 3500, 90, 1).after(130),
        Tone::new(Wave::Sine, 3600, 2400, 200, 1).after(290),
    ];
    const DOVE: &[Tone] = &[
        Tone::new(Wave::Sine, 520, 480, 400, 2),
        Tone::new(Wave::Sine, 440, 410, 700, 2).after(420),
    ];
    const FROG: &[Tone] = &[
        Tone::new(Wave::Triangle, 170, 240, 130, 3),
        Tone::new(Wave::Triangle, 160, 250, 170, 3).after(190),
    ];
    const DRIP: &[Tone] = &[Tone::new(Wave::Sine, 700, 1500, 110, 2)];
    const ICICLES: &[Tone] = &[
        Tone::new(Wave::Sine, 2093, 2093, 1400, 1),
        Tone::new(Wave::Sine, 2637, 2637, 1600, 1).after(260),
    ];
    const HAWK: &[Tone] = &[Tone::new(Wave::Triangle, 2300, 1400, 1100, 1)];
    const BELL: &[Tone] =
        &[Tone::new(Wave::Sine, 196, 196, 4000, 3), Tone::new(Wave::Sine, 466, 466, 2600, 1)];
    let (air_hertz, air_percent, swell_seconds, calls): (_, _, _, &[&[Tone]]) = match setting {
        Setting::Garden => (700, 2, 9, &[FINCH, DOVE]),
        Setting::Marsh => (300, 4, 5, &[FROG, DRIP]),
        Setting::Snowfield => (520, 5, 8, &[ICICLES]),
        Setting::Desert => (1100, 2, 14, &[HAWK]),
        Setting::Castle => (220, 6, 12, &[BELL, DOVE]),
    };
    Ambience { air_hertz, air_percent, swell_seconds, calls }
}
