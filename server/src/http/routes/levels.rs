//! Games and their levels, which anyone may look at.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use turnstone_shared::api::{GameSummary, LevelOrder, LevelSummary, Page, Shelf};
use turnstone_shared::games;
use utoipa::{IntoParams, ToSchema};

use super::attachment;
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::Viewer;
use crate::http::extract::{Id, Params};
use crate::http::paging::Paging;
use crate::store::Selection;
use crate::text;

/// The words of a search that count.
const MOST_WORDS: usize = 16;

/// Lists the games.
#[utoipa::path(get, path = "/games", tag = "levels", security(()),
    responses((status = OK, description = "Every game", body = Page<GameSummary>)))]
pub async fn list_games(State(app): AppState) -> Json<Page<GameSummary>> {
    Json(Page::whole(app.catalog.games().iter().cloned()))
}

/// Gives the JSON Schema of a game's level files.
#[utoipa::path(get, path = "/games/{id}/schema", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The schema, in draft 2020-12", body = Object)))]
pub async fn get_schema(Id(id): Id) -> Result<Json<Value>> {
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
    /// Words that are each in the level's name or its author's.
    q: Option<String>,
    /// The id of a player.
    author: Option<String>,
    #[param(inline)]
    shelf: Option<Shelf>,
    #[param(inline)]
    sort: Option<LevelOrder>,
}

impl LevelFilter {
    fn admits_campaign(&self) -> bool {
        let Self { source, q, author, shelf, sort, .. } = self;
        *source != Some(LevelSource::Community)
            && (q.is_none() && author.is_none() && shelf.is_none() && sort.is_none())
    }
}

/// Lists the shipped levels in the order of play, and then the community's.
///
/// The shipped levels all come on the first page, and do not count towards its `limit`.
#[utoipa::path(get, path = "/levels", tag = "levels", security(()), params(LevelFilter, Paging),
    responses((status = OK, description = "A page of levels", body = Page<LevelSummary>)))]
pub async fn list_levels(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Params(filter): Params<LevelFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<LevelSummary>>> {
    let is_wanted = |game: &str| filter.game.as_deref().is_none_or(|wanted| wanted == game);
    if !app.catalog.games().iter().any(|game| is_wanted(&game.id)) {
        return Err(Error::NotFound("game"));
    }
    let (window, search) = (paging.window()?, text::fold(filter.q.as_deref().unwrap_or_default()));
    let selection = Selection {
        viewer,
        ids: None,
        game: filter.game.as_deref(),
        author: filter.author.as_deref(),
        words: search.split_whitespace().take(MOST_WORDS).collect(),
        shelf: filter.shelf,
        order: filter.sort.unwrap_or_default(),
    };
    let mut page = match filter.source {
        Some(LevelSource::Campaign) => Page::whole([]),
        _ => app.store.read.community_levels(&selection, window).await?,
    };
    if window.offset == 0 && filter.admits_campaign() {
        let shipped = app.catalog.levels().iter().map(|level| &level.summary);
        page.items.splice(..0, shipped.filter(|level| is_wanted(&level.game)).cloned());
    }
    Ok(Json(page))
}

/// Describes a level, the caller's draft of one (`ID@draft`) or the level of a playtest code.
#[utoipa::path(get, path = "/levels/{id}", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The level", body = LevelSummary)))]
pub async fn get_level(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Id(id): Id,
) -> Result<Json<LevelSummary>> {
    Ok(Json(app.library.describe(&id, viewer).await?))
}

/// Downloads a level's file, without its proof.
///
/// A level whose file holds a secret is refused with `secret_level`, except to its author.
#[utoipa::path(get, path = "/levels/{id}/file", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The level file", body = Object)))]
pub async fn download_level(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Id(id): Id,
) -> Result<impl IntoResponse> {
    let (id, file) = app.library.file(&id, viewer).await?;
    Ok((attachment(&format!("{id}.json")), Json(file)))
}
