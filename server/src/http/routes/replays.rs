//! Watching, sharing and playing on from replays, and the leaderboards that wins lead to.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{
    Film, FilmRequest, ForkRequest, Leaderboard, LevelRef, ReplayRef, Session, SessionId, Sharing,
};
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::replay::Replay;
use utoipa::IntoParams;

use super::attachment;
use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id, Params, ReplayFile};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::{Access, ReplayUse};
use crate::services::play::Sessions;
use crate::services::ranking::Ranking;
use crate::services::replays::Replays;

/// Downloads a replay file.
///
/// That of a contest is refused with `game_in_progress` until it has ended. Another player's
/// unranks the caller on a level that they have not won.
#[utoipa::path(get, path = "/replays/{id}", tag = "replays", params(("id" = String, Path)),
    responses((status = OK, description = "The replay file", body = Replay)))]
pub async fn download_replay(
    State(access): Service<Access>,
    State(replays): Service<Replays>,
    Caller(caller): Caller,
    Id(reference): Id<ReplayRef>,
) -> Result<impl IntoResponse> {
    let replay = access.view_replay(&reference, &caller, ReplayUse::Copy).await?;
    let file = replays.file(&replay).await?;
    Ok((attachment(&format!("{}-{reference}.replay.json", file.level_id)), Json(file)))
}

/// Shows a replay as positions.
///
/// One that would spoil a level for the caller is refused with `spoiler`, unless `spoil` is set.
#[utoipa::path(post, path = "/replays/{id}/film", tag = "replays",
    params(("id" = String, Path), FilmRequest),
    responses((status = OK, description = "The outline and some positions", body = Film)))]
pub async fn watch_replay(
    State(access): Service<Access>,
    State(replays): Service<Replays>,
    Caller(caller): Caller,
    Id(reference): Id<ReplayRef>,
    Params(request): Params<FilmRequest>,
) -> Result<Json<Film>> {
    let replay = access.view_replay(&reference, &caller, ReplayUse::Watch).await?;
    Ok(Json(replays.film(&replay, request).await?))
}

/// Verifies a replay file, and shows it as positions. Nothing of it is stored.
#[utoipa::path(post, path = "/films", tag = "replays", params(FilmRequest), request_body = Replay,
    responses((status = OK, description = "The outline and some positions", body = Film)))]
pub async fn watch_file(
    State(limits): Service<RateLimits>,
    State(replays): Service<Replays>,
    Caller(caller): Caller,
    Params(request): Params<FilmRequest>,
    ReplayFile(file): ReplayFile,
) -> Result<Json<Film>> {
    limits.hints.take(caller.key())?;
    Ok(Json(replays.film_of_file(file, caller.key(), request).await?))
}

/// Lets anyone with its id watch the replay of one of the caller's sessions, or stops them.
#[utoipa::path(post, path = "/replays/{id}/sharing", tag = "replays",
    params(("id" = String, Path)), request_body = Sharing,
    responses((status = OK, description = "As it now is", body = Sharing)))]
pub async fn share_replay(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Id(id): Id<SessionId>,
    Body(sharing): Body<Sharing>,
) -> Result<Json<Sharing>> {
    sessions.share(&id, caller.key(), sharing.shared).await?;
    Ok(Json(sharing))
}

/// Opens an unranked session at a position of a replay.
#[utoipa::path(post, path = "/replays/{id}/fork", tag = "replays",
    params(("id" = String, Path)), request_body = ForkRequest,
    responses((status = CREATED, description = "The new session", body = Session)))]
pub async fn fork_replay(
    State(access): Service<Access>,
    State(limits): Service<RateLimits>,
    State(replays): Service<Replays>,
    Caller(caller): Caller,
    Id(reference): Id<ReplayRef>,
    Body(request): Body<ForkRequest>,
) -> Result<(StatusCode, Json<Session>)> {
    limits.sessions.take(caller.key())?;
    let replay = access.view_replay(&reference, &caller, ReplayUse::Copy).await?;
    Ok((StatusCode::CREATED, Json(replays.fork(&replay, &caller, request).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardChoice {
    /// The current one if left out.
    revision: Option<u32>,
    /// For a contest, the bot that was beaten. `easy` if left out.
    difficulty: Option<BotSkill>,
}

/// Ranks each player's best unaided win on a revision of a level, or first tries on a daily.
#[utoipa::path(get, path = "/levels/{id}/leaderboard", tag = "replays", security(()),
    params(("id" = String, Path), LeaderboardChoice),
    responses((status = OK, description = "The leaderboard", body = Leaderboard)))]
pub async fn get_leaderboard(
    State(access): Service<Access>,
    State(ranking): Service<Ranking>,
    Viewer(viewer): Viewer,
    Id(reference): Id<LevelRef>,
    Params(choice): Params<LeaderboardChoice>,
) -> Result<Json<Leaderboard>> {
    let level = access.view_level(&reference, viewer).await?;
    Ok(Json(ranking.leaderboard(&level, choice.revision, choice.difficulty).await?))
}
