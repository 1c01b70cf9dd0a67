//! What was last pasted or transformed, for as long as nothing else has been done.
//!
//! Moving or transforming it again starts over from the draft beneath it. So it spoils nothing that
//! it passes over, and four rotations bring back the very text.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::editing::{Clip, Motion, Transform};

use crate::studio::editor::Editor;
use crate::studio::editor::document::any_draft::{AnyDraft, Edit};
use crate::studio::editor::document::{UndoMode, Version};

#[derive(Clone)]
pub enum Subject {
    Level,
    /// The part of the level that the motion takes up.
    Part,
    Copy(Arc<Clip>),
}

#[derive(Clone)]
pub struct Floating {
    pub subject: Subject,
    /// All that has been asked for so far. It may reach over the board's edge.
    pub motion: Motion,
    pub beneath: Arc<dyn AnyDraft>,
    has_edges: bool,
    before: Version,
    /// The draft that it was last put down as.
    shown: Arc<dyn AnyDraft>,
}

impl Floating {
    pub fn lift(editor: Editor, subject: Subject, motion: Motion) -> Self {
        Self {
            subject,
            motion,
            beneath: editor.document.draft_now(),
            has_edges: editor.game.read_value().shortest_side.is_some(),
            before: editor.document.version_now(),
            shown: editor.document.draft_now(),
        }
    }

    pub fn then(self, transform: Transform) -> Self {
        Self { motion: self.motion.then(transform), ..self }
    }

    pub fn shifted(self, by: (i32, i32)) -> Self {
        Self { motion: self.on_board().unwrap_or(self.motion).shifted(by), ..self }
    }

    /// The draft with it put down, and the motion that took it there. `None` if it does not fit.
    pub fn outcome(&self) -> Option<(Arc<dyn AnyDraft>, Motion)> {
        let motion = self.on_board()?;
        let edit = match &self.subject {
            Subject::Level => Edit::Transform(motion.transform),
            Subject::Part => Edit::Move(motion),
            Subject::Copy(clip) => Edit::Paste(Arc::clone(clip), motion),
        };
        Some((self.beneath.edited(&edit), motion))
    }

    fn on_board(&self) -> Option<Motion> {
        let is_confined = self.has_edges && !matches!(self.subject, Subject::Level);
        if is_confined { self.motion.within(self.beneath.extent()) } else { Some(self.motion) }
    }
}

impl Editor {
    pub fn floating(self) -> Option<Floating> {
        let draft = self.document.draft_now();
        self.toolbox.floating.get_value().filter(|it| Arc::ptr_eq(&it.shown, &draft))
    }

    /// Shows it on the board as one step that can be undone, and leaves it selected.
    pub fn put_down(self, floating: Floating) {
        let Some((draft, motion)) = floating.outcome().filter(|_| self.admits_drawing()) else {
            return;
        };
        let is_level = matches!(floating.subject, Subject::Level);
        let is_back = match floating.subject {
            Subject::Level => motion.transform == Transform::NONE,
            Subject::Part => motion == Motion::in_place(motion.from, Transform::NONE),
            Subject::Copy(_) => false,
        };
        if is_back {
            self.document.return_to(floating.before.clone());
        } else {
            self.change(draft, UndoMode::Separate);
        }
        self.toolbox.select((!is_level).then(|| motion.target()));
        self.toolbox
            .floating
            .set_value(Some(Floating { shown: self.document.draft_now(), ..floating }));
    }
}
