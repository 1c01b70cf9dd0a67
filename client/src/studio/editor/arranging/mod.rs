//! Copying, pasting, rotating and mirroring, which act on every layer.

pub mod bar;
pub mod clipboard;
pub mod floating;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::editing::{Clip, Motion, Transform};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;

use self::floating::{Floating, Subject};
use super::Editor;
use super::document::any_draft::Edit;
use super::drawing::toolbox::ActiveTool;
use crate::kit::Area;

impl Editor {
    pub fn select_all(self) {
        let Area { x, y, w, h } = self.document.draft_now().extent();
        self.toolbox.activate(ActiveTool::Select);
        self.toolbox.select(Some(Area { x, y, w: w.min(BOARD_SIDE), h: h.min(BOARD_SIDE) }));
    }

    /// The selection, less whatever an undo has left off the board.
    fn selected(self) -> Option<Area> {
        self.toolbox.selection.get_untracked()?.overlap(self.document.draft_now().extent())
    }

    /// A copy of the selection. Without one, the author is shown how to make it.
    fn clip(self) -> Option<Clip> {
        let clip = self.selected().map(|area| self.document.draft_now().copy(area));
        if clip.is_none() {
            self.toolbox.activate(ActiveTool::Select);
            self.notify("First drag a box around what you want.");
        }
        clip
    }

    /// Pastes a copy beside the selection, and leaves the clipboard alone.
    pub fn duplicate(self) {
        let Some(clip) = self.clip() else { return };
        let area = clip.area();
        let board = self.document.draft_now().extent();
        let has_edges = self.game.read_value().shortest_side.is_some();
        let beside =
            [(area.w, 0), (0, area.h), (-area.w, 0), (0, -area.h)].map(|by| area.shifted(by));
        let fitting = beside.into_iter().find(|&it| !has_edges || it.union(board) == board);
        self.paste_at(clip, fitting.unwrap_or(area.shifted((1, 1))).corner());
    }

    /// Pastes at the cursor, or else on the selection, or else where the copy was made.
    fn paste(self, clip: Clip) {
        let board = self.document.draft_now().extent();
        let selected = self.selected();
        let is_elsewhere =
            |&cell: &Cell| board.contains(cell) && !selected.is_some_and(|it| it.contains(cell));
        let corner = self.stage.cursor_now().filter(is_elsewhere).or(selected.map(Area::corner));
        let corner = corner.unwrap_or(board.nearest(clip.area().corner()));
        self.paste_at(clip, corner);
    }

    fn paste_at(self, clip: Clip, corner: Cell) {
        let draft = self.document.draft_now();
        if let Err(error) = draft.accepts(&clip) {
            return self.notify(error.to_string());
        }
        if !self.admits_drawing() {
            return;
        }
        let from = clip.area();
        let board = draft.extent();
        let room = Area { w: board.w.max(from.w), h: board.h.max(from.h), ..board };
        let grows = room != board && self.game.read_value().shortest_side.is_some();
        let clip = Arc::new(clip);
        let motion = Motion { from, transform: Transform::NONE, corner };
        let mut floating = Floating::lift(self, Subject::Copy(Arc::clone(&clip)), motion);
        if grows {
            floating.beneath = draft.edited(&Edit::Resize(room));
        }
        let Some((pasted, motion)) = floating.outcome() else { return };
        let left_out = pasted.left_out(&clip, motion);
        let mut notice = String::from(if grows {
            "Pasted, and the board grew to hold it."
        } else {
            "Pasted. Drag it into place."
        });
        if !left_out.is_empty() {
            notice += &format!(" This level can take no other {}.", left_out.join(" or "));
        }
        self.notify(notice);
        self.toolbox.activate(ActiveTool::Select);
        self.put_down(floating);
        self.stage.reveal(motion.corner);
    }

    /// Transforms the selection, or without one the level.
    pub fn transform(self, transform: Transform) {
        if !self.admits_drawing() {
            return;
        }
        let board = self.document.draft_now().extent();
        let floating = self.floating().unwrap_or_else(|| {
            let part = self.selected().filter(|&area| area != board);
            let subject = if part.is_some() { Subject::Part } else { Subject::Level };
            Floating::lift(self, subject, Motion::in_place(part.unwrap_or(board), Transform::NONE))
        });
        if matches!(floating.subject, Subject::Level) {
            return self.transform_level(floating, transform);
        }
        let turned = floating.then(transform);
        if turned.outcome().is_none() {
            return self
                .notify("On its side the selection would not fit. Enlarge the board first.");
        }
        self.stage.announce(format!("{} the selection.", verb(transform)));
        self.put_down(turned);
    }

    fn transform_level(self, floating: Floating, asked: Transform) {
        let transform = (self.game.read_value().board_transform)(asked);
        let turned = floating.then(transform);
        let present = self.document.draft_now().write();
        let is_symmetric =
            turned.outcome().is_some_and(|(it, _)| it.write().get() == present.get());
        let so_far = turned.motion.transform;
        let done = if transform == asked {
            format!("{} the level.", verb(asked))
        } else {
            "This board cannot lie on its side, so it turned half way round.".to_owned()
        };
        let remark = match so_far {
            _ if is_symmetric => Some("It is the same that way round."),
            Transform::NONE => Some("It is back as it was."),
            _ => turned.beneath.asymmetry(so_far),
        };
        self.notify(remark.map_or(done.clone(), |remark| format!("{done} {remark}")));
        self.put_down(turned);
        self.stage.camera.fit();
    }
}

fn verb(transform: Transform) -> &'static str {
    match transform {
        Transform::LEFT_RIGHT => "Mirrored",
        Transform::TOP_BOTTOM => "Flipped",
        _ => "Rotated",
    }
}
