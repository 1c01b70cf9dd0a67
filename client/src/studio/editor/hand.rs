//! The tool in the author's hand, and what pointing at the board does with it.

use leptos::prelude::*;
use turnstone_shared::cell::Cell;

use super::drag::{Drag, Purpose};
use super::panel::Tab;
use super::sheet::Edit;
use super::tools::Stroke;
use super::{Editor, pieces};
use crate::kit::{Area, Controller, Point, Pointer, Press};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Select,
    Pan,
    Eraser,
    Tool(usize),
}

#[derive(Clone, Copy)]
pub struct Hand {
    pub held: RwSignal<Held>,
    /// Whether painting and erasing fill a rectangle.
    pub fills: RwSignal<bool>,
    pub layer: RwSignal<usize>,
    pub selection: RwSignal<Option<Area>>,
    pub drag: RwSignal<Option<Drag>>,
    /// Where the drag was last seen.
    point: StoredValue<Point>,
}

impl Hand {
    pub fn new() -> Self {
        Self {
            held: RwSignal::new(Held::Tool(0)),
            fills: RwSignal::new(false),
            layer: RwSignal::new(0),
            selection: RwSignal::new(None),
            drag: RwSignal::new(None),
            point: StoredValue::default(),
        }
    }

    pub fn take(self, held: Held) {
        self.drag.set(None);
        self.selection.set(None);
        self.held.set(held);
    }
}

impl Editor {
    /// The indices of the tools of the present layer.
    pub(super) fn tools_at_hand(self) -> Vec<usize> {
        let (game, layer) = (self.game.read_value(), self.hand.layer.get());
        (0..game.tools.len()).filter(|&tool| game.tools[tool].layer == layer).collect()
    }

    pub(super) fn choose_layer(self, layer: usize) {
        self.hand.layer.set(layer);
        if let Held::Tool(_) = self.hand.held.get_untracked() {
            let first = untrack(|| self.tools_at_hand()).first().copied();
            self.hand.take(first.map_or(Held::Select, Held::Tool));
        }
    }

    /// Selects one cell, and brings it into view.
    pub(super) fn point_out(self, cell: Cell) {
        self.hand.selection.set(Some(Area::spanning(cell, cell)));
        self.surface.reveal(cell);
    }

    pub(super) fn erase(self, area: Area) {
        let layer = self.hand.layer.get_untracked();
        self.edit(&Edit::Erase { layer, cells: area.cells().collect() });
    }

    /// Moves the selection by a step, as a drag would.
    pub(super) fn nudge(self, step: (i32, i32)) {
        let Some(area) = self.hand.selection.get_untracked() else { return };
        let corner = Cell::new(area.x, area.y);
        self.begin(Purpose::Move(area), Point::centre_of(corner));
        self.release(Point::centre_of(corner), Point::centre_of(corner.offset(step)));
    }

    fn purpose_at(self, cell: Cell) -> Option<Purpose> {
        let (extent, game) = (self.document.sheet_now().extent(), self.game.read_value());
        let draw = |tool, stroke| {
            let is_rectangle = stroke == Stroke::Paint && self.hand.fills.get_untracked();
            Purpose::Draw { tool, stroke, is_rectangle }
        };
        match self.hand.held.get_untracked() {
            Held::Pan => None,
            _ if !extent.contains(cell) => {
                let shortest = game.shortest_side.filter(|_| extent.grown(1).contains(cell))?;
                Some(Purpose::Resize { shortest })
            }
            Held::Eraser => Some(draw(None, Stroke::Paint)),
            Held::Tool(tool) => Some(draw(Some(tool), game.tools[tool].stroke)),
            Held::Select => {
                let selected = self.hand.selection.get_untracked().filter(|it| it.contains(cell));
                let has_piece = !untrack(|| pieces::at(self.document, cell)).is_empty();
                let moved = selected.or(has_piece.then(|| Area::spanning(cell, cell)));
                Some(moved.map_or(Purpose::Select, Purpose::Move))
            }
        }
    }

    fn begin(self, purpose: Purpose, from: Point) {
        let (extent, layer) = (self.document.sheet_now().extent(), self.hand.layer.get_untracked());
        self.hand.point.set_value(from);
        self.hand.drag.set(Some(Drag::begin(purpose, extent, layer, from.cell())));
    }
}

impl Controller for Editor {
    fn press(&self, Press { point, cell, .. }: Press) {
        match self.purpose_at(cell) {
            Some(Purpose::Select | Purpose::Move(_)) => {
                self.point_out(cell);
                if !untrack(|| pieces::at(self.document, cell)).is_empty() {
                    self.panel.show(Tab::Properties);
                }
            }
            // A click on a handle adds one row or column.
            Some(purpose @ Purpose::Resize { .. }) => {
                let inside = self.document.sheet_now().extent().nearest(cell);
                let beyond = cell.offset((cell.x - inside.x, cell.y - inside.y));
                if super::canvas::is_handle(self.document.sheet_now().extent(), cell) {
                    self.begin(purpose, point);
                    self.release(point, Point::centre_of(beyond));
                }
            }
            Some(purpose) => {
                self.begin(purpose, point);
                self.release(point, point);
            }
            None => {}
        }
    }

    fn describe(&self, cell: Cell) -> String {
        let pieces = untrack(|| pieces::at(self.document, cell)).into_iter().map(|(name, _)| name);
        let things: Vec<_> = pieces.chain([self.document.sheet_now().ground(cell)]).collect();
        format!("{cell}: {}.", things.join(", "))
    }

    fn clear(&self, cell: Cell) {
        self.abandon();
        self.erase(Area::spanning(cell, cell));
    }

    fn previews_taps(&self) -> bool {
        false
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        self.purpose_at(from.cell()).map(|purpose| self.begin(purpose, from)).is_some()
    }

    fn drag(&self, to: Point) {
        let Some(before) = self.hand.drag.get_untracked() else { return };
        let mut drag = before.clone();
        drag.follow(self.hand.point.get_value(), to);
        self.hand.point.set_value(to);
        if drag != before {
            self.hand.drag.set(Some(drag));
        }
    }

    fn release(&self, _: Point, to: Point) {
        self.drag(to);
        let Some(drag) = self.hand.drag.write().take() else { return };
        if let Some(edit) = drag.edit() {
            self.edit(&edit);
        }
        let selects = matches!(drag.purpose, Purpose::Select | Purpose::Move(_));
        self.hand.selection.set(drag.outline().filter(|_| selects));
    }

    fn abandon(&self) {
        self.hand.drag.set(None);
    }
}
