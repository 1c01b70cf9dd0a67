//! What every request to the API passes through.

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::caller::{self, Address};
use super::cookies::{Cookies, SentCookies};
use super::rate_limits::RateLimits;
use super::state::Service;
use super::{compression, origin};
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{self, Scheduler};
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
    State(scheduler): Service<Scheduler>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let address = Address::of(request.extensions());
    limits.address_requests.take(address)?;
    if !request.method().is_safe() {
        origin::require_own(request.headers(), config.public_url.as_ref())?;
    }

    let sent = SentCookies::of(request.headers());
    let mut used = None;
    let mut requester = address.into();
    if let Some(token) = caller::bearer_token(request.headers()).or_else(|| cookies.token(&sent))
        && let Some(identity) = players.by_token(&token).await?
    {
        limits.player_requests.take(identity.key())?;
        requester = identity.key().into();
        request.extensions_mut().insert(identity);
        used = Some(token);
    } else if config.join_code.is_some() && !OPEN_ROUTES.contains(&request.uri().path()) {
        return Err(Error::JoinCodeNeeded);
    }

    let accepts_gzip = compression::accepts(request.headers(), "gzip");
    let answer =
        async move { compression::gzip(next.run(request).await, accepts_gzip, &scheduler).await };
    let response = scheduler::on_behalf_of(requester, answer).await??;
    if !cookies.changes_player(response.headers()) {
        return Ok(response);
    }
    let removals = cookies.remove_fallbacks(&sent, used.as_deref(), &players).await?;
    Ok((removals, response).into_response())
}
