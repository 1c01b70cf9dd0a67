//! A drag across the board, and the edit that it comes to.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;

use crate::kit::tools::Stroke;
use crate::kit::{Area, CELL, Point};
use crate::studio::editor::document::any_draft::Edit;

/// A trace takes a cell only this near its centre, so that a diagonal misses the cells beside it.
const TRACE_REACH: f64 = 0.45 * CELL as f64;
/// A quick pointer's path is filled in at this spacing.
const SAMPLE_SPACING: f64 = 0.2 * CELL as f64;
const MOST_SAMPLES: f64 = 1_000.0;

#[derive(Clone, Copy, PartialEq)]
pub enum DragKind {
    /// With one of the game's tools, or else with the eraser.
    Draw {
        tool: Option<usize>,
        stroke: Stroke,
        is_rectangle: bool,
    },
    Select,
    Move(Area),
    /// The edges that the drag began beyond.
    Resize {
        shortest: i32,
    },
}

#[derive(Clone, PartialEq)]
pub struct Drag {
    pub kind: DragKind,
    /// The board as the drag found it.
    extent: Area,
    layer: usize,
    from: Cell,
    to: Cell,
    cells: Vec<Cell>,
}

impl Drag {
    pub fn begin(kind: DragKind, extent: Area, layer: usize, from: Cell) -> Self {
        Self { kind, extent, layer, from, to: from, cells: vec![extent.nearest(from)] }
    }

    pub fn follow(&mut self, from: Point, to: Point) {
        let samples = (from.distance(to) / SAMPLE_SPACING).ceil().clamp(1.0, MOST_SAMPLES);
        for part in (1..=samples as u32).map(|sample| f64::from(sample) / samples) {
            let between = |from: f64, to: f64| from + (to - from) * part;
            self.visit(Point { x: between(from.x, to.x), y: between(from.y, to.y) });
        }
    }

    fn visit(&mut self, point: Point) {
        self.to = point.cell();
        let cell = self.to;
        let last = self.cells[self.cells.len() - 1];
        let DragKind::Draw { stroke, .. } = self.kind else { return };
        if cell == last || !self.extent.contains(cell) {
            return;
        }
        match stroke {
            Stroke::Place => self.cells = vec![cell],
            Stroke::Paint => {
                // A wall or a pipe must have no diagonal gap.
                let is_diagonal = cell.chebyshev(last) == 1 && cell.manhattan(last) == 2;
                self.cells.extend(is_diagonal.then_some(Cell::new(cell.x, last.y)));
                self.cells.push(cell);
            }
            Stroke::Trace if point.distance(Point::centre_of(cell)) > TRACE_REACH => {}
            Stroke::Trace if self.cells.iter().nth_back(1) == Some(&cell) => _ = self.cells.pop(),
            Stroke::Trace => self.cells.push(cell),
        }
    }

    /// The rectangle to outline while the drag lasts.
    pub fn outline(&self) -> Option<Area> {
        match self.kind {
            DragKind::Draw { is_rectangle: false, .. } => None,
            DragKind::Draw { .. } | DragKind::Select => Some(self.rectangle()),
            DragKind::Move(area) => Some(area.shifted(self.shift_of(area))),
            DragKind::Resize { shortest } => Some(self.resized(shortest)),
        }
    }

    pub fn edit(&self) -> Option<Edit> {
        let layer = self.layer;
        match self.kind {
            DragKind::Draw { tool, .. } => {
                let rectangle = self.outline().map(|area| area.cells().collect());
                let cells = rectangle.unwrap_or_else(|| self.cells.clone());
                Some(match tool {
                    Some(tool) => Edit::Apply { tool, cells },
                    None => Edit::Erase { layer, cells },
                })
            }
            DragKind::Select => None,
            DragKind::Move(area) => Some(Edit::Shift { layer, area, by: self.shift_of(area) }),
            DragKind::Resize { shortest } => Some(Edit::Resize(self.resized(shortest))),
        }
    }

    fn rectangle(&self) -> Area {
        let from = self.extent.nearest(self.from);
        let reach = Area::spanning(from, from).grown(BOARD_SIDE - 1);
        Area::spanning(from, reach.nearest(self.extent.nearest(self.to)))
    }

    /// As far as the drag went, short of taking the area off the board.
    fn shift_of(&self, area: Area) -> (i32, i32) {
        let Area { w, h, .. } = self.extent;
        let corners = Area { w: w - area.w + 1, h: h - area.h + 1, ..self.extent };
        let wanted = area.shifted((self.to.x - self.from.x, self.to.y - self.from.y));
        let corner = corners.nearest(Cell::new(wanted.x, wanted.y));
        (corner.x - area.x, corner.y - area.y)
    }

    fn resized(&self, shortest: i32) -> Area {
        let stretch = |start: i32, length: i32, from: i32, to: i32| {
            let allowed = |length: i32| length.clamp(shortest, BOARD_SIDE);
            if from < start {
                let stretched = allowed(length + from - to);
                (start + length - stretched, stretched)
            } else if from >= start + length {
                (start, allowed(length + to - from))
            } else {
                (start, length)
            }
        };
        let (x, w) = stretch(self.extent.x, self.extent.w, self.from.x, self.to.x);
        let (y, h) = stretch(self.extent.y, self.extent.h, self.from.y, self.to.y);
        Area { x, y, w, h }
    }
}
