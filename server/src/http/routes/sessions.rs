//! Opening sessions and playing in them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{ActionReply, ActionRequest, Hint, HintRequest, NewSession, Session};

use crate::error::Result;
use crate::http::AppState;
use crate::http::caller::Caller;
use crate::http::extract::{Body, Id};

/// Opens a session on a level's current revision.
///
/// A player has one session of today's daily, and gets that one again.
#[utoipa::path(post, path = "/sessions", tag = "sessions", request_body = NewSession,
    responses((status = CREATED, description = "The new session", body = Session)))]
pub async fn open_session(
    State(app): AppState,
    Caller(player): Caller,
    Body(request): Body<NewSession>,
) -> Result<(StatusCode, Json<Session>)> {
    app.limits.sessions.take(player.key)?;
    Ok((StatusCode::CREATED, Json(app.sessions.open(&player, request).await?)))
}

/// Shows one of the caller's sessions as it stands.
#[utoipa::path(get, path = "/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn get_session(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<Json<Session>> {
    Ok(Json(app.sessions.get(&id, player.key).await?))
}

/// Plays an action.
///
/// The reply comes once the action and any bot's answer are on disk. The same request again gets
/// the same reply. Any other with an old `seq` gets 409, and an illegal action 422.
#[utoipa::path(post, path = "/sessions/{id}/actions", tag = "sessions",
    params(("id" = String, Path)), request_body = ActionRequest,
    responses((status = OK, description = "What came of it", body = ActionReply)))]
pub async fn act(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
    Body(request): Body<ActionRequest>,
) -> Result<Json<ActionReply>> {
    Ok(Json(app.sessions.act(&id, player.key, request).await?))
}

/// Gives a hint for the present position of a puzzle.
///
/// Unless the outlook is `unknown`, the caller is marked as hinted on this revision.
#[utoipa::path(post, path = "/sessions/{id}/hints", tag = "sessions",
    params(("id" = String, Path)), request_body = HintRequest,
    responses((status = OK, description = "The hint", body = Hint)))]
pub async fn take_hint(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
    Body(request): Body<HintRequest>,
) -> Result<Json<Hint>> {
    app.limits.hints.take(player.key)?;
    Ok(Json(app.sessions.hint(&id, player.key, request).await?))
}
