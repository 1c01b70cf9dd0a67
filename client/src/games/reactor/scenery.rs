//! The hall: its floor, its walls and their lamps. None of it may look like a pipe or a prop.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::Layer;

use super::pieces::{label, stamp};
use crate::kit::{Area, CELL, Orientation, cells_path, path, place};

// Each of these starts from a cell's middle.
const PLATE: &str = "m-48-48h96v96h-96z";
const STUDS: &str = "m-42-42h4v4h-4zm80 0h4v4h-4zm0 80h4v4h-4zm-80 0h4v4h-4z";
const TREAD: &str = "m-30-22l10-10m15 0l10 10m15 0l10-10m0 37l-10-10m-15 0l-10 10m-15 0l-10-10m0 37l10-10m15 0l10 10m15 0l10-10";
const ROOF_PANEL: &str = "m-50-50h100v100h-100z";
const VENT: &str = "m-18-22h36m-36 10h36m-36 10h36";
const FACE: &str = "m-50-50v-32h100v32z";
const RIBS: &str = "m-37-53v-25m25 0v25m25 0v-25m25 0v25";
const FACE_SHADOW: &str = "m-50-50h100v13h-100z";
const SIDE_SHADOW: &str = "m-50-50h8v100h-8z";
const WALL_LAMP: &str = "m-11-67h22";
const LAMP_BEAM: &str = "m-14-50h28l30 74q-44 22-88 0z";

/// A plant's walls and floor, in the cells of the screen.
pub struct Hall<'a> {
    area: Area,
    floor: &'a Layer,
    orientation: Orientation,
}

impl<'a> Hall<'a> {
    pub fn new(area: Area, floor: &'a Layer, orientation: Orientation) -> Self {
        Self { area: orientation.area(area), floor, orientation }
    }

    /// In reading order.
    pub fn floor(&self) -> Vec<Cell> {
        self.area.cells().filter(|&cell| self.is_floor(cell)).collect()
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.contains(self.orientation.cell_on_plane(cell))
    }

    fn has_wall_behind(&self, cell: Cell) -> bool {
        cell.y > self.area.y && !self.is_floor(cell.offset((0, -1)))
    }

    fn has_lamp(&self, cell: Cell) -> bool {
        self.has_wall_behind(cell) && (cell.x - self.area.x) % 2 == 1
    }

    /// The light that the lamps over these floor cells throw.
    pub fn beams(&self, cells: Vec<Cell>) -> String {
        stamp(LAMP_BEAM, cells.into_iter().filter(|&cell| self.has_lamp(cell)))
    }

    pub fn shapes(&self) -> AnyView {
        let Area { x, y, w, h } = self.area;
        let outline = format!("M{} {}h{}v{}h-{2}z", x * CELL, y * CELL, w * CELL, h * CELL);
        let floor = self.floor();
        let walls = || self.area.cells().filter(|&cell| !self.is_floor(cell));
        let on_floor = |class, shape, is_there: &dyn Fn(Cell) -> bool| {
            path(class, stamp(shape, floor.iter().copied().filter(|&cell| is_there(cell))))
        };
        let shapes = vec![
            path("footing", outline.clone()),
            path("wall", outline),
            path("roof-panels", stamp(ROOF_PANEL, walls())),
            path("vents", stamp(VENT, walls().filter(|&cell| is_picked(cell, 7)))),
            on_floor("kerb", FACE, &|cell| self.has_wall_behind(cell)),
            path("kerb", cells_path(floor.iter().copied())),
            path("floor", cells_path(floor.iter().copied())),
            on_floor("plates", PLATE, &|_| true),
            on_floor("studs", STUDS, &|_| true),
            on_floor("tread", TREAD, &|cell| is_picked(cell, 5)),
            on_floor("wall-face", FACE, &|cell| self.has_wall_behind(cell)),
            on_floor("ribs", RIBS, &|cell| self.has_wall_behind(cell)),
            on_floor("shadow", FACE_SHADOW, &|cell| self.has_wall_behind(cell)),
            on_floor("shadow", SIDE_SHADOW, &|cell| !self.is_floor(cell.offset((-1, 0)))),
            on_floor("wall-lamps halo", WALL_LAMP, &|cell| self.has_lamp(cell)),
            on_floor("wall-lamps", WALL_LAMP, &|cell| self.has_lamp(cell)),
            self.compass(),
        ];
        shapes.into_any()
    }

    /// A briefing may speak of north or west, so a board that lies sideways says where they are.
    fn compass(&self) -> AnyView {
        let corner = Cell::new(self.area.x + self.area.w - 1, self.area.y);
        let is_shown = self.orientation == Orientation::Sideways && !self.is_floor(corner);
        let shapes = || vec![label("", (-16, 0), "N".to_owned()), path("", "M6-13l24 13-24 13z")];
        is_shown.then(|| place(corner, "compass", shapes())).into_any()
    }
}

/// Picks about one cell in so many, always the same ones and in no visible pattern.
fn is_picked(cell: Cell, one_in: i32) -> bool {
    (cell.x * cell.x * 3 + cell.x * cell.y + cell.y * 11).rem_euclid(one_in) == 1
}
