//! What a level has been, which only its author may ask.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{DraftSnapshot, DraftSnapshotSummary, LevelId, Page, RevisionSummary};

use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::http::paging::Paging;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::levels::Levels;

/// Lists the revisions of one of the caller's levels, the newest first.
#[utoipa::path(get, path = "/levels/{id}/revisions", tag = "authoring",
    params(("id" = String, Path), Paging),
    responses((status = OK, description = "A page of revisions", body = Page<RevisionSummary>)))]
pub async fn list_revisions(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<RevisionSummary>>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.revisions(&level, paging.window()?).await?))
}

/// Lists the earlier texts that are kept of a draft, the newest first.
#[utoipa::path(get, path = "/drafts/{id}/snapshots", tag = "authoring",
    params(("id" = String, Path)),
    responses((status = OK, description = "Every snapshot", body = Page<DraftSnapshotSummary>)))]
pub async fn list_snapshots(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<Json<Page<DraftSnapshotSummary>>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(Page::whole(levels.draft_snapshots(&level).await?)))
}

/// Keeps a draft's present text as a snapshot, if the quota has room for it.
///
/// Saving takes one by itself, at most once a minute.
#[utoipa::path(post, path = "/drafts/{id}/snapshots", tag = "authoring",
    params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Done")))]
pub async fn take_snapshot(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id(id): Id<LevelId>,
) -> Result<StatusCode> {
    let level = access.own_level(&id, caller.key()).await?;
    levels.take_draft_snapshot(&level).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Shows the text that a draft had at an earlier version. To restore it, save it as the draft.
#[utoipa::path(get, path = "/drafts/{id}/snapshots/{version}", tag = "authoring",
    params(("id" = String, Path), ("version" = u32, Path)),
    responses((status = OK, description = "The snapshot", body = DraftSnapshot)))]
pub async fn get_snapshot(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Caller(caller): Caller,
    Id((id, version)): Id<(LevelId, u32)>,
) -> Result<Json<DraftSnapshot>> {
    let level = access.own_level(&id, caller.key()).await?;
    Ok(Json(levels.draft_snapshot(&level, version).await?))
}
