//! What two players do around a game: joining it, claiming it and playing again.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::Session;

use crate::error::Result;
use crate::http::AppState;
use crate::http::caller::Caller;
use crate::http::extract::Id;

/// Takes the empty seat of an online game.
///
/// A player who is already seated there just gets the session.
#[utoipa::path(post, path = "/invitations/{code}", tag = "contests",
    params(("code" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn accept_invitation(
    State(app): AppState,
    Caller(player): Caller,
    Id(code): Id,
) -> Result<Json<Session>> {
    Ok(Json(app.sessions.accept(&code, &player).await?))
}

/// Wins an online game whose other player has not moved by `claimAt`.
#[utoipa::path(post, path = "/sessions/{id}/claim", tag = "contests",
    params(("id" = String, Path)),
    responses((status = OK, description = "The session, now won", body = Session)))]
pub async fn claim_win(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<Json<Session>> {
    Ok(Json(app.sessions.claim(&id, player.key).await?))
}

/// Plays a finished contest again.
///
/// The first to ask opens the next session. Online, sides are swapped, and the other player joins
/// it by asking too.
#[utoipa::path(post, path = "/sessions/{id}/rematch", tag = "contests",
    params(("id" = String, Path)),
    responses((status = OK, description = "The next session", body = Session)))]
pub async fn rematch(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<Json<Session>> {
    app.limits.sessions.take(player.key)?;
    Ok(Json(app.sessions.rematch(&id, &player).await?))
}
