//! Autosave. Each edit goes to the browser's storage at once, and leaves it when the server has it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use turnstone_shared::api::{Draft, DraftEdit};
use wasm_bindgen_futures::spawn_local;

use super::api;
use crate::net::Failure;
use crate::storage;

const PAUSE_MILLIS: u32 = 400;
const RETRY_MILLIS: u32 = 1_500;
const POLL_MILLIS: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Saved,
    Saving,
    Offline,
    /// The draft was changed elsewhere, and the author must choose.
    Conflict,
    Refused(String),
}

/// All that is needed to carry on after a reload.
#[derive(Serialize, Deserialize)]
struct Work {
    /// The server's version that the text was edited from.
    version: u32,
    text: String,
    /// A text that was sent and not answered, which the server may or may not have.
    in_flight: Option<String>,
}

/// Outlives its page, so that leaving the editor does not stop a save.
pub struct Saver {
    pub id: String,
    pub standing: ArcRwSignal<Standing>,
    /// Of this tab alone, so that two tabs cannot overwrite each other's backup.
    key: String,
    work: RefCell<Work>,
    /// The text of the version that the work is based on, if that is known.
    stored: RefCell<Option<String>>,
    is_running: Cell<bool>,
}

impl Saver {
    /// Takes up work that an earlier visit left unsent, if there is any.
    pub fn resume(draft: &Draft) -> Rc<Self> {
        let (id, version) = (draft.level.id.clone(), draft.level.version);
        let prefix = format!("draft:{id}:");
        let leftover = storage::keys_under(&prefix).into_iter().next();
        let mut work = leftover.as_deref().and_then(storage::read).unwrap_or_else(|| Work {
            version,
            text: draft.text.clone(),
            in_flight: None,
        });
        if work.in_flight.take().as_ref() == Some(&draft.text) || work.text == draft.text {
            work.version = version;
        }
        let saver = Rc::new(Self {
            id,
            standing: ArcRwSignal::new(Standing::Saved),
            key: format!("{prefix}{}", js_sys::Math::random()),
            stored: RefCell::new((work.version == version).then(|| draft.text.clone())),
            work: RefCell::new(work),
            is_running: Cell::new(false),
        });
        leftover.iter().for_each(|key| storage::remove(key));
        saver.save(&saver.text());
        saver
    }

    pub fn text(&self) -> String {
        self.work.borrow().text.clone()
    }

    pub fn version(&self) -> u32 {
        self.work.borrow().version
    }

    pub fn save(self: &Rc<Self>, text: &str) {
        text.clone_into(&mut self.work.borrow_mut().text);
        self.back_up();
        if self.is_running.get() || self.standing.get_untracked() == Standing::Conflict {
            return;
        }
        if self.is_clean() {
            return self.standing.set(Standing::Saved);
        }
        self.is_running.set(true);
        self.standing.set(Standing::Saving);
        let saver = Rc::clone(self);
        spawn_local(async move {
            let standing = match saver.send_all().await {
                Ok(()) => Standing::Saved,
                Err(failure) if failure.status() == Some(409) => Standing::Conflict,
                Err(failure) => Standing::Refused(failure.message().to_owned()),
            };
            saver.work.borrow_mut().in_flight = None;
            saver.is_running.set(false);
            saver.standing.set(standing);
        });
    }

    async fn send_all(&self) -> Result<(), Failure> {
        while !self.is_clean() {
            TimeoutFuture::new(PAUSE_MILLIS).await;
            let edit = DraftEdit { version: self.version(), text: self.text() };
            self.work.borrow_mut().in_flight = Some(edit.text.clone());
            self.back_up();
            // The same text is sent until it is answered, since the server takes a repeat gladly.
            let level = loop {
                match api::save(&self.id, &edit).await {
                    Err(failure) if failure.is_passing() => self.standing.set(Standing::Offline),
                    answer => break answer?,
                }
                TimeoutFuture::new(RETRY_MILLIS).await;
            };
            self.base_on(level.version, edit.text);
            self.standing.set(Standing::Saving);
        }
        Ok(())
    }

    /// Ends a conflict, or catches up with another tab: the next save replaces this draft.
    pub fn rebase(self: &Rc<Self>, theirs: &Draft, text: &str) {
        self.base_on(theirs.level.version, theirs.text.clone());
        self.standing.set(Standing::Saved);
        self.save(text);
    }

    fn base_on(&self, version: u32, text: String) {
        let mut work = self.work.borrow_mut();
        (work.version, work.in_flight) = (version, None);
        drop(work);
        self.stored.replace(Some(text));
        self.back_up();
    }

    /// Waits until the server has the text, or says why it does not.
    pub async fn settle(&self) -> Result<(), String> {
        loop {
            match self.standing.get_untracked() {
                Standing::Saved => return Ok(()),
                Standing::Saving => TimeoutFuture::new(POLL_MILLIS).await,
                Standing::Offline => return Err(Failure::Unreachable.message().to_owned()),
                Standing::Conflict => return Err("First choose which version to keep.".to_owned()),
                Standing::Refused(reason) => return Err(reason),
            }
        }
    }

    /// Whether closing the tab would lose something, as when storage is full or switched off.
    pub fn is_at_risk(&self) -> bool {
        let backup = storage::read::<Work>(&self.key);
        !self.is_clean() && backup.is_none_or(|backup| backup.text != self.text())
    }

    fn is_clean(&self) -> bool {
        let work = self.work.borrow();
        work.in_flight.is_none() && self.stored.borrow().as_ref() == Some(&work.text)
    }

    fn back_up(&self) {
        if self.is_clean() {
            storage::remove(&self.key);
        } else {
            storage::write(&self.key, &*self.work.borrow());
        }
    }
}
