//! What the log says about a level, for its author and for analysts.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use turnstone_shared::api::{
    Filter, Impact, LevelId, LevelReport, NoReturn, Page, PositionReport, PositionRequest,
    RevisionComparison, Stage, Turnout,
};
use utoipa::IntoParams;

use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::{Access, Analyst};
use crate::services::insights::Insights;
use crate::services::levels::Levels;

/// Reports how one revision of a level is played.
#[utoipa::path(get, path = "/levels/{id}/report", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "Its figures", body = LevelReport)))]
pub async fn get_report(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(filter): Params<Filter>,
) -> Result<Json<LevelReport>> {
    let level = access.level(&id).await?.study(&caller)?;
    Ok(Json(insights.report(&level, filter).await?))
}

/// Counts the players and the wins of a public level's present revision.
#[utoipa::path(get, path = "/levels/{id}/turnout", tag = "analytics", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The counts", body = Turnout)))]
pub async fn get_turnout(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    Id(id): Id<LevelId>,
) -> Result<Json<Turnout>> {
    Ok(Json(insights.turnout(&access.level(&id).await?.view(None)?).await?))
}

/// Finds, for up to 200 failed attempts at a puzzle, the move after which no win was left.
#[utoipa::path(post, path = "/levels/{id}/no-return", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "What was found in the time", body = NoReturn)))]
pub async fn find_no_return(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(filter): Params<Filter>,
) -> Result<Json<NoReturn>> {
    let level = access.level(&id).await?.study(&caller)?;
    limits.hints.take(caller.key())?;
    Ok(Json(insights.points_of_no_return(&level, filter).await?))
}

/// Shows a position of a level, with the moves that were played from it and how they fared.
#[utoipa::path(get, path = "/levels/{id}/position", tag = "analytics",
    params(("id" = String, Path), PositionRequest, Filter),
    responses((status = OK, description = "The position and its moves", body = PositionReport)))]
pub async fn explore_position(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(request): Params<PositionRequest>,
    Params(filter): Params<Filter>,
) -> Result<Json<PositionReport>> {
    let level = access.level(&id).await?.study(&caller)?;
    if request.solve {
        limits.hints.take(caller.key())?;
    }
    Ok(Json(insights.explore(&level, filter, request).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RevisionPair {
    /// The number of a revision that has been played.
    first: u32,
    /// That of another, which the verdict is about.
    second: u32,
}

/// Says whether players win one revision of a level more than another.
#[utoipa::path(get, path = "/levels/{id}/comparison", tag = "analytics",
    params(("id" = String, Path), RevisionPair, Filter),
    responses((status = OK, description = "Both, and the verdict", body = RevisionComparison)))]
pub async fn compare_revisions(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(pair): Params<RevisionPair>,
    Params(filter): Params<Filter>,
) -> Result<Json<RevisionComparison>> {
    let level = access.level(&id).await?.study(&caller)?;
    Ok(Json(insights.compare(&level, [pair.first, pair.second], &filter).await?))
}

/// Plays up to 500 stored wins and losses on the caller's draft of a level.
#[utoipa::path(post, path = "/levels/{id}/impact", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "The attempts that would end otherwise", body = Impact)))]
pub async fn find_impact(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(filter): Params<Filter>,
) -> Result<Json<Impact>> {
    let facts = access.level(&id).await?;
    let draft = levels.checked_draft(&facts.own(caller.key())?).await?;
    limits.hints.take(caller.key())?;
    Ok(Json(insights.impact(&facts.study(&caller)?, draft, filter).await?))
}

/// Follows players through a game's campaign.
#[utoipa::path(get, path = "/games/{id}/funnel", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "A stage for each level, in order", body = Page<Stage>)))]
pub async fn get_funnel(
    State(insights): Service<Insights>,
    analyst: Analyst,
    Id(id): Id<String>,
    Params(filter): Params<Filter>,
) -> Result<Json<Page<Stage>>> {
    Ok(Json(Page::whole(insights.funnel(&analyst, &id, &filter).await?)))
}

/// Lists the hundred levels with the most attempts.
#[utoipa::path(get, path = "/analytics/levels", tag = "analytics", params(Filter),
    responses((status = OK, description = "The levels", body = Page<Stage>)))]
pub async fn list_most_played(
    State(insights): Service<Insights>,
    analyst: Analyst,
    Params(filter): Params<Filter>,
) -> Result<Json<Page<Stage>>> {
    Ok(Json(Page::whole(insights.most_played(&analyst, &filter).await?)))
}
