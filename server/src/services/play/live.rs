//! A session in memory: its present position, its unsaved entries and who is watching.

use std::sync::Arc;

use tokio::sync::mpsc;
use turnstone_shared::api::Step;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::replay::{Actor, Entry};

use super::Notice;
use super::cache::Cached;
use super::playthrough::{BACKLOG_BYTES, Playthrough};
use crate::platform::error::{Error, Result};
use crate::services::access::Place;
use crate::services::catalog::Revision;
use crate::store::{Append, SessionRecord};

/// The strings and seats of a session's record.
const RECORD_BYTES: usize = 512;
/// A loaded level and its board, for each byte of its file.
const LEVEL_BYTES_PER_FILE_BYTE: usize = 8;

pub struct Live {
    pub record: SessionRecord,
    pub revision: Arc<Revision>,
    pub play: Playthrough,
    pub watchers: Vec<Watcher>,
    /// A player whose action is being answered, and the steps so far of that answer.
    pub reply: Option<(Place, Vec<Step>)>,
    unsaved: Vec<Entry>,
}

/// An open event stream.
pub struct Watcher {
    pub place: Place,
    pub notices: mpsc::Sender<Notice>,
    /// Steps that are held back until they are on disk.
    pub pending: Vec<Step>,
}

impl Live {
    pub fn start(record: SessionRecord, revision: Arc<Revision>) -> Self {
        let play = Playthrough::start(&record, &*revision.level);
        Self { record, revision, play, watchers: Vec::new(), reply: None, unsaved: Vec::new() }
    }

    /// Whether the log can grow no more. A puzzle that is won or lost can still be undone.
    pub fn is_closed(&self) -> bool {
        let is_contest = self.record.setup.mode.is_some();
        self.play.resigned || (is_contest && self.play.run.to_move().is_none())
    }

    /// Refuses a request about a position that the session has left.
    pub fn require_seq(&self, place: Place, sent: u32) -> Result<()> {
        let current = self.play.seq(place);
        if sent == current { Ok(()) } else { Err(Error::StaleSeq { sent, current }) }
    }

    /// The seat that waits for its invitation to be accepted.
    pub fn empty_seat(&self) -> Option<Seat> {
        let seats = self.revision.level.game().kind.seats();
        seats.iter().copied().find(|&seat| self.record.occupant(seat).is_none())
    }

    /// Whether it ended before its invitation was accepted.
    pub fn is_withdrawn(&self) -> bool {
        self.is_closed() && self.empty_seat().is_some()
    }

    /// Logs an action that the run has just accepted.
    pub fn log(&mut self, seat: Seat, actor: Actor, at: i64, action: Json) {
        let entry = Entry::after(&*self.play.run, seat, actor, at, action);
        self.play.count(&entry);
        let replying = self.reply.iter_mut().map(|(place, steps)| (*place, steps));
        let watching =
            self.watchers.iter_mut().map(|watcher| (watcher.place, &mut watcher.pending));
        for (place, steps) in replying.chain(watching) {
            steps.push(self.play.step(&self.record, &entry, place));
        }
        self.unsaved.push(entry);
    }

    pub fn unsaved(&self) -> Option<Append> {
        let saved = self.play.length - self.unsaved.len() as u32;
        (!self.is_saved())
            .then(|| self.record.append(saved, self.unsaved.clone(), self.is_closed()))
    }

    /// Takes note that the unsaved entries are on disk, and sends their steps. A stream that has
    /// fallen too far behind is ended instead, and its client resumes it from the log.
    pub fn publish_saved(&mut self) {
        self.unsaved.clear();
        self.watchers.retain_mut(|Watcher { notices, pending, .. }| {
            pending.drain(..).all(|step| {
                let unread = notices.max_capacity() - notices.capacity();
                unread * step.bytes() <= BACKLOG_BYTES
                    && notices.try_send(Notice::Step(step)).is_ok()
            })
        });
    }
}

impl Cached for Live {
    fn weight(&self) -> usize {
        // The catalog shares its revisions. One that it has superseded is this session's own.
        let owns_level = Arc::strong_count(&self.revision) == 1;
        let file = if owns_level { self.revision.record.file.get().len() } else { 0 };
        size_of::<Self>() + RECORD_BYTES + self.play.run.weight() + file * LEVEL_BYTES_PER_FILE_BYTE
    }

    fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }
}
