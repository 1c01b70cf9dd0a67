//! The editor's autosave. Each edit is backed up in the browser at once, and the backup is cleared
//! when the server has it.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{DraftEdit, LevelId};

use crate::failure::Failure;

/// Edits closer together than this are sent as one.
const PAUSE_MILLIS: u32 = 400;
const RETRY_MILLIS: u32 = 1_500;

/// Starts the storage key of every backup of a draft.
pub fn key_prefix(level: &LevelId) -> String {
    format!("draft:{level}:")
}

/// All that is needed to carry on after a reload, as the browser stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// The server's version that the text was edited from.
    version: u32,
    text: String,
    /// A text that was sent and not answered, which the server may or may not have.
    in_flight: Option<String>,
}

impl Backup {
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A draft as the server has it.
#[derive(Clone, Debug)]
pub struct ServerCopy {
    pub version: u32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveStatus {
    Saved,
    Saving,
    Offline,
    /// The draft was changed elsewhere, and the author must choose.
    Conflict,
    /// The server no longer has the draft, so the work can only become a new one.
    Deleted,
    /// With the server's reason.
    Refused(String),
}

#[derive(Debug)]
pub enum Event {
    Edited(String),
    /// Ends a conflict, or catches up with another tab: `text` is to replace `theirs`.
    Rebased {
        theirs: ServerCopy,
        text: String,
    },
    /// What came of the latest [`Effect::Send`]: the draft's new version, if it was taken.
    Answered(Result<u32, Failure>),
    TimerFired,
    /// The author asks again after a refusal.
    Retried,
    /// Some other request has found that the draft is gone.
    FoundDeleted,
}

/// To be carried out in order.
#[derive(Debug)]
pub enum Effect {
    Store(Backup),
    ClearStorage,
    Send(DraftEdit),
    StartTimer { millis: u32 },
}

/// What the saver is waiting for.
#[derive(Debug)]
enum Activity {
    Idle,
    Pausing,
    /// Sent, or waiting to be sent again. It is repeated unchanged until it is answered, since the
    /// server may have it already, and would take any other edit of that version for a conflict.
    Sending(DraftEdit),
}

#[derive(Debug)]
pub struct Saver {
    work: Backup,
    /// The text of the version that the work is based on, if that is known.
    base_text: Option<String>,
    activity: Activity,
    status: SaveStatus,
}

impl Saver {
    /// Takes up the backup that an earlier visit left, if there is one, and starts to save it.
    pub fn resume(server: ServerCopy, backup: Option<Backup>) -> (Self, Vec<Effect>) {
        let ServerCopy { version, text } = server;
        let mut work =
            backup.unwrap_or_else(|| Backup { version, text: text.clone(), in_flight: None });
        // The server's text came from this very work, though its answer never arrived.
        if work.in_flight.take().as_ref() == Some(&text) || work.text == text {
            work.version = version;
        }
        let base_text = (work.version == version).then_some(text);
        let mut saver =
            Self { work, base_text, activity: Activity::Idle, status: SaveStatus::Saved };
        let effects = saver.save();
        (saver, effects)
    }

    pub fn text(&self) -> &str {
        &self.work.text
    }

    /// The server's version that the text was edited from.
    pub fn version(&self) -> u32 {
        self.work.version
    }

    pub fn status(&self) -> &SaveStatus {
        &self.status
    }

    /// Whether closing the tab would lose something, given what storage really holds. Storage may
    /// be full or switched off.
    pub fn is_at_risk(&self, stored: Option<&Backup>) -> bool {
        !self.is_clean() && stored.is_none_or(|backup| backup.text != self.work.text)
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Edited(text) => {
                self.work.text = text;
                self.save()
            }
            Event::Rebased { theirs, text } => {
                self.base_on(theirs);
                self.work.text = text;
                self.status = SaveStatus::Saved;
                self.save()
            }
            Event::Answered(answer) => self.take_answer(answer),
            Event::TimerFired => self.send(),
            Event::Retried => self.save(),
            Event::FoundDeleted => self.stop(SaveStatus::Deleted),
        }
    }

    fn save(&mut self) -> Vec<Effect> {
        let mut effects = vec![self.back_up()];
        let awaits_author = matches!(self.status, SaveStatus::Conflict | SaveStatus::Deleted);
        if !matches!(self.activity, Activity::Idle) || awaits_author {
            return effects;
        }
        if self.is_clean() {
            self.status = SaveStatus::Saved;
        } else {
            self.status = SaveStatus::Saving;
            self.activity = Activity::Pausing;
            effects.push(Effect::StartTimer { millis: PAUSE_MILLIS });
        }
        effects
    }

    fn send(&mut self) -> Vec<Effect> {
        match &self.activity {
            Activity::Idle => Vec::new(),
            Activity::Sending(edit) => vec![Effect::Send(edit.clone())],
            Activity::Pausing => {
                let edit = DraftEdit { version: self.work.version, text: self.work.text.clone() };
                self.work.in_flight = Some(edit.text.clone());
                self.activity = Activity::Sending(edit.clone());
                vec![self.back_up(), Effect::Send(edit)]
            }
        }
    }

    fn take_answer(&mut self, answer: Result<u32, Failure>) -> Vec<Effect> {
        let Activity::Sending(edit) = &self.activity else { return Vec::new() };
        match answer {
            Ok(version) => {
                self.base_on(ServerCopy { version, text: edit.text.clone() });
                self.activity = Activity::Idle;
                self.save()
            }
            Err(failure) if failure.is_retryable() => {
                self.status = SaveStatus::Offline;
                vec![Effect::StartTimer { millis: RETRY_MILLIS }]
            }
            Err(failure) if failure.is_conflict() => self.stop(SaveStatus::Conflict),
            Err(failure) if failure.is_not_found() => self.stop(SaveStatus::Deleted),
            Err(failure) => self.stop(SaveStatus::Refused(failure.message().to_owned())),
        }
    }

    fn stop(&mut self, status: SaveStatus) -> Vec<Effect> {
        self.work.in_flight = None;
        self.activity = Activity::Idle;
        self.status = status;
        Vec::new()
    }

    fn base_on(&mut self, server: ServerCopy) {
        self.work.version = server.version;
        self.work.in_flight = None;
        self.base_text = Some(server.text);
    }

    fn is_clean(&self) -> bool {
        self.work.in_flight.is_none() && self.base_text.as_ref() == Some(&self.work.text)
    }

    fn back_up(&self) -> Effect {
        if self.is_clean() { Effect::ClearStorage } else { Effect::Store(self.work.clone()) }
    }
}
