//! What every request to the API passes through.

use anyhow::Context;
use axum::extract::{Request, State};
use axum::http::header::SET_COOKIE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::caller::{self, Address, Credential};
use super::origin;
use super::rate_limits::RateLimits;
use super::state::Service;
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::services::accounts::Players;

/// The routes that a stranger may use where the site has a join code.
const OPEN_ROUTES: [&str; 5] = [
    "/api/v1/guests",
    "/api/v1/openapi.json",
    "/api/v1/recover",
    "/api/v1/sign-in",
    "/api/v1/whoami",
];

pub async fn admit(
    State(config): Service<Config>,
    State(limits): Service<RateLimits>,
    State(players): Service<Players>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    limits.address_requests.take(Address::of(request.extensions()))?;
    if !request.method().is_safe() {
        origin::require_own(request.headers(), config.public_url.as_ref())?;
    }

    let mut renewal = None;
    if let Some(Credential { token, is_cookie }) = Credential::of(request.headers())
        && let Some(identity) = players.by_token(&token).await?
    {
        limits.player_requests.take(identity.key())?;
        request.extensions_mut().insert(identity);
        renewal = is_cookie.then(|| caller::cookie(&token, &config));
    } else if config.join_code.is_some() && !OPEN_ROUTES.contains(&request.uri().path()) {
        return Err(Error::JoinCodeNeeded);
    }

    // In a task of its own, a handler finishes its write even if the client hangs up, and its
    // panic becomes a problem document.
    let response = tokio::spawn(next.run(request)).await.context("a handler panicked")?;
    let renewal = renewal.filter(|_| !response.headers().contains_key(SET_COOKIE));
    Ok((renewal.map(|cookie| [(SET_COOKIE, cookie)]), response).into_response())
}
