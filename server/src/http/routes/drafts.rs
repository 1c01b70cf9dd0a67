//! Making levels. Only a level's author may use these routes on it, remixing apart.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use turnstone_shared::api::{
    About, Draft, DraftEdit, LevelId, NewDraft, OwnLevel, Page, Publication, PublishRequest,
    RecordsAtStake, Upload,
};
use utoipa::IntoParams;

use crate::http::caller::Caller;
use crate::http::extract::{Body, Id, LargeBody, LevelFile, Params};
use crate::http::paging::Paging;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::levels::Levels;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UploadTarget {
    /// The game that the level is for. The file's own `game` if left out.
    game: Option<String>,
}

/// Uploads a level file as it was saved. It becomes a draft that its author can play.
///
/// A file with errors gets 422, with each in `problems`.
#[utoipa::path(post, path = "/levels", tag = "authoring", params(UploadTarget),
    request_body(content = String, content_type = "text/plain"),
    responses((status = CREATED, description = "The new level", body = Upload)))]
pub async fn upload_level(
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Params(target): Params<UploadTarget>,
    LevelFile(bytes): LevelFile,
) -> Result<(StatusCode, Json<Upload>)> {
    limits.levels.take(caller.key())?;
    let upload = levels.upload(caller.key(), target.game.as_deref(), bytes).await?;
    Ok((StatusCode::CREATED, Json(upload)))
}

/// Starts a level from text that need not be valid.
#[utoipa::path(post, path = "/drafts", tag = "authoring", request_body = NewDraft,
    responses((status = CREATED, description = "The new draft", body = Draft)))]
pub async fn start_draft(
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    LargeBody(new): LargeBody<NewDraft>,
) -> Result<(StatusCode, Json<Draft>)> {
    limits.levels.take(caller.key())?;
    Ok((StatusCode::CREATED, Json(levels.start_draft(caller.key(), new).await?)))
}

/// Lists the caller's levels, the most recently edited first.
#[utoipa::path(get, path = "/drafts", tag = "authoring", params(Paging),
    responses((status = OK, description = "A page of levels", body = Page<OwnLevel>)))]
pub async fn list_drafts(
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<OwnLevel>>> {
    Ok(Json(levels.drafts_of(caller.key(), paging.window()?).await?))
}

/// Shows the draft of one of the caller's levels.
#[utoipa::path(get, path = "/drafts/{id}", tag = "authoring", params(("id" = String, Path)),
    responses((status = OK, description = "The draft", body = Draft)))]
pub async fn get_draft(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<Json<Draft>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.draft(&level).await?))
}

/// Saves a draft, valid or not.
///
/// An old `version` gets 409 and changes nothing, unless the draft has that very text already.
#[utoipa::path(put, path = "/drafts/{id}", tag = "authoring", params(("id" = String, Path)),
    request_body = DraftEdit,
    responses((status = OK, description = "The level, with its new version", body = OwnLevel)))]
pub async fn save_draft(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    LargeBody(edit): LargeBody<DraftEdit>,
) -> Result<Json<OwnLevel>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.save_draft(&level, edit).await?))
}

/// Sets the description and the tags of one of the caller's levels.
///
/// They show at once, even on a published level, and make no revision.
#[utoipa::path(put, path = "/levels/{id}/about", tag = "authoring", params(("id" = String, Path)),
    request_body = About,
    responses((status = OK, description = "Both, as they were stored", body = About)))]
pub async fn set_about(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Body(about): Body<About>,
) -> Result<Json<About>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.set_about(&level, about).await?))
}

/// Starts a level as a copy of the caller's own draft, or of a level that everyone can see.
///
/// Remixing another's level before winning it takes the caller off its leaderboards.
#[utoipa::path(post, path = "/levels/{id}/remix", tag = "authoring", params(("id" = String, Path)),
    responses((status = CREATED, description = "The new draft", body = Draft)))]
pub async fn remix(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<(StatusCode, Json<Draft>)> {
    limits.levels.take(caller.key())?;
    let level = access.level(&id).await?.view_to_remix(caller.key())?;
    Ok((StatusCode::CREATED, Json(levels.remix(&level, caller.key()).await?)))
}

/// Says whether publishing a draft would start its level's leaderboards and stars afresh.
#[utoipa::path(get, path = "/drafts/{id}/records", tag = "authoring", params(("id" = String, Path)),
    responses((status = OK, description = "What is at stake", body = RecordsAtStake)))]
pub async fn get_records_at_stake(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<Json<RecordsAtStake>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.records_at_stake(&level).await?))
}

/// Publishes a level's draft.
///
/// A puzzle needs a proof, which the server replays: a `solution`, or a win by the author.
#[utoipa::path(post, path = "/levels/{id}/publish", tag = "authoring",
    params(("id" = String, Path)), request_body = PublishRequest,
    responses((status = OK, description = "The revision that players get", body = Publication)))]
pub async fn publish(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    LargeBody(request): LargeBody<PublishRequest>,
) -> Result<Json<Publication>> {
    limits.levels.take(caller.key())?;
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.publish(&level, request).await?))
}

/// Takes a level out of the community. Its records, likes and draft are kept.
#[utoipa::path(post, path = "/levels/{id}/unpublish", tag = "authoring",
    params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Unpublished")))]
pub async fn unpublish(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<StatusCode> {
    let level = access.own_level(&id, caller.key()).await?;
    levels.unpublish(&level).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes a level. Those who played it keep their sessions and replays.
#[utoipa::path(delete, path = "/levels/{id}", tag = "authoring", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Deleted")))]
pub async fn delete_level(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<StatusCode> {
    let level = access.own_level(&id, caller.key()).await?;
    levels.delete(&level).await?;
    Ok(StatusCode::NO_CONTENT)
}
