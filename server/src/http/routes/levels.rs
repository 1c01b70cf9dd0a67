//! Games and their levels, which anyone may look at.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{GameSummary, LevelSummary, Page};
use utoipa::IntoParams;

use super::attachment;
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::extract::{Id, Params};

/// Lists the games.
#[utoipa::path(get, path = "/games", tag = "levels", security(()),
    responses((status = OK, description = "Every game", body = Page<GameSummary>)))]
pub async fn list_games(State(app): AppState) -> Json<Page<GameSummary>> {
    Json(Page::whole(app.catalog.games().iter().cloned()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LevelFilter {
    /// Only the levels of this game.
    game: Option<String>,
}

/// Lists levels in the order of play.
#[utoipa::path(get, path = "/levels", tag = "levels", security(()), params(LevelFilter),
    responses((status = OK, description = "The levels", body = Page<LevelSummary>)))]
pub async fn list_levels(
    State(app): AppState,
    Params(filter): Params<LevelFilter>,
) -> Result<Json<Page<LevelSummary>>> {
    let is_wanted = |game: &str| filter.game.as_deref().is_none_or(|wanted| wanted == game);
    if !app.catalog.games().iter().any(|game| is_wanted(&game.id)) {
        return Err(Error::NotFound("game"));
    }
    let levels = app.catalog.levels().iter().map(|level| &level.summary);
    Ok(Json(Page::whole(levels.filter(|level| is_wanted(&level.game)).cloned())))
}

/// Describes a level.
#[utoipa::path(get, path = "/levels/{id}", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The level", body = LevelSummary)))]
pub async fn get_level(State(app): AppState, Id(id): Id) -> Result<Json<LevelSummary>> {
    Ok(Json(app.catalog.level(&id)?.summary.clone()))
}

/// Downloads a level's file, without its proof.
///
/// A level whose file holds a secret is refused with `secret_level`.
#[utoipa::path(get, path = "/levels/{id}/file", tag = "levels", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The level file", body = Object)))]
pub async fn download_level(State(app): AppState, Id(id): Id) -> Result<impl IntoResponse> {
    let level = app.catalog.level(&id)?;
    if level.summary.secret {
        return Err(Error::SecretLevel);
    }
    let name = format!("{}.json", level.summary.id);
    Ok((attachment(&name), Json(level.revision.record.file.clone())))
}
