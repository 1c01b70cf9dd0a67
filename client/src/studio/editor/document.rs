//! The draft being edited, and its history.
//!
//! The text is the truth, since that is what is saved and it may be anything. The sheet is what
//! could be read of it. Drawing changes the sheet and rewrites the text; typing changes the text,
//! and the worker reads it back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::level_file::{Salvage, indent};
use turnstone_shared::mirror::parse;

use super::sheet::Sheet;

const MOST_UNDOS: usize = 500;
/// Keystrokes closer together than this are undone as one.
const TYPING_PAUSE_MILLIS: f64 = 1_000.0;

thread_local! {
    /// By draft, so that a test game costs the author none of their undos.
    static SHELVED: RefCell<BTreeMap<String, (Version, History)>> = RefCell::default();
}

/// How the sheet stands to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Pending,
    Whole,
    /// The sheet lacks something that the text has, which drawing would throw away.
    Partial,
}

#[derive(Clone)]
struct Version {
    text: Arc<str>,
    sheet: Arc<dyn Sheet>,
    reading: Reading,
}

#[derive(Clone, Default)]
struct History {
    undone: Vec<Version>,
    earlier: Vec<Version>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Step,
    Keystroke,
}

#[derive(Clone, Copy)]
pub struct Document {
    present: RwSignal<Version>,
    history: RwSignal<History>,
    typed_at: StoredValue<f64>,
    pub text: Memo<Arc<str>>,
    pub reading: Memo<Reading>,
    /// The sheet as JSON.
    pub file: Memo<Value>,
}

impl Document {
    /// `blank` stands in until the text has been read.
    pub fn open(id: &str, text: &str, blank: Arc<dyn Sheet>) -> Self {
        let fresh = Version { text: text.into(), sheet: blank, reading: Reading::Pending };
        let shelved = SHELVED.with_borrow_mut(|shelved| shelved.remove(id));
        let (present, history) = shelved.unwrap_or((fresh, History::default()));
        let (present, history) = (ArcRwSignal::new(present), ArcRwSignal::new(history));
        let (id, last, past) = (id.to_owned(), present.clone(), history.clone());
        on_cleanup(move || {
            let kept = (last.get_untracked(), past.get_untracked());
            SHELVED.with_borrow_mut(|shelved| shelved.insert(id, kept));
        });
        let present = RwSignal::from(present);
        let document = Self {
            present,
            history: history.into(),
            typed_at: StoredValue::new(0.0),
            text: Memo::new(move |_| Arc::clone(&present.read().text)),
            reading: Memo::new(move |_| present.read().reading),
            file: Memo::new(move |_| parse(&present.read().sheet.write()).unwrap_or_default()),
        };
        document.set_text(text, Pace::Step);
        document
    }

    pub fn sheet(self) -> Arc<dyn Sheet> {
        Arc::clone(&self.present.read().sheet)
    }

    pub fn sheet_now(self) -> Arc<dyn Sheet> {
        untrack(|| self.sheet())
    }

    pub fn set_text(self, text: &str, pace: Pace) {
        if *self.text.get_untracked() != *text {
            let sheet = self.sheet_now();
            self.push(Version { text: text.into(), sheet, reading: Reading::Pending }, pace);
        }
    }

    /// Rewrites the text to say what this sheet says.
    pub fn set_sheet(self, sheet: Arc<dyn Sheet>, pace: Pace) {
        let text = indent(sheet.write().get()).into();
        self.push(Version { text, sheet, reading: Reading::Whole }, pace);
    }

    /// Takes what the worker read of the present text.
    pub fn take_reading(self, salvage: &Salvage) {
        if self.reading.get_untracked() == Reading::Pending {
            let sheet = self.sheet_now().read(&salvage.file);
            self.present.update(|present| {
                let is_whole = salvage.is_whole && sheet.is_some();
                present.reading = if is_whole { Reading::Whole } else { Reading::Partial };
                present.sheet = sheet.unwrap_or_else(|| Arc::clone(&present.sheet));
            });
        }
    }

    fn push(self, version: Version, pace: Pace) {
        let now = if pace == Pace::Keystroke { js_sys::Date::now() } else { 0.0 };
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
        self.history.update(|history| self.travel(&mut history.earlier, &mut history.undone));
    }

    pub fn redo(self) {
        self.history.update(|history| self.travel(&mut history.undone, &mut history.earlier));
    }

    fn travel(self, from: &mut Vec<Version>, to: &mut Vec<Version>) {
        self.typed_at.set_value(0.0);
        to.extend(from.pop().map(|version| std::mem::replace(&mut *self.present.write(), version)));
    }
}
