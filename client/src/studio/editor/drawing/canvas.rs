//! The draft on the stage, with the editor's marks over it.

use std::fmt::Write;
use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;
use turnstone_shared::core::problem::Problem;

use super::toolbox::ActiveTool;
use crate::kit::{Area, CELL, path, place, stage_view};
use crate::studio::editor::Editor;
use crate::studio::editor::document::any_draft::Edit;
use crate::studio::editor::panel::Tab;
use crate::ui::live;

const HANDLE: &str = "M0-24a24 24 0 1 0 .1 0z";
const PLUS: &str = "M-11 0h22M0-11v22";
const FRAME: &str = "M-46-46h92v92h-92z";
const ERROR_BADGE: &str = "M34-52a18 18 0 1 0 .1 0z";
const WARNING_BADGE: &str = "M34-54l21 36h-42z";
const EXCLAMATION: &str = "M34-42v10m0 7v.1";
const OPENING: &str = "M0-34a34 34 0 1 0 .1 0z";

pub fn canvas(editor: Editor) -> AnyView {
    let extent = Memo::new(move |_| editor.document.draft().extent());
    let has_edges = editor.game.read_value().shortest_side.is_some();
    Effect::new(move || editor.stage.camera.set_area(extent.get().grown(has_edges.into())));
    let pending = Memo::new(move |_| {
        // A resized board has other coordinates, so until it is let go only its outline moves.
        editor.toolbox.drag.read().as_ref()?.edit().filter(|edit| !matches!(edit, Edit::Resize(_)))
    });
    let layers = vec![
        live(move || {
            let draft = editor.document.draft();
            let draft = pending.get().map(|edit| editor.outcome_of(&edit)).unwrap_or(draft);
            draft.draw(editor.toolbox.layer.get())
        }),
        live(move || path("cell-lines", lattice(extent.get()))),
        live(move || has_edges.then(|| handles(extent.get()))),
        live(move || openings(editor)),
        live(move || problems(&editor.review.warnings.read(), "flaw slight", WARNING_BADGE)),
        live(move || problems(&editor.review.errors.read(), "flaw", ERROR_BADGE)),
        live(move || hover(editor, extent.get())),
        live(move || outline(editor)),
    ];
    stage_view(editor.stage, Arc::new(editor), layers.into_any())
}

fn lattice(Area { x, y, w, h }: Area) -> String {
    let mut data = String::new();
    // Finer than this, the lines would only be a grey wash.
    if w.max(h) <= 2 * BOARD_SIDE {
        (x..=x + w).for_each(|x| _ = write!(data, "M{} {}v{}", x * CELL, y * CELL, h * CELL));
        (y..=y + h).for_each(|y| _ = write!(data, "M{} {}h{}", x * CELL, y * CELL, w * CELL));
    }
    data
}

/// One beyond the middle of each edge.
fn handle_cells(Area { x, y, w, h }: Area) -> [Cell; 4] {
    let (across, down) = (x + w / 2, y + h / 2);
    [(across, y - 1), (x + w, down), (across, y + h), (x - 1, down)].map(|(x, y)| Cell::new(x, y))
}

pub fn is_handle(extent: Area, cell: Cell) -> bool {
    handle_cells(extent).contains(&cell)
}

fn handles(extent: Area) -> Vec<AnyView> {
    let handle = |cell| place(cell, "edge-handle", vec![path("", HANDLE), path("", PLUS)]);
    handle_cells(extent).map(handle).into()
}

fn problems(problems: &[Problem], class: &'static str, badge: &'static str) -> Vec<AnyView> {
    let shapes =
        || vec![path("flaw-frame", FRAME), path("", badge), path("flaw-sign", EXCLAMATION)];
    problems.iter().filter_map(|problem| Some(place(problem.cell?, class, shapes()))).collect()
}

/// Where the first moves that win at par are made, while the panel lists them.
fn openings(editor: Editor) -> Vec<AnyView> {
    if editor.panel.tab.get() != Tab::Check {
        return Vec::new();
    }
    let draft = editor.document.draft();
    let study = editor.review.study.read();
    let firsts = study.openings.iter().flatten().filter_map(|line| line.first());
    let cells = firsts.flat_map(|actions| draft.opening(actions).1);
    cells.map(|cell| place(cell, "opening-mark", vec![path("", OPENING)])).collect()
}

fn hover(editor: Editor, extent: Area) -> Option<AnyView> {
    let cell = editor.stage.cursor().filter(|&cell| extent.contains(cell))?;
    (editor.toolbox.active.get() != ActiveTool::Pan)
        .then(|| place(cell, "hover-mark", vec![path("", FRAME)]))
}

fn outline(editor: Editor) -> Option<AnyView> {
    let Area { x, y, w, h } = match &*editor.toolbox.drag.read() {
        Some(drag) => drag.outline(),
        None => editor.toolbox.selection.get(),
    }?;
    Some(path("marquee", format!("M{} {}h{2}v{3}h-{2}z", x * CELL, y * CELL, w * CELL, h * CELL)))
}
