//! Drives the saver's state machine with local storage, requests and timers.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::{ArcRwSignal, GetUntracked, Set};
use turnstone_client_logic::saver::{
    Backup, Effect, Event, SaveStatus, Saver, ServerCopy, key_prefix,
};
use turnstone_shared::api::{Draft, LevelId};
use wasm_bindgen_futures::spawn_local;

use crate::browser::storage;
use crate::net::{Failure, api};

const POLL_MILLIS: u32 = 30;

/// Its requests and timers keep it alive, so that leaving the editor does not stop a save.
pub struct Autosave {
    pub level: LevelId,
    pub status: ArcRwSignal<SaveStatus>,
    /// Whether the browser took the latest backup. Its storage may be full or switched off.
    pub is_backed_up: ArcRwSignal<bool>,
    saver: RefCell<Saver>,
    /// Of this tab alone, so that two tabs cannot overwrite each other's backup.
    key: String,
}

impl Autosave {
    /// Takes up work that an earlier visit left unsent, if there is any.
    pub fn resume(draft: &Draft) -> Rc<Self> {
        let prefix = key_prefix(&draft.level.id);
        let earlier_key = storage::keys_under(&prefix).into_iter().next();
        let backup = earlier_key.as_deref().and_then(storage::read);
        let (saver, effects) = Saver::resume(server_copy(draft), backup);
        // The old copy goes first, since storage may have no room for two.
        if let Some(key) = earlier_key {
            storage::remove(&key);
        }
        let autosave = Rc::new(Self {
            level: draft.level.id.clone(),
            status: ArcRwSignal::new(SaveStatus::Saved),
            is_backed_up: ArcRwSignal::new(true),
            saver: RefCell::new(saver),
            key: format!("{prefix}{}", js_sys::Math::random()),
        });
        autosave.carry_out(effects);
        autosave
    }

    pub fn text(&self) -> String {
        self.saver.borrow().text().to_owned()
    }

    pub fn version(&self) -> u32 {
        self.saver.borrow().version()
    }

    /// Whether closing the tab would lose something.
    pub fn is_at_risk(&self) -> bool {
        self.saver.borrow().is_at_risk(storage::read(&self.key).as_ref())
    }

    pub fn save(self: &Rc<Self>, text: &str) {
        self.handle(Event::Edited(text.to_owned()));
    }

    /// Ends a conflict, or catches up with another tab: `text` is to replace `theirs`.
    pub fn rebase(self: &Rc<Self>, theirs: &Draft, text: &str) {
        self.handle(Event::Rebased { theirs: server_copy(theirs), text: text.to_owned() });
    }

    pub fn retry(self: &Rc<Self>) {
        self.handle(Event::Retried);
    }

    /// The draft as the server has it now. `None` if it has been deleted, as the status then says.
    pub async fn fetch(self: Rc<Self>) -> Result<Option<Draft>, Failure> {
        match api::draft(&self.level).await {
            Err(failure) if failure.is_not_found() => {
                self.handle(Event::FoundDeleted);
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    /// The status, once no save is under way.
    pub async fn settled(&self) -> SaveStatus {
        while self.status.get_untracked() == SaveStatus::Saving {
            TimeoutFuture::new(POLL_MILLIS).await;
        }
        self.status.get_untracked()
    }

    /// Waits until the server has the text, or says why it does not.
    pub async fn until_saved(&self) -> Result<(), String> {
        match self.settled().await {
            SaveStatus::Saved => Ok(()),
            SaveStatus::Saving | SaveStatus::Offline => Err(Failure::Unreachable.into()),
            SaveStatus::Conflict => Err("First choose which version to keep.".to_owned()),
            SaveStatus::Deleted => Err("First save this level as a new draft.".to_owned()),
            SaveStatus::Refused(reason) => Err(reason),
        }
    }

    fn back_up(&self, backup: &Backup) {
        let is_backed_up = storage::try_write(&self.key, backup).is_ok();
        if self.is_backed_up.get_untracked() != is_backed_up {
            self.is_backed_up.set(is_backed_up);
        }
    }

    fn handle(self: &Rc<Self>, event: Event) {
        let effects = self.saver.borrow_mut().handle(event);
        self.carry_out(effects);
    }

    fn carry_out(self: &Rc<Self>, effects: Vec<Effect>) {
        for effect in effects {
            let autosave = Rc::clone(self);
            match effect {
                Effect::Store(backup) => self.back_up(&backup),
                Effect::ClearStorage => storage::remove(&self.key),
                Effect::StartTimer { millis } => spawn_local(async move {
                    TimeoutFuture::new(millis).await;
                    autosave.handle(Event::TimerFired);
                }),
                Effect::Send(edit) => spawn_local(async move {
                    let saved = api::save_draft(&autosave.level, &edit).await;
                    autosave.handle(Event::Answered(saved.map(|level| level.version)));
                }),
            }
        }
        let status = self.saver.borrow().status().clone();
        if self.status.get_untracked() != status {
            self.status.set(status);
        }
    }
}

/// The text of work on a level that an earlier visit left unsent.
pub fn unsent_text(level: &LevelId) -> Option<String> {
    let keys = storage::keys_under(&key_prefix(level));
    let backup: Backup = keys.iter().find_map(|key| storage::read(key))?;
    Some(backup.text().to_owned())
}

/// Removes the backup that holds this text, once another draft does.
pub fn forget_unsent(level: &LevelId, text: &str) {
    for key in storage::keys_under(&key_prefix(level)) {
        if storage::read::<Backup>(&key).is_some_and(|backup| backup.text() == text) {
            storage::remove(&key);
        }
    }
}

fn server_copy(draft: &Draft) -> ServerCopy {
    ServerCopy { version: draft.level.version, text: draft.text.clone() }
}
