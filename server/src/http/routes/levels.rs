//! Games and their levels, which anyone may look at.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use turnstone_shared::api::{
    GameSummary, LevelOrder, LevelRef, LevelSummary, Page, PlayerId, Shelf,
};
use turnstone_shared::games;
use utoipa::{IntoParams, ToSchema};

use super::json_file;
use crate::http::caller::Viewer;
use crate::http::extract::{Id, Params};
use crate::http::paging::Paging;
use crate::http::state::Service;
use crate::platform::error::{Error, Result};
use crate::platform::search::SearchTerms;
use crate::services::access::Access;
use crate::services::catalog::Catalog;
use crate::services::community::{Community, LevelSearch};
use crate::services::levels::Levels;

/// Lists the games.
#[utoipa::path(get, path = "/games", tag = "levels", security(()),
    responses((status = OK, description = "Every game", body = Page<GameSummary>)))]
pub async fn list_games(State(catalog): Service<Catalog>) -> Json<Page<GameSummary>> {
    Json(Page::whole(catalog.games().iter().cloned()))
}

/// Gives the JSON Schema of a game's level files.
#[utoipa::path(get, path = "/games/{id}/schema", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The schema, in draft 2020-12", body = Object)))]
pub async fn get_schema(Id(id): Id<String>) -> Result<Json<Value>> {
    Ok(Json(games::find(&id).ok_or(Error::NotFound("game"))?.level_schema()))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum LevelSource {
    Campaign,
    Community,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LevelFilter {
    /// Only the levels of this game.
    game: Option<String>,
    /// Only shipped levels, or only those that players published. The filters below imply the latter.
    #[param(inline)]
    source: Option<LevelSource>,
    /// Words that are each in the level's name, description or tags, or in its author's name.
    q: Option<String>,
    /// One of the level's tags, whole.
    tag: Option<String>,
    /// The id of a player.
    #[param(value_type = Option<String>)]
    author: Option<PlayerId>,
    #[param(inline)]
    shelf: Option<Shelf>,
    #[param(inline)]
    sort: Option<LevelOrder>,
}

impl From<LevelFilter> for LevelSearch {
    fn from(LevelFilter { game, source, q, tag, author, shelf, sort }: LevelFilter) -> Self {
        let implies_community =
            q.is_some() || tag.is_some() || author.is_some() || shelf.is_some() || sort.is_some();
        Self {
            has_campaigns: source != Some(LevelSource::Community) && !implies_community,
            has_community: source != Some(LevelSource::Campaign),
            game,
            terms: SearchTerms::new(q.as_deref(), tag.as_deref()),
            author,
            shelf,
            order: sort.unwrap_or_default(),
        }
    }
}

/// Lists the shipped levels in the order of play, and then the community's.
///
/// The shipped levels all come on the first page, and do not count towards its `limit`.
#[utoipa::path(get, path = "/levels", tag = "levels", security(()), params(LevelFilter, Paging),
    responses((status = OK, description = "A page of levels", body = Page<LevelSummary>)))]
pub async fn list_levels(
    State(community): Service<Community>,
    Viewer(viewer): Viewer,
    Params(filter): Params<LevelFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LevelSummary>>> {
    Ok(Json(community.search(&filter.into(), viewer, paging.window()?).await?))
}

/// Describes a level, the caller's draft of one (`ID@draft`) or the level of a playtest code.
#[utoipa::path(get, path = "/levels/{id}", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The level", body = LevelSummary)))]
pub async fn get_level(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Viewer(viewer): Viewer,
    Id(reference): Id<LevelRef>,
) -> Result<Json<LevelSummary>> {
    let level = access.view_level(&reference, viewer).await?;
    Ok(Json(levels.describe(&level).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WantedRevision {
    /// Exactly this revision, or 404. Only the level's author gets any but the one that is played.
    revision: Option<u32>,
}

/// Downloads a level's file, without its proof.
///
/// A level whose file holds a secret is refused with `secret_level`, except to its author.
#[utoipa::path(get, path = "/levels/{id}/file", tag = "levels", security(()),
    params(("id" = String, Path), WantedRevision),
    responses((status = OK, description = "The level file", body = Object)))]
pub async fn download_level(
    State(access): Service<Access>,
    State(levels): Service<Levels>,
    Viewer(viewer): Viewer,
    Id(reference): Id<LevelRef>,
    Params(wanted): Params<WantedRevision>,
) -> Result<impl IntoResponse> {
    let level = access.view_level(&reference, viewer).await?;
    let file = levels.file_at(&level, wanted.revision).await?;
    Ok(json_file(&format!("{}.json", level.id()), levels.lay_out(file).await?))
}
