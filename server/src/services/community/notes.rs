//! Notes that players leave for a level's author, each about one position of their game.

use turnstone_shared::api::{
    FlaggedNote, NewNote, NewReport, Note, NoteCount, NoteId, Page, Report,
};
use turnstone_shared::core::limits;

use super::Community;
use super::moderation::check_length;
use crate::platform::error::{Error, Result};
use crate::platform::{names, prose, random};
use crate::services::access::{
    Admin, NO_LEVEL, NoteSource, OwnedLevel, OwnedNote, ReceivedNote, VisibleReplay,
};
use crate::services::paging::page;
use crate::store::{FlaggedNoteRecord, NoteContent, NoteRecord, NoteRefusal, PlayerKey, Window};

impl Community {
    /// Safe to repeat: the same words about the same position are one note.
    pub async fn leave_note(&self, source: &NoteSource, new: NewNote) -> Result<Note> {
        let text = prose::tidy(&new.text)?;
        check_length(&text)?;
        if names::fold(&text).is_empty() {
            return Err(Error::InvalidText("A note cannot be empty."));
        }
        let position = self.store.read.log_position(source.session(), new.at).await?;
        let content = NoteContent {
            id: random::id(),
            level: source.level().clone(),
            writer: source.writer(),
            session: source.session(),
            seat: source.seat(),
            position: position
                .ok_or(Error::InvalidOptions("The game has fewer actions than `at`."))?,
            text,
        };
        let added = self.store.write.add_note(content, self.clock.now()).await?;
        Ok(note(added.map_err(refusal)?, source.writer()))
    }

    /// Those that the viewer wrote in the game, or received from it.
    pub async fn notes_in(&self, replay: &VisibleReplay) -> Result<Vec<Note>> {
        let notes = self.store.read.session_notes(replay.session().key, replay.viewer()).await?;
        Ok(notes.into_iter().map(|record| note(record, replay.viewer())).collect())
    }

    /// On one of the author's levels or on all, the newest first.
    pub async fn received_notes(
        &self,
        author: PlayerKey,
        level: Option<&OwnedLevel>,
        window: Window,
    ) -> Result<Page<Note>> {
        let notes = self.store.read.received_notes(author, level.map(OwnedLevel::id), window);
        Ok(page(notes.await?, |record| note(record, author)))
    }

    pub async fn count_received_notes(&self, author: PlayerKey) -> Result<NoteCount> {
        let (total, unread) = self.store.read.count_received_notes(author).await?;
        Ok(NoteCount { total, unread })
    }

    /// Needs no permit: it passes over whatever is not the author's, or has been deleted.
    pub async fn mark_notes_read(&self, author: PlayerKey, ids: &[NoteId]) -> Result<()> {
        Ok(self.store.write.mark_notes_read(author, ids).await?)
    }

    pub async fn delete_note(&self, note: &OwnedNote) -> Result<()> {
        Ok(self.store.write.delete_note(note.id()).await?)
    }

    pub async fn report_note(&self, reported: &ReceivedNote, report: NewReport) -> Result<()> {
        let NewReport { reason, note } = report;
        check_length(&note)?;
        Ok(self.store.write.report_note(reported.id(), reason, &note, self.clock.now()).await?)
    }

    /// An admin reads no other notes than these.
    pub async fn flagged_notes(&self, admin: &Admin, window: Window) -> Result<Page<FlaggedNote>> {
        let notes = self.store.read.flagged_notes(window).await?;
        Ok(page(notes, |record| flagged_note(record, admin.player().key)))
    }

    /// Settles the note's report either way.
    pub async fn moderate_note(&self, admin: &Admin, note: &NoteId, removed: bool) -> Result<()> {
        if !self.store.write.moderate_note(note, removed).await? {
            return Err(Error::NotFound("reported note"));
        }
        let admin = admin.player().id.as_str();
        tracing::info!(admin, note = note.as_str(), removed, "moderated a note");
        Ok(())
    }
}

fn refusal(refusal: NoteRefusal) -> Error {
    match refusal {
        NoteRefusal::LevelDeleted => NO_LEVEL,
        NoteRefusal::TooManyOnLevel => {
            Error::TooMany { what: "notes on one level", most: limits::NOTES_PER_LEVEL }
        }
        NoteRefusal::TooManyInAll => {
            Error::TooMany { what: "notes", most: limits::NOTES_PER_PLAYER }
        }
    }
}

/// A writer is not told what the author has done with their note.
fn note(record: NoteRecord, viewer: PlayerKey) -> Note {
    let is_author = record.author == viewer;
    Note {
        id: record.id,
        writer: record.writer_name,
        text: record.text,
        created_at: record.created_at,
        game: record.game,
        level: record.level,
        level_name: record.level_name,
        revision: record.number,
        session: record.session,
        seat: record.seat,
        at: record.position.after_entry,
        turns: record.position.turns,
        in_progress: record.is_in_progress,
        unread: is_author && !record.is_read,
        reported: is_author && record.is_reported,
    }
}

fn flagged_note(record: FlaggedNoteRecord, admin: PlayerKey) -> FlaggedNote {
    let report = Report {
        reporter: record.author_name,
        reason: record.report_reason,
        note: record.report_note,
        created_at: record.reported_at,
    };
    FlaggedNote { note: note(record.note, admin), writer_id: record.writer_id, report }
}
