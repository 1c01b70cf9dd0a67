//! Liking, reporting and collecting levels.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{Collection, CollectionEdit, NewReport, OwnCollection, Page};
use turnstone_shared::limits;

use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id};

/// Likes a published level.
#[utoipa::path(put, path = "/levels/{id}/like", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The caller likes it")))]
pub async fn like(State(app): AppState, Caller(player): Caller, Id(id): Id) -> Result<StatusCode> {
    app.library.require_listed(&id).await?;
    app.store.write.set_like(&id, player.key, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes back a like.
#[utoipa::path(delete, path = "/levels/{id}/like", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The caller has no like there")))]
pub async fn unlike(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<StatusCode> {
    app.store.write.set_like(&id, player.key, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Reports a published level to the admins, in place of the caller's earlier report of it.
#[utoipa::path(post, path = "/levels/{id}/reports", tag = "community",
    params(("id" = String, Path)), request_body = NewReport,
    responses((status = NO_CONTENT, description = "Reported")))]
pub async fn report(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
    Body(report): Body<NewReport>,
) -> Result<StatusCode> {
    app.library.require_listed(&id).await?;
    if report.note.chars().count() > limits::NOTE_CHARS {
        return Err(Error::InvalidText("A note has at most 500 characters."));
    }
    app.store.write.add_report(&id, player.key, report, app.config.clock.now()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the caller's collections.
#[utoipa::path(get, path = "/collections", tag = "community",
    responses((status = OK, description = "All of them", body = Page<OwnCollection>)))]
pub async fn list_collections(
    State(app): AppState,
    Caller(player): Caller,
) -> Result<Json<Page<OwnCollection>>> {
    Ok(Json(Page::whole(app.store.read.collections_of(player.key).await?)))
}

/// Makes a collection.
#[utoipa::path(post, path = "/collections", tag = "community", request_body = CollectionEdit,
    responses((status = CREATED, description = "The collection", body = OwnCollection)))]
pub async fn add_collection(
    State(app): AppState,
    Caller(player): Caller,
    Body(edit): Body<CollectionEdit>,
) -> Result<(StatusCode, Json<OwnCollection>)> {
    Ok((StatusCode::CREATED, Json(app.library.add_collection(player.key, edit).await?)))
}

/// Shows a collection to anyone who has its id.
#[utoipa::path(get, path = "/collections/{id}", tag = "community", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The collection", body = Collection)))]
pub async fn get_collection(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Id(id): Id,
) -> Result<Json<Collection>> {
    Ok(Json(app.library.collection(&id, viewer).await?))
}

/// Sets the name and the levels of one of the caller's collections.
#[utoipa::path(put, path = "/collections/{id}", tag = "community", params(("id" = String, Path)),
    request_body = CollectionEdit,
    responses((status = OK, description = "The collection", body = OwnCollection)))]
pub async fn edit_collection(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
    Body(edit): Body<CollectionEdit>,
) -> Result<Json<OwnCollection>> {
    Ok(Json(app.library.edit_collection(&id, player.key, edit).await?))
}

/// Deletes one of the caller's collections. Its levels stay.
#[utoipa::path(delete, path = "/collections/{id}", tag = "community", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted")))]
pub async fn delete_collection(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<StatusCode> {
    app.library.delete_collection(&id, player.key).await?;
    Ok(StatusCode::NO_CONTENT)
}
