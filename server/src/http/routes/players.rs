//! Guests, and what the caller has played.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::SET_COOKIE;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{Guest, NewGuest, Page, Player, Progress, SessionSummary, Visitor};
use utoipa::IntoParams;

use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::{self, Address, Caller};
use crate::http::extract::{Body, Params};
use crate::http::paging::Paging;
use crate::players::Identity;
use crate::store::PlayerRecord;
use crate::text;

/// Makes a player, and signs the browser in as them.
#[utoipa::path(post, path = "/guests", tag = "players", security(()), request_body = NewGuest,
    responses((status = CREATED, description = "The player and their token", body = Guest)))]
pub async fn create_guest(
    State(app): AppState,
    address: Address,
    Body(NewGuest { join_code }): Body<NewGuest>,
) -> Result<impl IntoResponse> {
    if let Some(expected) = &app.config.join_code {
        let given = join_code.ok_or(Error::JoinCodeNeeded)?;
        let is_right = text::fold(&given) == text::fold(expected);
        let attempt = async { is_right.then_some(()).ok_or(Error::WrongJoinCode) };
        app.limits.throttle.guess(address, None, attempt).await?;
    }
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
pub async fn who_am_i(State(app): AppState, caller: Option<Identity>) -> Json<Visitor> {
    Json(Visitor {
        player: caller.as_ref().map(|caller| describe(&caller.player)),
        join_code_needed: caller.is_none() && app.config.join_code.is_some(),
        standing: caller.map(|caller| caller.standing).unwrap_or_default(),
    })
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
}

/// Lists the caller's sessions, the most recently played first.
#[utoipa::path(get, path = "/me/sessions", tag = "players", params(SessionFilter, Paging),
    responses((status = OK, description = "A page of sessions", body = Page<SessionSummary>)))]
pub async fn list_sessions(
    State(app): AppState,
    Caller(player): Caller,
    Params(filter): Params<SessionFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<SessionSummary>>> {
    let (after, limit) = (paging.cursor()?, paging.limit()?);
    Ok(Json(app.store.read.sessions_of(player.key, filter.level.as_deref(), after, limit).await?))
}
