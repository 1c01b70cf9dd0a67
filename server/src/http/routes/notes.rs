//! Notes for the authors of levels: writing, reading, reporting and moderating them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use turnstone_shared::api::{
    FlaggedNote, LevelId, NewNote, NewReport, Note, NoteCount, NoteId, NoteModeration, Page,
    ReadNotes, SessionId,
};
use utoipa::IntoParams;

use crate::http::caller::{Address, Caller};
use crate::http::extract::{Body, Id, Params};
use crate::http::paging::Paging;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::{Access, Admin, ReplayUse};
use crate::services::community::Community;

/// Leaves a note for the level's author, about a position of one of the caller's sessions.
///
/// The author sees the caller's name, and can watch the session's replay. Sending the same text
/// about the same position again gives the same note.
#[utoipa::path(post, path = "/sessions/{id}/notes", tag = "community",
    params(("id" = String, Path)), request_body = NewNote,
    responses((status = CREATED, description = "The note", body = Note)))]
pub async fn leave_note(
    State(access): Service<Access>,
    State(community): Service<Community>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    address: Address,
    Id(id): Id<SessionId>,
    Body(new): Body<NewNote>,
) -> Result<(StatusCode, Json<Note>)> {
    let source = access.note_source(&id, caller.key()).await?;
    limits.notes.take(caller.key())?;
    limits.address_notes.take(address)?;
    Ok((StatusCode::CREATED, Json(community.leave_note(&source, new).await?)))
}

/// Lists the notes that the caller wrote in a session or received from it, in the order of the game.
#[utoipa::path(get, path = "/sessions/{id}/notes", tag = "community",
    params(("id" = String, Path)),
    responses((status = OK, description = "All of them", body = Page<Note>)))]
pub async fn list_session_notes(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Page<Note>>> {
    let replay = access.view_replay(&id.into(), &caller, ReplayUse::Watch).await?;
    Ok(Json(Page::whole(community.notes_in(&replay).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NoteFilter {
    /// The id of one of the caller's levels.
    #[param(value_type = Option<String>)]
    level: Option<LevelId>,
}

/// Lists the notes on the caller's levels, the newest first.
#[utoipa::path(get, path = "/notes", tag = "community", params(NoteFilter, Paging),
    responses((status = OK, description = "A page of notes", body = Page<Note>)))]
pub async fn list_notes(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Params(filter): Params<NoteFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Note>>> {
    let level = match filter.level {
        Some(id) => Some(access.own_level(&id, caller.key()).await?),
        None => None,
    };
    Ok(Json(community.received_notes(caller.key(), level.as_ref(), paging.window()?).await?))
}

/// Counts the notes on all of the caller's levels.
#[utoipa::path(get, path = "/notes/count", tag = "community",
    responses((status = OK, description = "How many there are", body = NoteCount)))]
pub async fn count_notes(
    State(community): Service<Community>,
    Caller(caller): Caller,
) -> Result<Json<NoteCount>> {
    Ok(Json(community.count_received_notes(caller.key()).await?))
}

/// Marks notes on the caller's levels as read. Any other id is passed over.
#[utoipa::path(post, path = "/notes/read", tag = "community", request_body = ReadNotes,
    responses((status = NO_CONTENT, description = "Marked")))]
pub async fn mark_notes_read(
    State(community): Service<Community>,
    Caller(caller): Caller,
    Body(ReadNotes { ids }): Body<ReadNotes>,
) -> Result<StatusCode> {
    community.mark_notes_read(caller.key(), &ids).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes a note that the caller wrote or received.
///
/// If it has been reported, the admins keep it until they have decided.
#[utoipa::path(delete, path = "/notes/{id}", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted")))]
pub async fn delete_note(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<NoteId>,
) -> Result<StatusCode> {
    community.delete_note(&access.own_note(&id, caller.key()).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Reports a note on one of the caller's levels to the admins, in place of any earlier report.
#[utoipa::path(post, path = "/notes/{id}/reports", tag = "community",
    params(("id" = String, Path)), request_body = NewReport,
    responses((status = NO_CONTENT, description = "Reported")))]
pub async fn report_note(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<NoteId>,
    Body(report): Body<NewReport>,
) -> Result<StatusCode> {
    community.report_note(&access.received_note(&id, caller.key()).await?, report).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the notes that have open reports, the longest waiting first.
#[utoipa::path(get, path = "/admin/notes", tag = "admin", params(Paging),
    responses((status = OK, description = "A page of notes", body = Page<FlaggedNote>)))]
pub async fn list_flagged_notes(
    State(community): Service<Community>,
    admin: Admin,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<FlaggedNote>>> {
    Ok(Json(community.flagged_notes(&admin, paging.window()?).await?))
}

/// Removes a reported note for good, or lets it stay. Either way, its report is settled.
#[utoipa::path(patch, path = "/admin/notes/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = NoteModeration, responses((status = NO_CONTENT, description = "Decided")))]
pub async fn moderate_note(
    State(community): Service<Community>,
    admin: Admin,
    Id(id): Id<NoteId>,
    Body(NoteModeration { removed }): Body<NoteModeration>,
) -> Result<StatusCode> {
    community.moderate_note(&admin, &id, removed).await?;
    Ok(StatusCode::NO_CONTENT)
}
