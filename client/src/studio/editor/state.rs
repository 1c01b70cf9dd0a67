//! The editor's state, and the changes that every part of the page can ask for.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::Draft;
use turnstone_shared::core::game::Seat;
use wasm_bindgen_futures::spawn_local;

use super::document::any_draft::{AnyDraft, Edit, GameTools};
use super::document::{Document, ParseState, UndoMode};
use super::drawing::toolbox::Toolbox;
use super::page::preview::OpenPreview;
use super::panel::{Panel, Tab};
use super::review::generator::Generator;
use super::review::{Review, ReviewPhase};
use super::saving::Autosave;
use super::test_game::TestGame;
use crate::kit::Stage;

#[derive(Clone, Copy)]
pub struct Editor {
    pub game: StoredValue<GameTools>,
    pub document: Document,
    pub review: Review,
    pub generator: Generator,
    pub autosave: StoredValue<Rc<Autosave>, LocalStorage>,
    pub toolbox: Toolbox,
    pub stage: Stage,
    pub panel: Panel,
    pub preview: RwSignal<Option<OpenPreview>>,
    pub shows_keys: RwSignal<bool>,
    /// The latest thing that the author was told.
    pub notice: RwSignal<Option<String>>,
    pub test_game: TestGame,
}

impl Editor {
    pub fn open(stored: &Draft, blank: Arc<dyn AnyDraft>) -> Self {
        let game = blank.game();
        let autosave = Autosave::resume(stored);
        let stage = Stage::new(blank.extent().grown(1), Seat::FIRST);
        let document = Document::open(&autosave.level, &autosave.text(), blank);
        Self {
            review: Review::follow(game.info.id, document),
            generator: Generator::new(),
            game: StoredValue::new(game),
            document,
            autosave: StoredValue::new_local(autosave),
            toolbox: Toolbox::new(),
            stage,
            panel: Panel::new(),
            preview: RwSignal::new(None),
            shows_keys: RwSignal::new(false),
            notice: RwSignal::new(None),
            test_game: TestGame::new(document),
        }
    }

    /// Whether the page is still there. Answers can arrive after the author has left.
    pub fn is_open(self) -> bool {
        !self.notice.is_disposed()
    }

    pub fn autosave(self) -> Rc<Autosave> {
        self.autosave.get_value()
    }

    pub fn notify(self, notice: impl Into<String>) {
        self.notice.try_set(Some(notice.into()));
    }

    /// Runs a task, and tells the author if it fails.
    pub fn attempt(self, task: impl Future<Output = Result<(), String>> + 'static) {
        spawn_local(async move { task.await.unwrap_or_else(|reason| self.notify(reason)) });
    }

    pub fn edit(self, edit: &Edit) {
        self.change(self.document.draft_now().edited(edit), UndoMode::Separate);
    }

    /// Sets the value at a JSON Pointer, or with `None` leaves it to its default.
    pub fn set_field(self, pointer: &str, value: Option<Value>, undo_mode: UndoMode) {
        let mut file = self.document.file.get_untracked();
        let Some((parent, key)) = pointer.rsplit_once('/') else { return };
        let Some(Value::Object(fields)) = file.pointer_mut(parent) else { return };
        match value {
            Some(value) => fields.insert(key.to_owned(), value),
            None => fields.remove(key),
        };
        if let Some(draft) = self.document.draft_now().read(&file) {
            self.change(draft, undo_mode);
        }
    }

    /// Replaces the whole level, in one step that can be undone.
    pub fn replace(self, text: &str, verb: &str) {
        self.document.set_text(text, UndoMode::Separate);
        self.stage.camera.fit();
        self.notify(format!("{verb}. Undo brings back what was here."));
    }

    /// Takes a changed draft, unless rewriting the text from it would lose part of the level.
    pub fn change(self, draft: Arc<dyn AnyDraft>, undo_mode: UndoMode) {
        let document = self.document;
        if self.admits_drawing() && draft.write().get() != document.draft_now().write().get() {
            let has_comments =
                || ["//", "/*"].iter().any(|it| document.text.read_untracked().contains(it));
            let had_comments = has_comments();
            document.set_draft(draft, undo_mode);
            if had_comments && !has_comments() {
                self.notify(
                    "The source was rewritten without its comments. Undo brings them back.",
                );
            }
        }
    }

    /// Whether the board shows all of the text, and so may be changed. If not, the author is told.
    pub fn admits_drawing(self) -> bool {
        let is_whole = self.document.parse_state.get_untracked() == ParseState::Whole;
        if !is_whole {
            self.notify("The board is locked until it can show all of the source.");
        }
        is_whole
    }

    /// Whether the draft may be played or published. If not, the author is shown why.
    pub fn admits_play(self) -> bool {
        let has_errors = self.review.phase.get_untracked() == ReviewPhase::Invalid;
        if has_errors {
            self.panel.show(Tab::Check);
            self.notify("Mend the errors first.");
        }
        !has_errors
    }
}
