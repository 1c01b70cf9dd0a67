//! Playing the puzzle campaigns without the server.

use axum::Json;
use axum::extract::State;
use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use turnstone_shared::api::{OfflineGame, OfflineLevels, Recorded};

use crate::http::caller::Caller;
use crate::http::extract::GameBody;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::catalog::Catalog;
use crate::services::play::Sessions;

/// Gives the files of all the shipped puzzles, for a device to keep.
#[utoipa::path(get, path = "/offline/levels", tag = "offline", security(()), responses(
    (status = OK, description = "The games and their puzzles", body = OfflineLevels),
    (status = NOT_MODIFIED, description = "`If-None-Match` is the present `ETag`")))]
pub async fn get_offline_levels(State(catalog): Service<Catalog>, request: HeaderMap) -> Response {
    let document = catalog.offline_document();
    // Weak, since the reply may be compressed on its way.
    let tag = format!("W/\"{}\"", document.version);
    if request.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    ([(CONTENT_TYPE, "application/json")], [(ETAG, tag)], document.json.clone()).into_response()
}

/// Replays a game of a shipped puzzle that was played offline, and records it.
///
/// Only the actions that the session lacks are added, so the same game may be sent again, or again
/// with more. If the session has moved on, the whole game is recorded as `spare` instead. An illegal
/// action gets 422, and then nothing is recorded.
#[utoipa::path(post, path = "/offline/games", tag = "offline", request_body = OfflineGame,
    responses((status = OK, description = "The session that holds it", body = Recorded)))]
pub async fn record_offline_game(
    State(access): Service<Access>,
    State(limits): Service<RateLimits>,
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    GameBody(game): GameBody,
) -> Result<Json<Recorded>> {
    limits.sessions.take(caller.key())?;
    let level = access.view_level(&game.level.clone().into(), Some(caller.key())).await?;
    Ok(Json(Recorded { session: sessions.record_offline(&caller.player, &level, game).await? }))
}
