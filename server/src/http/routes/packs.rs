//! A pack as a whole, as its owner tests and publishes it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{
    CollectionId, Filter, PackOverview, PackPlaytest, PackPublication, PackPublishRequest, Page,
    PlaytestCode, Stage, TestedPack,
};

use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id, Params};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::insights::Insights;
use crate::services::packs::Packs;

/// Shows its owner how a pack and each of its levels stand.
#[utoipa::path(get, path = "/collections/{id}/overview", tag = "packs", params(("id" = String, Path)),
    responses((status = OK, description = "The pack", body = PackOverview)))]
pub async fn get_pack_overview(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<Json<PackOverview>> {
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(packs.overview(&pack).await?))
}

/// Follows players, and the testers of its drafts, through one of the caller's packs.
#[utoipa::path(get, path = "/collections/{id}/funnel", tag = "packs",
    params(("id" = String, Path), Filter),
    responses((status = OK, description = "A stage for each level, in order", body = Page<Stage>)))]
pub async fn get_pack_funnel(
    State(access): Service<Access>,
    State(insights): Service<Insights>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Params(filter): Params<Filter>,
) -> Result<Json<Page<Stage>>> {
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(Page::whole(insights.pack_funnel(&pack, &filter).await?)))
}

/// Makes one link to all of the caller's drafts in a pack, or brings it up to date with them.
#[utoipa::path(post, path = "/collections/{id}/playtest", tag = "packs", params(("id" = String, Path)),
    responses((status = OK, description = "The link", body = PackPlaytest)))]
pub async fn open_pack_playtest(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<Json<PackPlaytest>> {
    limits.packs.take(caller.key())?;
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(packs.open_playtest(&pack).await?))
}

/// Closes a pack's playtest link, and the levels' links that it has led to.
#[utoipa::path(delete, path = "/collections/{id}/playtest", tag = "packs", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Closed")))]
pub async fn close_pack_playtest(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<StatusCode> {
    let pack = access.own_collection(&id, caller.key()).await?;
    packs.close_playtest(&pack).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Shows a pack with its drafts to anyone who has the code of its playtest link.
#[utoipa::path(get, path = "/pack-playtests/{code}", tag = "packs", security(()),
    params(("code" = String, Path)),
    responses((status = OK, description = "The pack", body = TestedPack)))]
pub async fn get_tested_pack(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    Viewer(viewer): Viewer,
    Id(code): Id<PlaytestCode>,
) -> Result<Json<TestedPack>> {
    Ok(Json(packs.tested(access.test_collection(&code).await?, viewer).await?))
}

/// Proves and publishes each of the caller's drafts in a pack. If none is refused, lists the pack.
#[utoipa::path(post, path = "/collections/{id}/publish", tag = "packs", params(("id" = String, Path)),
    request_body = PackPublishRequest,
    responses((status = OK, description = "What became of the levels", body = PackPublication)))]
pub async fn publish_pack(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Body(request): Body<PackPublishRequest>,
) -> Result<Json<PackPublication>> {
    limits.packs.take(caller.key())?;
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(packs.publish(&pack, request).await?))
}
