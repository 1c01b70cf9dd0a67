//! Guests, and what the caller has played.

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::SET_COOKIE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use turnstone_shared::api::{Guest, Page, Player, Progress, SessionSummary, Visitor};
use utoipa::{IntoParams, ToSchema};

use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::{self, Address, Caller};
use crate::http::extract::{Body, Params};
use crate::store::PlayerRecord;

const DEFAULT_PAGE: u16 = 50;
const LARGEST_PAGE: u16 = 200;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGuest {}

/// Makes a player, and signs the browser in as them.
#[utoipa::path(post, path = "/guests", tag = "players", security(()), request_body = NewGuest,
    responses((status = CREATED, description = "The player and their token", body = Guest)))]
pub async fn create_guest(
    State(app): AppState,
    address: Address,
    Body(NewGuest {}): Body<NewGuest>,
) -> Result<impl IntoResponse> {
    app.limits.guests.take(address)?;
    let guest = app.players.create_guest().await?;
    let cookie = [(SET_COOKIE, caller::cookie(&guest.token, &app.config))];
    Ok((StatusCode::CREATED, cookie, Json(guest)))
}

/// Says who the caller is.
#[utoipa::path(get, path = "/me", tag = "players",
    responses((status = OK, description = "The caller", body = Player)))]
pub async fn get_me(Caller(player): Caller) -> Json<Player> {
    Json(describe(&player))
}

/// Says who the caller is, if anyone, without ever refusing.
#[utoipa::path(get, path = "/whoami", tag = "players", security((), ("token" = []), ("cookie" = [])),
    responses((status = OK, description = "The caller, or null", body = Visitor)))]
pub async fn who_am_i(caller: Option<Extension<Caller>>) -> Json<Visitor> {
    Json(Visitor { player: caller.map(|Extension(Caller(player))| describe(&player)) })
}

fn describe(player: &PlayerRecord) -> Player {
    Player { id: player.id.clone(), name: player.name.clone() }
}

/// Lists the caller's record on each level that they have opened.
#[utoipa::path(get, path = "/me/progress", tag = "players",
    responses((status = OK, description = "Every record", body = Page<Progress>)))]
pub async fn list_progress(
    State(app): AppState,
    Caller(player): Caller,
) -> Result<Json<Page<Progress>>> {
    Ok(Json(Page::whole(app.store.read.progress(player.key).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SessionFilter {
    /// Only the sessions of this level.
    level: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u16>,
    /// The `next` of the page before.
    cursor: Option<String>,
}

/// Lists the caller's sessions, the most recently played first.
#[utoipa::path(get, path = "/me/sessions", tag = "players", params(SessionFilter),
    responses((status = OK, description = "A page of sessions", body = Page<SessionSummary>)))]
pub async fn list_sessions(
    State(app): AppState,
    Caller(player): Caller,
    Params(filter): Params<SessionFilter>,
) -> Result<Json<Page<SessionSummary>>> {
    let limit = filter.limit.unwrap_or(DEFAULT_PAGE);
    if !(1..=LARGEST_PAGE).contains(&limit) {
        return Err(Error::MalformedUrl(format!("`limit` is from 1 to {LARGEST_PAGE}")));
    }
    let after = (filter.cursor.as_deref().map(str::parse).transpose())
        .map_err(|_| Error::MalformedUrl("`cursor` is not the `next` of a page".to_owned()))?;
    Ok(Json(app.store.read.sessions_of(player.key, filter.level.as_deref(), after, limit).await?))
}
