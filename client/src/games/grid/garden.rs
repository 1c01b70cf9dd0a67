//! The wooden tray, its lawn and its shrubs. None of it takes part in the game.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, Grid, Level};

use super::ray::stamp;
use crate::kit::{Area, CELL, GameUi, cells_path, path};

/// A larger lawn is left bare, to keep the picture small.
const MOST_PLANTED_CELLS: i32 = 400;

const TREE_SHADOW: &str = "m-18 20a23 10 0 1 0 46 0a23 10 0 1 0-46 0";
const TRUNK: &str = "m-4 6h8v16q-4 3-8 0z";
const CROWN: &str = "m-15 12a12 12 0 0 1-5-22a13 13 0 0 1 13-14a13 13 0 0 1 21 6a13 13 0 0 1 8 18a11 11 0 0 1-12 12z";
const CROWN_LIGHT: &str = "m-15-7a9 9 0 0 1 9-12a10 10 0 0 1 15 3q-4 12-24 9z";
/// These grow on a cell's lower right corner.
const TUFT: &str = "m44 54l-3-7m7 7v-10m4 10l4-7";
const FLOWERS: &str = "m43 50h.1m10-5h.1m1 10h.1";

pub fn garden(level: &Level) -> Vec<AnyView> {
    let area = Grid::area(level);
    let mut shapes = tray(area);
    if area.w.saturating_mul(area.h) <= MOST_PLANTED_CELLS {
        shapes
            .push(path("mown", cells_path(area.cells().filter(|cell| (cell.x + cell.y) % 2 == 0))));
        shapes.extend(plants(level, area));
    }
    shapes
}

pub fn tray(Area { x, y, w, h }: Area) -> Vec<AnyView> {
    let slab = |class, beyond: i32, drop: i32| {
        let left = x * CELL - beyond;
        let top = y * CELL - beyond + drop;
        let (width, height) = (w * CELL + 2 * beyond, h * CELL + 2 * beyond);
        path(class, format!("M{left} {top}h{width}v{height}h-{width}z"))
    };
    vec![
        slab("tray-shadow", 3, 11),
        slab("tray-side", 2, 7),
        slab("tray", 2, -2),
        slab("lawn-edge", -3, -2),
        slab("lawn", -4, -1),
    ]
}

/// A tree on each cell, and a tuft or flowers on some corners, that no node or edge needs.
fn plants(level: &Level, area: Area) -> Vec<AnyView> {
    let mut used_cells: Vec<_> = level.nodes.iter().map(|node| node.cell).collect();
    let mut used_corners = Vec::new();
    for edge in &level.edges {
        let mut cell = level[edge.from].cell;
        let end = level[edge.to].cell;
        while let Some(direction) = Direction::between(cell, end) {
            let next = cell.offset(direction.step());
            if next.x != cell.x && next.y != cell.y {
                used_corners.push(Cell::new(cell.x.min(next.x), cell.y.min(next.y)));
            }
            used_cells.push(next);
            cell = next;
        }
    }
    let sow = |class, shape, grows: &dyn Fn(Cell) -> bool| {
        let mut data = String::new();
        area.cells().filter(|&cell| grows(cell)).for_each(|cell| stamp(&mut data, cell, shape));
        path(class, data)
    };
    let is_clear = |cell| !used_cells.contains(&cell);
    let scatter = |cell: Cell| {
        let is_free = area.contains(cell.offset((1, 1))) && !used_corners.contains(&cell);
        is_free.then(|| (cell.x * 2 + cell.y * 3 + area.w).rem_euclid(5))
    };
    vec![
        sow("tuft", TUFT, &|cell| matches!(scatter(cell), Some(0 | 3))),
        sow("flowers", FLOWERS, &|cell| scatter(cell) == Some(1)),
        sow("tree-shadow", TREE_SHADOW, &is_clear),
        sow("trunk", TRUNK, &is_clear),
        sow("crown", CROWN, &is_clear),
        sow("crown-light", CROWN_LIGHT, &is_clear),
    ]
}
