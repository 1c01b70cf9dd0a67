//! What every request to the API passes through.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::extract::{FromRef, Request};
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use futures_util::future::BoxFuture;
use tower::Service;

use super::caller::{self, Address};
use super::cookies::{Cookies, SentCookies};
use super::rate_limits::RateLimits;
use super::state::AppState;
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

pub struct Gate {
    config: Arc<Config>,
    cookies: Arc<Cookies>,
    limits: Arc<RateLimits>,
    players: Arc<Players>,
    scheduler: Arc<Scheduler>,
}

/// A route behind the gate. Written as axum's `from_fn`, it would be copied twice more per request.
#[derive(Clone)]
pub struct Gated {
    pub gate: Arc<Gate>,
    pub route: Arc<Route>,
}

impl Service<Request> for Gated {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let Self { gate, route } = self.clone();
        Box::pin(async move { Ok(gate.admit(request, route).await.into_response()) })
    }
}

impl Gate {
    pub fn new(state: &AppState) -> Arc<Self> {
        Arc::new(Self {
            config: FromRef::from_ref(state),
            cookies: FromRef::from_ref(state),
            limits: FromRef::from_ref(state),
            players: FromRef::from_ref(state),
            scheduler: FromRef::from_ref(state),
        })
    }

    async fn admit(&self, mut request: Request, route: Arc<Route>) -> Result<Response> {
        let Self { config, cookies, limits, players, scheduler } = self;
        let address = Address::of(request.extensions());
        limits.address_requests.take(address)?;
        if !request.method().is_safe() {
            origin::require_own(request.headers(), config.public_url.as_ref())?;
        }

        let sent = SentCookies::of(request.headers());
        let mut used = None;
        let mut requester = address.into();
        if let Some(token) =
            caller::bearer_token(request.headers()).or_else(|| cookies.token(&sent))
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
        let scheduler = Arc::clone(scheduler);
        let answer = async move {
            let Ok(response) = Route::clone(&route).call(request).await;
            compression::gzip(response, accepts_gzip, &scheduler).await
        };
        let response = scheduler::on_behalf_of(requester, answer).await??;
        if !cookies.changes_player(response.headers()) {
            return Ok(response);
        }
        let removals = cookies.remove_fallbacks(&sent, used.as_deref(), players).await?;
        Ok((removals, response).into_response())
    }
}
