//! What every request to the API passes through.

use anyhow::Context;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::caller::{self, Address};
use super::cookies::{Cookies, SentCookies};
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
    State(cookies): Service<Cookies>,
    State(limits): Service<RateLimits>,
    State(players): Service<Players>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    limits.address_requests.take(Address::of(request.extensions()))?;
    if !request.method().is_safe() {
        origin::require_own(request.headers(), config.public_url.as_ref())?;
    }

    let sent = SentCookies::of(request.headers());
    let mut used = None;
    if let Some(token) = caller::bearer_token(request.headers()).or_else(|| cookies.token(&sent))
        && let Some(identity) = players.by_token(&token).await?
    {
        limits.player_requests.take(identity.key())?;
        request.extensions_mut().insert(identity);
        used = Some(token);
    } else if config.join_code.is_some() && !OPEN_ROUTES.contains(&request.uri().path()) {
        return Err(Error::JoinCodeNeeded);
    }

    // In a task of its own, a handler finishes its write even if the client hangs up, and its
    // panic becomes a problem document.
    let response = tokio::spawn(next.run(request)).await.context("a handler panicked")?;
    if !cookies.changes_player(response.headers()) {
        return Ok(response);
    }
    let removals = cookies.remove_fallbacks(&sent, used.as_deref(), &players).await?;
    Ok((removals, response).into_response())
}
