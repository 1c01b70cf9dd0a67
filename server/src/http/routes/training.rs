//! Training. Its puzzles are played by the routes of any other session.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{Miss, NextPuzzle, Session, SessionId, TrainingOverview};

use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::training::Training;

/// Shows the caller's rating at a game's training, their record by mechanic and what they missed.
#[utoipa::path(get, path = "/training/{game}", tag = "sessions", security(()),
    params(("game" = String, Path)),
    responses((status = OK, description = "Where they stand", body = TrainingOverview)))]
pub async fn get_training(
    State(training): Service<Training>,
    Viewer(viewer): Viewer,
    Id(game): Id<String>,
) -> Result<Json<TrainingOverview>> {
    Ok(Json(training.overview(viewer, &game).await?))
}

/// Opens a session on a puzzle that the caller has not seen, near their rating.
///
/// Until that is decided, they get the same session again. A puzzle that they missed on an earlier
/// day may come back instead, unrated.
#[utoipa::path(post, path = "/training/{game}/next", tag = "sessions",
    params(("game" = String, Path)), request_body = NextPuzzle,
    responses((status = CREATED, description = "The session", body = Session)))]
pub async fn next_puzzle(
    State(limits): Service<RateLimits>,
    State(training): Service<Training>,
    Caller(caller): Caller,
    Id(game): Id<String>,
    Body(request): Body<NextPuzzle>,
) -> Result<(StatusCode, Json<Session>)> {
    limits.sessions.take(caller.key())?;
    Ok((StatusCode::CREATED, Json(training.next(&caller.player, &game, request).await?)))
}

/// Finds the move at which the caller lost the win, in a try at training that they missed.
#[utoipa::path(get, path = "/sessions/{id}/miss", tag = "sessions", params(("id" = String, Path)),
    responses((status = OK, description = "What went wrong", body = Miss)))]
pub async fn get_miss(
    State(limits): Service<RateLimits>,
    State(training): Service<Training>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
) -> Result<Json<Miss>> {
    limits.hints.take(caller.key())?;
    Ok(Json(training.miss(&id, caller.key()).await?))
}
