//! Playtest links, as the level's author manages them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{
    LevelId, Page, Playtest, PlaytestCode, PlaytestRequest, PlaytestSession,
};

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id, Params};
use crate::http::paging::Paging;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::levels::Levels;

/// Freezes the draft as an unlisted revision, which anyone with the code can play unranked.
#[utoipa::path(post, path = "/levels/{id}/playtests", tag = "authoring",
    params(("id" = String, Path)), request_body = PlaytestRequest,
    responses((status = CREATED, description = "The revision's link", body = Playtest)))]
pub async fn open_playtest(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Body(request): Body<PlaytestRequest>,
) -> Result<(StatusCode, Json<Playtest>)> {
    limits.levels.take(caller.key())?;
    let level = access.own_level(&id, caller.key()).await?;
    Ok((StatusCode::CREATED, Json(levels.open_playtest(&level, request).await?)))
}

/// Lists a level's playtest links.
#[utoipa::path(get, path = "/levels/{id}/playtests", tag = "authoring",
    params(("id" = String, Path)),
    responses((status = OK, description = "Every open link", body = Page<Playtest>)))]
pub async fn list_playtests(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<Json<Page<Playtest>>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(Page::whole(levels.playtests(&level).await?)))
}

/// Lists the sessions that came by a link. The author may download their replays.
#[utoipa::path(get, path = "/playtests/{code}/sessions", tag = "authoring",
    params(("code" = String, Path), Paging),
    responses((status = OK, description = "A page of sessions", body = Page<PlaytestSession>)))]
pub async fn list_playtest_sessions(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(code): Id<PlaytestCode>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlaytestSession>>> {
    let link = access.own_playtest(&code, caller.key()).await?;
    Ok(Json(levels.playtest_sessions(&link, paging.window()?).await?))
}

/// Closes a link. Sessions that are under way go on.
#[utoipa::path(delete, path = "/playtests/{code}", tag = "authoring",
    params(("code" = String, Path)), responses((status = NO_CONTENT, description = "Closed")))]
pub async fn close_playtest(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(code): Id<PlaytestCode>,
) -> Result<StatusCode> {
    let link = access.own_playtest(&code, caller.key()).await?;
    levels.close_playtest(&link).await?;
    Ok(StatusCode::NO_CONTENT)
}
