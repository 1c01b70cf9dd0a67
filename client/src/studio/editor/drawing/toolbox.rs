//! The author's active tool, and what pointing at the board does with it.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

use super::drag::{Drag, DragKind};
use crate::kit::tools::Stroke;
use crate::kit::{Area, Controller, Point, Pointer, Press};
use crate::studio::editor::Editor;
use crate::studio::editor::arranging::floating::Floating;
use crate::studio::editor::document::any_draft::{AnyDraft, Edit};
use crate::studio::editor::document::pieces;
use crate::studio::editor::panel::Tab;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ActiveTool {
    Select,
    Pan,
    Eraser,
    Tool(usize),
}

#[derive(Clone, Copy)]
pub struct Toolbox {
    pub active: RwSignal<ActiveTool>,
    /// Whether painting and erasing fill a rectangle.
    pub fills: RwSignal<bool>,
    pub layer: RwSignal<usize>,
    /// It is set by [`Toolbox::select`].
    pub selection: RwSignal<Option<Area>>,
    pub floating: StoredValue<Option<Floating>>,
    pub drag: RwSignal<Option<Drag>>,
    /// Where the drag was last seen.
    point: StoredValue<Point>,
}

impl Toolbox {
    pub fn new() -> Self {
        Self {
            active: RwSignal::new(ActiveTool::Tool(0)),
            fills: RwSignal::new(false),
            layer: RwSignal::new(0),
            selection: RwSignal::new(None),
            floating: StoredValue::new(None),
            drag: RwSignal::new(None),
            point: StoredValue::default(),
        }
    }

    pub fn activate(self, active: ActiveTool) {
        self.drag.set(None);
        self.select(None);
        self.active.set(active);
    }

    /// Whatever was floating stays where it is.
    pub fn select(self, area: Option<Area>) {
        self.floating.set_value(None);
        self.selection.set(area);
    }
}

impl Editor {
    /// The indices of the tools of the present layer.
    pub fn layer_tools(self) -> Vec<usize> {
        let game = self.game.read_value();
        let layer = self.toolbox.layer.get();
        (0..game.tools.len()).filter(|&tool| game.tools[tool].layer == layer).collect()
    }

    pub fn choose_layer(self, layer: usize) {
        self.toolbox.layer.set(layer);
        if let ActiveTool::Tool(_) = self.toolbox.active.get_untracked() {
            let first = untrack(|| self.layer_tools()).first().copied();
            self.toolbox.activate(first.map_or(ActiveTool::Select, ActiveTool::Tool));
        }
    }

    /// Selects one cell, and brings it into view.
    pub fn select_cell(self, cell: Cell) {
        self.toolbox.select(Some(Area::spanning(cell, cell)));
        self.stage.reveal(cell);
    }

    pub fn erase(self, area: Area) {
        let layer = self.toolbox.layer.get_untracked();
        self.edit(&Edit::Erase { layer, cells: area.cells().collect() });
    }

    /// Moves the selection by a step, as a drag would.
    pub fn nudge(self, step: (i32, i32)) {
        let Some(area) = self.toolbox.selection.get_untracked() else { return };
        let corner = Cell::new(area.x, area.y);
        self.begin(DragKind::Move(area), Point::centre_of(corner));
        self.release(Point::centre_of(corner), Point::centre_of(corner.offset(step)));
    }

    /// The draft as it would be if a drag ended in this edit.
    pub fn outcome_of(self, edit: &Edit) -> Arc<dyn AnyDraft> {
        let moved = self.floating_after(edit).and_then(|floating| floating.outcome());
        moved.map_or_else(|| self.document.draft_now().edited(edit), |(draft, _)| draft)
    }

    /// What is floating, moved, if that is what the edit drags.
    fn floating_after(self, edit: &Edit) -> Option<Floating> {
        let &Edit::Shift { area, by, .. } = edit else { return None };
        let is_selection = self.toolbox.selection.get_untracked() == Some(area);
        self.floating().filter(|_| is_selection).map(|floating| floating.shifted(by))
    }

