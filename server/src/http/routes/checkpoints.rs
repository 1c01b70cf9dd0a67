//! Named positions of a puzzle.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{Checkpoint, CheckpointId, NewCheckpoint, Page, Session, SessionId};

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::play::Sessions;

/// Lists the checkpoints of one of the caller's sessions, the oldest first.
#[utoipa::path(get, path = "/sessions/{id}/checkpoints", tag = "sessions",
    params(("id" = String, Path)),
    responses((status = OK, description = "Every checkpoint", body = Page<Checkpoint>)))]
pub async fn list_checkpoints(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Page<Checkpoint>>> {
    Ok(Json(Page::whole(sessions.checkpoints(&id, caller.key()).await?)))
}

/// Names the present position of a puzzle that allows undo.
#[utoipa::path(post, path = "/sessions/{id}/checkpoints", tag = "sessions",
    params(("id" = String, Path)), request_body = NewCheckpoint,
    responses((status = CREATED, description = "The checkpoint", body = Checkpoint)))]
pub async fn set_checkpoint(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Body(request): Body<NewCheckpoint>,
) -> Result<(StatusCode, Json<Checkpoint>)> {
    Ok((StatusCode::CREATED, Json(sessions.set_checkpoint(&id, caller.key(), request).await?)))
}

/// Takes a session back to a checkpoint, by logging the undos and moves that lead there.
#[utoipa::path(post, path = "/checkpoints/{id}/return", tag = "sessions",
    params(("id" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn return_to_checkpoint(
    State(limits): Service<RateLimits>,
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<CheckpointId>,
) -> Result<Json<Session>> {
    limits.sessions.take(caller.key())?;
    Ok(Json(sessions.return_to(&id, caller.key()).await?))
}

/// Forgets a checkpoint.
#[utoipa::path(delete, path = "/checkpoints/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_checkpoint(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<CheckpointId>,
) -> Result<StatusCode> {
    sessions.delete_checkpoint(&id, caller.key()).await?;
    Ok(StatusCode::NO_CONTENT)
}
