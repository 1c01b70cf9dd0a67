//! The level being edited, and its history.
//!
//! The text is the truth, since that is what is saved and it may be anything. The draft is what
//! could be read of it. Drawing changes the draft and rewrites the text; typing changes the text,
//! and the worker reads it back.

pub mod any_draft;
pub mod files;
pub mod pieces;
pub mod schema;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::LevelId;
use turnstone_shared::core::json::parse;
use turnstone_shared::engine::level_file::{Salvage, indent};

use self::any_draft::AnyDraft;

const MOST_UNDOS: usize = 500;
/// Keystrokes closer together than this are undone as one.
const TYPING_PAUSE_MILLIS: f64 = 1_000.0;

thread_local! {
    /// By level, so that a test game costs the author none of their undos.
    static CLOSED_DOCUMENTS: RefCell<BTreeMap<LevelId, (Version, UndoHistory)>> = RefCell::default();
}

/// How much of the text the draft holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseState {
    Pending,
    Whole,
    /// The draft lacks something that the text has, which drawing would throw away.
    Partial,
}

#[derive(Clone)]
pub struct Version {
    text: Arc<str>,
    draft: Arc<dyn AnyDraft>,
    parse_state: ParseState,
}

#[derive(Clone, Default)]
struct UndoHistory {
    undone: Vec<Version>,
    earlier: Vec<Version>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UndoMode {
    /// The change is undone by itself.
    Separate,
    /// It is undone together with the keystrokes just before it.
    Typing,
}

#[derive(Clone, Copy)]
pub struct Document {
    present: RwSignal<Version>,
    history: RwSignal<UndoHistory>,
    typed_at: StoredValue<f64>,
    pub text: Memo<Arc<str>>,
    pub parse_state: Memo<ParseState>,
    /// The draft as JSON.
    pub file: Memo<Value>,
}

impl Document {
    /// `blank` stands in until the text has been read.
    pub fn open(id: &LevelId, text: &str, blank: Arc<dyn AnyDraft>) -> Self {
        let fresh = Version { text: text.into(), draft: blank, parse_state: ParseState::Pending };
        let closed = CLOSED_DOCUMENTS.with_borrow_mut(|closed| closed.remove(id));
        let (present, history) = closed.unwrap_or((fresh, UndoHistory::default()));
        let present = ArcRwSignal::new(present);
        let history = ArcRwSignal::new(history);
        let id = id.clone();
        let last = present.clone();
        let past = history.clone();
        on_cleanup(move || {
            let kept = (last.get_untracked(), past.get_untracked());
            CLOSED_DOCUMENTS.with_borrow_mut(|closed| closed.insert(id, kept));
        });
        let present = RwSignal::from(present);
        let document = Self {
            present,
            history: history.into(),
            typed_at: StoredValue::new(0.0),
            text: Memo::new(move |_| Arc::clone(&present.read().text)),
            parse_state: Memo::new(move |_| present.read().parse_state),
            file: Memo::new(move |_| parse(&present.read().draft.write()).unwrap_or_default()),
        };
        document.set_text(text, UndoMode::Separate);
        document
    }

    pub fn draft(self) -> Arc<dyn AnyDraft> {
        Arc::clone(&self.present.read().draft)
    }

    pub fn draft_now(self) -> Arc<dyn AnyDraft> {
        untrack(|| self.draft())
    }

    pub fn version_now(self) -> Version {
        self.present.get_untracked()
    }

    /// Goes back to an earlier version, as a new step.
    pub fn return_to(self, version: Version) {
        if self.text.get_untracked() != version.text {
            self.push(version, UndoMode::Separate);
        }
    }

    pub fn set_text(self, text: &str, undo_mode: UndoMode) {
        if *self.text.get_untracked() != *text {
            let draft = self.draft_now();
            self.push(
                Version { text: text.into(), draft, parse_state: ParseState::Pending },
                undo_mode,
            );
        }
    }

    /// Rewrites the text to say what this draft says.
    pub fn set_draft(self, draft: Arc<dyn AnyDraft>, undo_mode: UndoMode) {
        let text = indent(draft.write().get()).into();
        self.push(Version { text, draft, parse_state: ParseState::Whole }, undo_mode);
    }

    /// Takes what the worker read of the present text.
    pub fn take_parsed(self, salvage: &Salvage) {
        if self.parse_state.get_untracked() == ParseState::Pending {
            let reader = self.draft_now();
            let lossy = reader.read_if_lossy(&salvage.file);
            let is_lossy = lossy.is_some();
            let draft = lossy.or_else(|| reader.read(&salvage.file));
            self.present.update(|present| {
                let is_whole = salvage.is_whole && draft.is_some() && !is_lossy;
                present.parse_state =
                    if is_whole { ParseState::Whole } else { ParseState::Partial };
                present.draft = draft.unwrap_or_else(|| Arc::clone(&present.draft));
            });
        }
    }

    /// Makes the next keystroke an undo step of its own.
    pub fn end_typing(self) {
        self.typed_at.set_value(0.0);
    }

    fn push(self, version: Version, undo_mode: UndoMode) {
        let now = if undo_mode == UndoMode::Typing { js_sys::Date::now() } else { 0.0 };
        let goes_on = now > 0.0 && now - self.typed_at.get_value() < TYPING_PAUSE_MILLIS;
        self.typed_at.set_value(now);
        let before = std::mem::replace(&mut *self.present.write(), version);
        self.history.update(|history| {
            history.undone.clear();
            history.earlier.extend((!goes_on).then_some(before));
            history.earlier.drain(..history.earlier.len().saturating_sub(MOST_UNDOS));
        });
    }

    pub fn can_undo(self) -> bool {
        !self.history.read().earlier.is_empty()
    }

    pub fn can_redo(self) -> bool {
        !self.history.read().undone.is_empty()
    }

    pub fn undo(self) {
        self.history.update(|history| self.swap_in(&mut history.earlier, &mut history.undone));
    }

    pub fn redo(self) {
        self.history.update(|history| self.swap_in(&mut history.undone, &mut history.earlier));
    }

    fn swap_in(self, from: &mut Vec<Version>, to: &mut Vec<Version>) {
        self.end_typing();
        to.extend(from.pop().map(|version| std::mem::replace(&mut *self.present.write(), version)));
    }
}
