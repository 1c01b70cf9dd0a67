//! What two players do around a game: joining it, withdrawing it, claiming it and playing again.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::{InvitationCode, Session, SessionId};

use crate::http::caller::Caller;
use crate::http::extract::Id;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::play::Sessions;

/// Takes the empty seat of an online game.
///
/// A player who is already seated there just gets the session.
#[utoipa::path(post, path = "/invitations/{code}", tag = "contests",
    params(("code" = String, Path)),
    responses((status = OK, description = "The session", body = Session)))]
pub async fn accept_invitation(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(code): Id<InvitationCode>,
) -> Result<Json<Session>> {
    Ok(Json(sessions.accept(&code, &caller.player).await?))
}

/// Withdraws an invitation or a challenge that nobody has taken.
///
/// If someone just has, the reply is 409 and the game goes on.
#[utoipa::path(post, path = "/sessions/{id}/withdraw", tag = "contests",
    params(("id" = String, Path)),
    responses((status = OK, description = "The session, now closed", body = Session)))]
pub async fn withdraw(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Session>> {
    Ok(Json(sessions.withdraw(&id, caller.key()).await?))
}

/// Wins an online game whose other player has not moved by `claimAt`.
#[utoipa::path(post, path = "/sessions/{id}/claim", tag = "contests",
    params(("id" = String, Path)),
    responses((status = OK, description = "The session, now won", body = Session)))]
pub async fn claim_win(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Session>> {
    Ok(Json(sessions.claim(&id, caller.key()).await?))
}

/// Plays a finished contest again.
///
/// The first to ask opens the next session. Online, sides are swapped, and the other player joins
/// it by asking too.
#[utoipa::path(post, path = "/sessions/{id}/rematch", tag = "contests",
    params(("id" = String, Path)),
    responses((status = OK, description = "The next session", body = Session)))]
pub async fn rematch(
    State(limits): Service<RateLimits>,
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Session>> {
    limits.sessions.take(caller.key())?;
    Ok(Json(sessions.rematch(&id, &caller.player).await?))
}
