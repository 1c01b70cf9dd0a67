//! Guests, and what the caller has played.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{
    Guest, LevelProgress, LevelRef, NewGuest, Page, Player, Purpose, SessionSummary, Visitor,
};
use utoipa::IntoParams;

use crate::http::caller::{Address, Caller};
use crate::http::cookies::{Cookies, SentCookies, SetCookies};
use crate::http::extract::{Body, Params};
use crate::http::paging::Paging;
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::platform::names;
use crate::services::SessionSelection;
use crate::services::access::Identity;
use crate::services::accounts::Players;
use crate::services::play::Sessions;
use crate::services::ranking::Ranking;
use crate::services::site::Site;

/// Makes a player, and signs the browser in as them.
#[utoipa::path(post, path = "/guests", tag = "players", security(()), request_body = NewGuest,
    responses((status = CREATED, description = "The player and their token", body = Guest)))]
pub async fn create_guest(
    State(config): Service<Config>,
    State(cookies): Service<Cookies>,
    State(limits): Service<RateLimits>,
    State(players): Service<Players>,
    address: Address,
    Body(NewGuest { join_code }): Body<NewGuest>,
) -> Result<impl IntoResponse> {
    if let Some(expected) = &config.join_code {
        let given = join_code.ok_or(Error::JoinCodeNeeded)?;
        let is_right = names::fold(&given) == names::fold(expected);
        let attempt = async { is_right.then_some(()).ok_or(Error::WrongJoinCode) };
        limits.throttle.guess(address, None, attempt).await?;
    }
    limits.guests.take(address)?;
    let guest = players.create_guest().await?;
    Ok((StatusCode::CREATED, cookies.sign_in(&guest.token), Json(guest)))
}

/// Says who the caller is.
#[utoipa::path(get, path = "/me", tag = "players",
    responses((status = OK, description = "The caller", body = Player)))]
pub async fn get_me(Caller(caller): Caller) -> Json<Player> {
    Json(caller.describe())
}

/// Says who the caller is, if anyone, without ever refusing. It renews a browser's cookie.
#[utoipa::path(get, path = "/whoami", tag = "players", security((), ("token" = []), ("cookie" = [])),
    responses((status = OK, description = "The caller, or null", body = Visitor)))]
pub async fn who_am_i(
    State(config): Service<Config>,
    State(cookies): Service<Cookies>,
    State(site): Service<Site>,
    caller: Option<Identity>,
    headers: HeaderMap,
) -> (Option<SetCookies>, Json<Visitor>) {
    let renewal = caller.is_some().then(|| cookies.renew(&SentCookies::of(&headers)));
    let visitor = Visitor {
        player: caller.as_ref().map(Identity::describe),
        join_code_needed: caller.is_none() && config.join_code.is_some(),
        standing: caller.as_ref().map(Identity::account_status).unwrap_or_default(),
        public_url: config.public_url.as_ref().map(|url| url.as_str().to_owned()),
        site_name: site.name().await,
    };
    (renewal, Json(visitor))
}

/// Lists the caller's record on each level that they have opened.
#[utoipa::path(get, path = "/me/progress", tag = "players",
    responses((status = OK, description = "Every record", body = Page<LevelProgress>)))]
pub async fn list_progress(
    State(ranking): Service<Ranking>,
    Caller(caller): Caller,
) -> Result<Json<Page<LevelProgress>>> {
    Ok(Json(Page::whole(ranking.progress(caller.key()).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SessionFilter {
    /// Only the sessions of this level, or those that came by the playtest link with this code.
    #[param(value_type = Option<String>)]
    level: Option<LevelRef>,
    #[param(inline)]
    purpose: Option<Purpose>,
}

/// Lists the caller's sessions, the most recently played first.
#[utoipa::path(get, path = "/me/sessions", tag = "players", params(SessionFilter, Paging),
    responses((status = OK, description = "A page of sessions", body = Page<SessionSummary>)))]
pub async fn list_sessions(
    State(sessions): Service<Sessions>,
    Caller(caller): Caller,
    Params(SessionFilter { level, purpose }): Params<SessionFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<SessionSummary>>> {
    let selection = SessionSelection { level, purpose };
    Ok(Json(sessions.list(caller.key(), &selection, paging.cursor()?, paging.limit()?).await?))
}
