//! The community's list of packs, and what owners and admins put on it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use turnstone_shared::api::{
    CollectionId, FeaturedPacks, ModeratedPack, Moderation, PackListing, PackSummary, Page,
    PlayerId,
};
use utoipa::IntoParams;

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id, Params};
use crate::http::paging::Paging;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::platform::search::SearchTerms;
use crate::services::PackSelection;
use crate::services::access::{Access, Admin};
use crate::services::packs::Packs;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PackFilter {
    /// Words that are each in the pack's name, description or tags, or in its owner's name.
    q: Option<String>,
    /// One of the pack's tags, whole.
    tag: Option<String>,
    /// The game of any of its levels.
    game: Option<String>,
    /// The id of its owner.
    #[param(value_type = Option<String>)]
    author: Option<PlayerId>,
    /// If true, only those on the home page.
    featured: Option<bool>,
}

impl From<PackFilter> for PackSelection {
    fn from(PackFilter { q, tag, game, author, featured }: PackFilter) -> Self {
        Self {
            terms: SearchTerms::new(q.as_deref(), tag.as_deref()),
            game,
            owner: author,
            only_featured: featured.unwrap_or_default(),
        }
    }
}

/// Searches the packs that their owners have listed: the featured first, and then the newest.
#[utoipa::path(get, path = "/packs", tag = "packs", security(()), params(PackFilter, Paging),
    responses((status = OK, description = "A page of packs", body = Page<PackSummary>)))]
pub async fn list_packs(
    State(packs): Service<Packs>,
    Params(filter): Params<PackFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PackSummary>>> {
    Ok(Json(packs.search(&filter.into(), paging.window()?).await?))
}

/// Puts one of the caller's packs in the community's list, or takes it off. Its link works anyway.
#[utoipa::path(put, path = "/collections/{id}/listing", tag = "packs", params(("id" = String, Path)),
    request_body = PackListing, responses((status = NO_CONTENT, description = "Set")))]
pub async fn set_pack_listing(
    State(access): Service<Access>,
    State(packs): Service<Packs>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Body(PackListing { listed }): Body<PackListing>,
) -> Result<StatusCode> {
    let pack = access.own_collection(&id, caller.key()).await?;
    packs.set_listed(&pack, listed).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Searches the packs that their owners have listed, with those that an admin has hidden.
#[utoipa::path(get, path = "/admin/packs", tag = "admin", params(PackFilter, Paging),
    responses((status = OK, description = "A page of packs", body = Page<ModeratedPack>)))]
pub async fn list_moderated_packs(
    State(packs): Service<Packs>,
    admin: Admin,
    Params(filter): Params<PackFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<ModeratedPack>>> {
    Ok(Json(packs.search_as_admin(&admin, &filter.into(), paging.window()?).await?))
}

/// Takes a pack off the list and the home page, or lets it be listed again.
#[utoipa::path(patch, path = "/admin/packs/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = Moderation, responses((status = NO_CONTENT, description = "Decided")))]
pub async fn moderate_pack(
    State(packs): Service<Packs>,
    admin: Admin,
    Id(id): Id<CollectionId>,
    Body(Moderation { hidden }): Body<Moderation>,
) -> Result<StatusCode> {
    packs.moderate(&admin, &id, hidden).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Sets which packs the home page features, and their order.
#[utoipa::path(put, path = "/admin/featured", tag = "admin", request_body = FeaturedPacks,
    responses((status = NO_CONTENT, description = "Set")))]
pub async fn feature_packs(
    State(packs): Service<Packs>,
    admin: Admin,
    Body(featured): Body<FeaturedPacks>,
) -> Result<StatusCode> {
    packs.feature(&admin, &featured.packs).await?;
    Ok(StatusCode::NO_CONTENT)
}
