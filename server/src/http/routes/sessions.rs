//! Opening sessions and playing in them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{
    ActionReply, ActionRequest, Hint, HintRequest, NewSession, Session, SessionId,
};

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::play::Sessions;

/// Opens a session on a level's current revision.
///
/// A player has one session of today's daily, and gets that one again.
#[utoipa::path(post, path = "/sessions", tag = "sessions", request_body = NewSession,
    responses((status = CREATED, description = "The new session", body = Session)))]
pub async fn open_session(
    State(access): Service<Access>,
    State(limits): Service<RateLimits>,
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Body(request): Body<NewSession>,
) -> Result<(StatusCode, Json<Session>)> {
    limits.sessions.take(caller.key())?;
    let level = access.view_level(&request.level, Some(caller.key())).await?;
    Ok((StatusCode::CREATED, Json(sessions.open(&caller.player, &level, request.options).await?)))
}

/// Shows one of the caller's sessions as it stands.
#[utoipa::path(get, path = "/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn get_session(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Session>> {
    Ok(Json(sessions.get(&id, caller.key()).await?))
}

/// Plays an action.
///
/// The reply comes once the action and any bot's answer are on disk. The same request again gets
/// the same reply. Any other with an old `seq` gets 409, and an illegal action 422.
#[utoipa::path(post, path = "/sessions/{id}/actions", tag = "sessions",
    params(("id" = String, Path)), request_body = ActionRequest,
    responses((status = OK, description = "What came of it", body = ActionReply)))]
pub async fn act(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Body(request): Body<ActionRequest>,
) -> Result<Json<ActionReply>> {
    Ok(Json(sessions.act(&id, caller.key(), request).await?))
}

/// Gives a hint for the present position of a puzzle.
///
/// Unless the outlook is `unknown`, the caller is marked as hinted on this revision.
#[utoipa::path(post, path = "/sessions/{id}/hints", tag = "sessions",
    params(("id" = String, Path)), request_body = HintRequest,
    responses((status = OK, description = "The hint", body = Hint)))]
pub async fn take_hint(
    State(limits): Service<RateLimits>,
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Body(request): Body<HintRequest>,
) -> Result<Json<Hint>> {
    limits.hints.take(caller.key())?;
    Ok(Json(sessions.hint(&id, caller.key(), request).await?))
}