    fn drag_kind_at(self, cell: Cell) -> Option<DragKind> {
        let extent = self.document.draft_now().extent();
        let game = self.game.read_value();
        let draw = |tool, stroke| {
            let is_rectangle = stroke == Stroke::Paint && self.toolbox.fills.get_untracked();
            DragKind::Draw { tool, stroke, is_rectangle }
        };
        match self.toolbox.active.get_untracked() {
            ActiveTool::Pan => None,
            _ if !extent.contains(cell) => {
                let shortest = game.shortest_side.filter(|_| extent.grown(1).contains(cell))?;
                Some(DragKind::Resize { shortest })
            }
            ActiveTool::Eraser => Some(draw(None, Stroke::Paint)),
            ActiveTool::Tool(tool) => Some(draw(Some(tool), game.tools[tool].stroke)),
            ActiveTool::Select => {
                let selected =
                    self.toolbox.selection.get_untracked().filter(|it| it.contains(cell));
                let has_piece = !untrack(|| pieces::at(self.document, cell)).is_empty();
                let moved = selected.or(has_piece.then(|| Area::spanning(cell, cell)));
                Some(moved.map_or(DragKind::Select, DragKind::Move))
            }
        }
    }

    fn begin(self, kind: DragKind, from: Point) {
        let extent = self.document.draft_now().extent();
        let layer = self.toolbox.layer.get_untracked();
        self.toolbox.point.set_value(from);
        self.toolbox.drag.set(Some(Drag::begin(kind, extent, layer, from.cell())));
    }
}

impl Controller for Editor {
    fn press(&self, Press { point, cell, .. }: Press) {
        match self.drag_kind_at(cell) {
            Some(DragKind::Select | DragKind::Move(_)) => {
                self.select_cell(cell);
                if !untrack(|| pieces::at(self.document, cell)).is_empty() {
                    self.panel.show(Tab::Properties);
                }
            }
            // A click on a handle adds one row or column.
            Some(kind @ DragKind::Resize { .. }) => {
                let inside = self.document.draft_now().extent().nearest(cell);
                let beyond = cell.offset((cell.x - inside.x, cell.y - inside.y));
                if super::canvas::is_handle(self.document.draft_now().extent(), cell) {
                    self.begin(kind, point);
                    self.release(point, Point::centre_of(beyond));
                }
            }
            Some(kind) => {
                self.begin(kind, point);
                self.release(point, point);
            }
            None => {}
        }
    }

    fn describe(&self, cell: Cell) -> String {
        let pieces = untrack(|| pieces::at(self.document, cell)).into_iter().map(|(name, _)| name);
        let things: Vec<_> = pieces.chain([self.document.draft_now().ground(cell)]).collect();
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
        self.drag_kind_at(from.cell()).map(|kind| self.begin(kind, from)).is_some()
    }

    fn drag(&self, to: Point) {
        let Some(before) = self.toolbox.drag.get_untracked() else { return };
        let mut drag = before.clone();
        drag.follow(self.toolbox.point.get_value(), to);
        self.toolbox.point.set_value(to);
        if drag != before {
            self.toolbox.drag.set(Some(drag));
        }
    }

    fn release(&self, _: Point, to: Point) {
        self.drag(to);
        let Some(drag) = self.toolbox.drag.write().take() else { return };
        if let Some(edit) = drag.edit() {
            if let Some(floating) = self.floating_after(&edit) {
                return self.put_down(floating);
            }
            self.edit(&edit);
        }
        let selects = matches!(drag.kind, DragKind::Select | DragKind::Move(_));
        self.toolbox.select(drag.outline().filter(|_| selects));
    }

    fn abandon(&self) {
        self.toolbox.drag.set(None);
    }
}
