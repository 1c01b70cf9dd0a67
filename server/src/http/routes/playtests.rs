//! Playtest links, as the level's author manages them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{Page, Playtest, PlaytestSession};

use crate::error::Result;
use crate::http::AppState;
use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::http::paging::Paging;

/// Freezes the draft as an unlisted revision, which anyone with the code can play unranked.
#[utoipa::path(post, path = "/levels/{id}/playtests", tag = "authoring",
    params(("id" = String, Path)),
    responses((status = CREATED, description = "The revision's link", body = Playtest)))]
pub async fn open_playtest(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<(StatusCode, Json<Playtest>)> {
    app.limits.levels.take(player.key)?;
    Ok((StatusCode::CREATED, Json(app.library.open_playtest(&id, player.key).await?)))
}

/// Lists a level's playtest links.
#[utoipa::path(get, path = "/levels/{id}/playtests", tag = "authoring",
    params(("id" = String, Path)),
    responses((status = OK, description = "Every open link", body = Page<Playtest>)))]
pub async fn list_playtests(
    State(app): AppState,
    Caller(player): Caller,
    Id(id): Id,
) -> Result<Json<Page<Playtest>>> {
    Ok(Json(Page::whole(app.library.playtests(&id, player.key).await?)))
}

/// Lists the sessions that came by a link. The author may download their replays.
#[utoipa::path(get, path = "/playtests/{code}/sessions", tag = "authoring",
    params(("code" = String, Path), Paging),
    responses((status = OK, description = "A page of sessions", body = Page<PlaytestSession>)))]
pub async fn list_playtest_sessions(
    State(app): AppState,
    Caller(player): Caller,
    Id(code): Id,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlaytestSession>>> {
    Ok(Json(app.library.playtest_sessions(&code, player.key, paging.window()?).await?))
}

/// Closes a link. Sessions that are under way go on.
#[utoipa::path(delete, path = "/playtests/{code}", tag = "authoring",
    params(("code" = String, Path)), responses((status = NO_CONTENT, description = "Closed")))]
pub async fn close_playtest(
    State(app): AppState,
    Caller(player): Caller,
    Id(code): Id,
) -> Result<StatusCode> {
    app.library.close_playtest(&code, player.key).await?;
    Ok(StatusCode::NO_CONTENT)
}
