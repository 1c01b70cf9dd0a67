//! Watching, sharing and playing on from replays, and the leaderboards that wins lead to.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{Film, FilmRequest, ForkRequest, Leaderboard, Role, Session, Sharing};
use turnstone_shared::contest::Difficulty;
use turnstone_shared::replay::Replay;
use utoipa::IntoParams;

use super::attachment;
use crate::error::Result;
use crate::http::AppState;
use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id, Params, ReplayFile};
use crate::leaderboards::leaderboard;
use crate::players::Identity;

/// Downloads a replay file.
///
/// That of a contest is refused with `game_in_progress` until it has ended. Another player's
/// unranks the caller on a level that they have not won.
#[utoipa::path(get, path = "/replays/{id}", tag = "replays", params(("id" = String, Path)),
    responses((status = OK, description = "The replay file", body = Replay)))]
pub async fn download_replay(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
) -> Result<impl IntoResponse> {
    let replay = app.sessions.replay(&id, &viewer).await?;
    Ok((attachment(&format!("{}-{id}.replay.json", replay.level_id)), Json(replay)))
}

/// Shows a replay as positions.
///
/// One that would spoil a level for the caller is refused with `spoiler`, unless `spoil` is set.
#[utoipa::path(post, path = "/replays/{id}/film", tag = "replays",
    params(("id" = String, Path), FilmRequest),
    responses((status = OK, description = "The outline and some positions", body = Film)))]
pub async fn watch_replay(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
    Params(request): Params<FilmRequest>,
) -> Result<Json<Film>> {
    viewer.require(Role::Player)?;
    Ok(Json(app.sessions.film(&id, &viewer, request).await?))
}

/// Verifies a replay file, and shows it as positions. Nothing of it is stored.
#[utoipa::path(post, path = "/films", tag = "replays", params(FilmRequest), request_body = Replay,
    responses((status = OK, description = "The outline and some positions", body = Film)))]
pub async fn watch_file(
    State(app): AppState,
    Caller(viewer): Caller,
    Params(request): Params<FilmRequest>,
    ReplayFile(file): ReplayFile,
) -> Result<Json<Film>> {
    app.limits.hints.take(viewer.key)?;
    Ok(Json(app.sessions.film_of_file(file, viewer.key, request).await?))
}

/// Lets anyone with its id watch the replay of one of the caller's sessions, or stops them.
#[utoipa::path(post, path = "/replays/{id}/sharing", tag = "replays",
    params(("id" = String, Path)), request_body = Sharing,
    responses((status = OK, description = "As it now is", body = Sharing)))]
pub async fn share_replay(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
    Body(sharing): Body<Sharing>,
) -> Result<Json<Sharing>> {
    app.sessions.share(&id, player.key, sharing.shared).await?;
    Ok(Json(sharing))
}

/// Opens an unranked session at a position of a replay.
#[utoipa::path(post, path = "/replays/{id}/fork", tag = "replays",
    params(("id" = String, Path)), request_body = ForkRequest,
    responses((status = CREATED, description = "The new session", body = Session)))]
pub async fn fork_replay(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
    Body(request): Body<ForkRequest>,
) -> Result<(StatusCode, Json<Session>)> {
    viewer.require(Role::Player)?;
    app.limits.sessions.take(viewer.player.key)?;
    Ok((StatusCode::CREATED, Json(app.sessions.fork(&id, &viewer, request).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Ranking {
    /// The current one if left out.
    revision: Option<u32>,
    /// For a contest, the bot that was beaten. `easy` if left out.
    difficulty: Option<Difficulty>,
}

/// Ranks each player's best unaided win on a revision of a level, or first tries on a daily.
#[utoipa::path(get, path = "/levels/{id}/leaderboard", tag = "replays", security(()),
    params(("id" = String, Path), Ranking),
    responses((status = OK, description = "The leaderboard", body = Leaderboard)))]
pub async fn get_leaderboard(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Id(id): Id,
    Params(ranking): Params<Ranking>,
) -> Result<Json<Leaderboard>> {
    Ok(Json(leaderboard(&app, &id, ranking.revision, ranking.difficulty, viewer).await?))
}
