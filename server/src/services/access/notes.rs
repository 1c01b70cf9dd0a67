//! Who may write, delete and report a note.

use turnstone_shared::api::{LevelId, NoteId, Purpose};
use turnstone_shared::core::game::Seat;

use super::levels::Origin;
use super::{LevelFacts, Place};
use crate::platform::error::{Error, Result};
use crate::store::{Authorship, NoteRecord, PlayerKey, SessionKey, SessionRecord};

/// Also the answer about a note between two others.
const NO_NOTE: Error = Error::NotFound("note");

/// A player's permit to write to a level's author about one of their own games.
pub struct NoteSource {
    level: LevelId,
    writer: PlayerKey,
    session: SessionKey,
    seat: Seat,
}

/// Its writer's or its reader's permit to delete a note.
pub struct OwnedNote(NoteId);

/// An author's permit to report a note on one of their levels.
pub struct ReceivedNote(NoteId);

impl LevelFacts {
    /// Whether a session has someone to write to. A tester who is in a game may go on writing
    /// after its link has closed, as they may go on playing.
    pub fn takes_notes(&self, purpose: Purpose) -> bool {
        let has_author = matches!(
            self.origin,
            Origin::Authored(Authorship { author: Some(_), is_withheld: false, .. })
        );
        has_author && purpose != Purpose::Test
    }
}

pub(super) fn source(
    session: &SessionRecord,
    level: LevelFacts,
    writer: PlayerKey,
) -> Result<NoteSource> {
    let seat = Place::of(session, writer)?.viewer(Seat::FIRST);
    if !level.takes_notes(session.setup.purpose) {
        return Err(Error::NoAuthor);
    }
    Ok(NoteSource { level: level.id, writer, session: session.key, seat })
}

pub(super) fn own(found: Option<NoteRecord>, player: PlayerKey) -> Result<OwnedNote> {
    let own = found.filter(|note| note.writer == player || note.author == player);
    own.map(|note| OwnedNote(note.id)).ok_or(NO_NOTE)
}

pub(super) fn received(found: Option<NoteRecord>, player: PlayerKey) -> Result<ReceivedNote> {
    found.filter(|note| note.author == player).map(|note| ReceivedNote(note.id)).ok_or(NO_NOTE)
}

impl NoteSource {
    pub fn level(&self) -> &LevelId {
        &self.level
    }

    pub fn writer(&self) -> PlayerKey {
        self.writer
    }

    pub fn session(&self) -> SessionKey {
        self.session
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }
}

impl OwnedNote {
    pub fn id(&self) -> &NoteId {
        &self.0
    }
}

impl ReceivedNote {
    pub fn id(&self) -> &NoteId {
        &self.0
    }
}
