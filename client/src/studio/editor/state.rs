//! The editor's state, and the changes that every part of the page can ask for.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use serde_json::Value;
use turnstone_shared::api::Draft;
use turnstone_shared::game::Seat;
use wasm_bindgen_futures::spawn_local;

use super::api;
use super::document::{Document, Pace, Reading};
use super::generator::Generator;
use super::hand::Hand;
use super::panel::{Panel, Tab};
use super::review::{Phase, Review};
use super::saver::Saver;
use super::screening::Screening;
use super::sheet::{Edit, GameTools, Sheet};
use crate::kit::Surface;

#[derive(Clone, Copy)]
pub struct Editor {
    pub game: StoredValue<GameTools>,
    pub document: Document,
    pub review: Review,
    pub generator: Generator,
    pub saver: StoredValue<Rc<Saver>, LocalStorage>,
    pub hand: Hand,
    pub surface: Surface,
    pub panel: Panel,
    pub screening: RwSignal<Option<Screening>>,
    pub shows_keys: RwSignal<bool>,
    /// The latest thing that the author was told.
    pub news: RwSignal<Option<String>>,
    /// The address of a test game, once there is one to go to.
    test_game: RwSignal<Option<String>>,
}

impl Editor {
    pub fn open(draft: &Draft, blank: Arc<dyn Sheet>) -> Self {
        let (game, saver) = (blank.game(), Saver::resume(draft));
        let surface = Surface::new(blank.extent().grown(1), Seat::FIRST);
        let document = Document::open(&saver.id, &saver.text(), blank);
        let (test_game, navigate) = (RwSignal::new(None::<String>), use_navigate());
        Effect::new(move || {
            if let Some(address) = test_game.get() {
                navigate(&address, NavigateOptions::default());
            }
        });
        Self {
            review: Review::follow(game.info.id, document),
            generator: Generator::new(),
            game: StoredValue::new(game),
            document,
            saver: StoredValue::new_local(saver),
            hand: Hand::new(),
            surface,
            panel: Panel::new(),
            screening: RwSignal::new(None),
            shows_keys: RwSignal::new(false),
            news: RwSignal::new(None),
            test_game,
        }
    }

    /// Whether the page is still there. Answers can arrive after the author has left.
    pub fn is_open(self) -> bool {
        !self.news.is_disposed()
    }

    pub fn saver(self) -> Rc<Saver> {
        self.saver.get_value()
    }

    pub fn tell(self, news: impl Into<String>) {
        self.news.try_set(Some(news.into()));
    }

    /// Runs a task, and tells the author if it fails.
    pub fn attempt(self, task: impl Future<Output = Result<(), String>> + 'static) {
        spawn_local(async move { task.await.unwrap_or_else(|reason| self.tell(reason)) });
    }

    pub fn edit(self, edit: &Edit) {
        self.change(self.document.sheet_now().edited(edit), Pace::Step);
    }

    /// Sets the value at a JSON Pointer, or with `None` leaves it to its default.
    pub fn set_field(self, pointer: &str, value: Option<Value>, pace: Pace) {
        let mut file = self.document.file.get_untracked();
        let Some((parent, key)) = pointer.rsplit_once('/') else { return };
        let Some(Value::Object(fields)) = file.pointer_mut(parent) else { return };
        match value {
            Some(value) => fields.insert(key.to_owned(), value),
            None => fields.remove(key),
        };
        if let Some(sheet) = self.document.sheet_now().read(&file) {
            self.change(sheet, pace);
        }
    }

    /// Replaces the whole level, in one step that can be undone.
    pub fn replace(self, text: &str, verb: &str) {
        self.document.set_text(text, Pace::Step);
        self.surface.camera.fit();
        self.tell(format!("{verb}. Undo brings back what was here."));
    }

    /// Takes a changed sheet, unless rewriting the text from it would lose part of the level.
    pub fn change(self, sheet: Arc<dyn Sheet>, pace: Pace) {
        let document = self.document;
        if document.reading.get_untracked() != Reading::Whole {
            return self.tell("The source must be readable before the board can change it.");
        }
        if sheet.write().get() != document.sheet_now().write().get() {
            let has_comments =
                || ["//", "/*"].iter().any(|it| document.text.read_untracked().contains(it));
            let had_comments = has_comments();
            document.set_sheet(sheet, pace);
            if had_comments && !has_comments() {
                self.tell("The source was rewritten without its comments. Undo brings them back.");
            }
        }
    }

    /// Whether the draft may be played or published. If not, the author is shown why.
    pub fn admits_play(self) -> bool {
        let has_errors = self.review.phase.get_untracked() == Phase::Invalid;
        if has_errors {
            self.panel.show(Tab::Check);
            self.tell("Mend the errors first.");
        }
        !has_errors
    }

    pub fn test(self) {
        let saver = self.saver();
        if self.admits_play() {
            self.attempt(async move {
                saver.settle().await?;
                let session = api::test(&saver.id).await.map_err(api::explain)?;
                self.test_game.try_set(Some(format!("/sessions/{}", session.id)));
                Ok(())
            });
        }
    }
}
