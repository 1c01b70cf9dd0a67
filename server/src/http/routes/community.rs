//! Liking, reporting and collecting levels.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{
    Collection, CollectionEdit, CollectionId, LevelId, NewReport, OwnCollection, Page,
};

use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::community::Community;

/// Likes a published level.
#[utoipa::path(put, path = "/levels/{id}/like", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The caller likes it")))]
pub async fn like(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<StatusCode> {
    community.like(&access.level(&id).await?.in_community()?, caller.key()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes back a like.
#[utoipa::path(delete, path = "/levels/{id}/like", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The caller has no like there")))]
pub async fn unlike(
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<StatusCode> {
    community.unlike(&id, caller.key()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Reports a published level to the admins, in place of the caller's earlier report of it.
#[utoipa::path(post, path = "/levels/{id}/reports", tag = "community",
    params(("id" = String, Path)), request_body = NewReport,
    responses((status = NO_CONTENT, description = "Reported")))]
pub async fn report(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Body(report): Body<NewReport>,
) -> Result<StatusCode> {
    community.report(&access.level(&id).await?.in_community()?, caller.key(), report).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the caller's collections.
#[utoipa::path(get, path = "/collections", tag = "community",
    responses((status = OK, description = "All of them", body = Page<OwnCollection>)))]
pub async fn list_collections(
    State(community): Service<Community>,
    Caller(caller): Caller,
) -> Result<Json<Page<OwnCollection>>> {
    Ok(Json(Page::whole(community.collections_of(caller.key()).await?)))
}

/// Makes a collection.
#[utoipa::path(post, path = "/collections", tag = "community", request_body = CollectionEdit,
    responses((status = CREATED, description = "The collection", body = OwnCollection)))]
pub async fn add_collection(
    State(community): Service<Community>,
    Caller(caller): Caller,
    Body(edit): Body<CollectionEdit>,
) -> Result<(StatusCode, Json<OwnCollection>)> {
    Ok((StatusCode::CREATED, Json(community.add_collection(caller.key(), edit).await?)))
}

/// Shows a collection to anyone who has its id.
#[utoipa::path(get, path = "/collections/{id}", tag = "community", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The collection", body = Collection)))]
pub async fn get_collection(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Viewer(viewer): Viewer,
    Id(id): Id<CollectionId>,
) -> Result<Json<Collection>> {
    Ok(Json(community.collection(access.view_collection(&id).await?, viewer).await?))
}

/// Sets the name, the description, the tags and the levels of one of the caller's collections.
#[utoipa::path(put, path = "/collections/{id}", tag = "community", params(("id" = String, Path)),
    request_body = CollectionEdit,
    responses((status = OK, description = "The collection", body = OwnCollection)))]
pub async fn edit_collection(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Body(edit): Body<CollectionEdit>,
) -> Result<Json<OwnCollection>> {
    let collection = access.own_collection(&id, caller.key()).await?;
    Ok(Json(community.edit_collection(&collection, edit).await?))
}

/// Deletes one of the caller's collections. Its levels stay.
#[utoipa::path(delete, path = "/collections/{id}", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted")))]
pub async fn delete_collection(
    State(access): Service<Access>,
    State(community): Service<Community>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<StatusCode> {
    community.delete_collection(&access.own_collection(&id, caller.key()).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}
