//! Notes for the authors of levels.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    FlaggedNote, LevelId, NewNote, NewReport, Note, NoteCount, NoteId, NoteModeration, ReadNotes,
    SessionId,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub async fn leave_note(session: &SessionId, note: &NewNote) -> Result<Note, Failure> {
    Request::post(&format!("/sessions/{}/notes", segment(session))).json(note).fetch().await
}

/// Those that the player wrote in it, or received from it.
pub fn session_notes(session: &SessionId) -> Listing<Note> {
    Listing::new(&format!("/sessions/{}/notes", segment(session)), Query::new())
}

/// On one of the player's levels, or on all.
pub fn received_notes(level: Option<&LevelId>, page_size: u32) -> Listing<Note> {
    Listing::new("/notes", Query::new().with_optional("level", level).with("limit", &page_size))
}

pub async fn count_received_notes() -> Result<NoteCount, Failure> {
    Request::get("/notes/count").fetch().await
}

pub async fn mark_notes_read(read: &ReadNotes) -> Result<(), Failure> {
    Request::post("/notes/read").json(read).send().await
}

/// One that the other side has deleted first is no failure.
pub async fn delete_note(id: &NoteId) -> Result<(), Failure> {
    match Request::delete(&format!("/notes/{}", segment(id))).send().await {
        Err(failure) if failure.is_not_found() => Ok(()),
        outcome => outcome,
    }
}

pub async fn report_note(id: &NoteId, report: &NewReport) -> Result<(), Failure> {
    Request::post(&format!("/notes/{}/reports", segment(id))).json(report).send().await
}

pub fn flagged_notes(page_size: u32) -> Listing<FlaggedNote> {
    Listing::new("/admin/notes", Query::new().with("limit", &page_size))
}

pub async fn moderate_note(id: &NoteId, moderation: NoteModeration) -> Result<(), Failure> {
    Request::patch(&format!("/admin/notes/{}", segment(id))).json(&moderation).send().await
}
