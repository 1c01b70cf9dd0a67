//! Watching other people's games, and allowing it.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::Event;
use futures_util::StreamExt;
use turnstone_shared::api::{Broadcast, Session, SessionId, WatchingConsent};

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id, Params};
use crate::http::sse::{self, Pings, ServerSentEvent};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::play::Sessions;

/// Says whether the caller lets others watch an online game of theirs.
///
/// It can be watched while both players do.
#[utoipa::path(put, path = "/sessions/{id}/watching", tag = "contests",
    params(("id" = String, Path)), request_body = WatchingConsent,
    responses((status = OK, description = "The session", body = Session)))]
pub async fn allow_watching(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Body(consent): Body<WatchingConsent>,
) -> Result<Json<Session>> {
    Ok(Json(sessions.allow_watching(&id, caller.key(), consent.allowed).await?))
}

/// Shows an online game as an onlooker sees it, if both of its players allow that.
#[utoipa::path(get, path = "/broadcasts/{id}", tag = "contests", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The game as it stands", body = Broadcast)))]
pub async fn get_broadcast(
    State(access): Service<Access>,
    State(sessions): Service<Sessions>,
    Id(id): Id<SessionId>,
) -> Result<Json<Broadcast>> {
    Ok(Json(sessions.broadcast(&access.view_broadcast(&id).await?).await?))
}

/// Follows an online game as an onlooker.
///
/// A `broadcast` event carries a `Broadcast`, and is sent on connecting and after every change. The
/// stream ends if a player takes back their consent.
#[utoipa::path(get, path = "/broadcasts/{id}/events", tag = "contests", security(()),
    params(("id" = String, Path), Pings),
    responses((status = OK, description = "Server-sent events", body = ServerSentEvent,
        content_type = "text/event-stream")))]
pub async fn follow_broadcast(
    State(access): Service<Access>,
    State(sessions): Service<Sessions>,
    Id(id): Id<SessionId>,
    Params(pings): Params<Pings>,
) -> Result<impl IntoResponse> {
    let changes = sessions.follow_broadcast(&access.view_broadcast(&id).await?).await?;
    Ok(sse::reply(pings, changes.map(|game| Event::default().event("broadcast").json_data(game))))
}
