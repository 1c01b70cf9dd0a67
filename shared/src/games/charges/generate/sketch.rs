//! A Silent Charges level in the making.

use std::collections::{BTreeMap, BTreeSet};

use crate::core::cell::Cell;
use crate::core::limits::BOARD_SIDE;
use crate::engine::generate::{Size, Symmetry, is_connected};
use crate::games::charges::draft::{Bombs, Guard};
use crate::games::charges::{Bounds, Draft, GuardKind};

#[derive(Clone, PartialEq)]
pub struct ChargesSketch {
    /// Of the inside. An outer wall is added around the floor.
    pub(super) size: Size,
    pub(super) symmetry: Symmetry,
    pub(super) floor: BTreeSet<Cell>,
    pub(super) things: BTreeMap<Cell, SketchPiece>,
    pub(super) bombs: Bombs,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SketchPiece {
    Target,
    Guard(GuardKind),
    Crate,
    /// Every plate opens every door.
    Door,
    Plate,
}

impl ChargesSketch {
    pub(super) fn twin(&self, cell: Cell) -> Cell {
        self.symmetry.twin(self.size, cell)
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.floor.contains(&cell) && !self.things.contains_key(&cell)
    }

    pub(super) fn has(&self, thing: SketchPiece) -> bool {
        self.things.values().any(|&other| other == thing)
    }

    /// Whether a cell has walls on two opposite sides, and floor on the other two.
    pub(super) fn is_doorway(&self, cell: Cell) -> bool {
        let [north, east, south, west] = cell.neighbours().map(|next| self.floor.contains(&next));
        north == south && east == west && north != east
    }

    /// Whether the floor is in one piece, with everything on it and every door in a doorway.
    pub(super) fn is_sound(&self) -> bool {
        self.things.keys().all(|cell| self.floor.contains(cell))
            && self
                .things
                .iter()
                .all(|(&cell, &it)| it != SketchPiece::Door || self.is_doorway(cell))
            && is_connected(self.floor.iter().copied(), Cell::neighbours)
    }

    /// Where a cell of the sketch lies on the game's grid.
    pub(super) fn on_grid(&self, cell: Cell) -> Cell {
        let last = self.size.last();
        cell.offset(((BOARD_SIDE - 1 - last.x) / 2, (BOARD_SIDE - 1 - last.y) / 2))
    }

    pub(super) fn to_draft(&self) -> Draft {
        let walled = |along: fn(&Cell) -> i32| {
            let places = || self.floor.iter().map(along);
            places().min().unwrap_or(0) - 1..places().max().unwrap_or(0) + 2
        };
        let columns = walled(|cell| cell.x);
        let rows = walled(|cell| cell.y);
        let Cell { x, y } = self.on_grid(Cell::new(columns.start, rows.start));
        let bounds = Bounds { x, y, w: columns.end - columns.start, h: rows.end - rows.start };
        let row = |y| columns.clone().map(|x| self.letter(Cell::new(x, y))).collect();
        let unusual_guard = |(&cell, &thing): (&Cell, &SketchPiece)| match thing {
            SketchPiece::Guard(kind) if kind != GuardKind::Normal => {
                Some(Guard { kind, ..Guard::at(self.on_grid(cell)) })
            }
            _ => None,
        };
        Draft {
            bounds: Some(bounds),
            tiles: rows.map(row).collect(),
            bombs: self.bombs,
            guards: self.things.iter().filter_map(unusual_guard).collect(),
            ..Draft::default()
        }
    }

    /// Walls are one tile thick, with void beyond.
    fn letter(&self, cell: Cell) -> char {
        let mut around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| cell.offset((dx, dy))));
        match self.things.get(&cell) {
            Some(SketchPiece::Target) => 'T',
            Some(SketchPiece::Guard(_)) => 'G',
            Some(SketchPiece::Crate) => 'C',
            Some(SketchPiece::Door) => 'D',
            Some(SketchPiece::Plate) => 'P',
            None if self.floor.contains(&cell) => '.',
            None if around.any(|near| self.floor.contains(&near)) => '#',
            None => '_',
        }
    }
}
