//! The routes for an operator's tools: `/healthz` and `/metrics`.

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use turnstone_shared::api::Role;

use super::caller::Address;
use super::{AppState, proxies};
use crate::error::{Error, Result};
use crate::metrics::{self, Readings};
use crate::players::Identity;

/// A full disk leaves this healthy: games can still be read, and a restart would mend nothing.
pub async fn health(State(app): AppState) -> Result<&'static str> {
    app.store.read.ping().await?;
    Ok("ok\n")
}

/// Figures show when and how much a site is used, so they are for analysts and for its own machine.
pub async fn metrics(
    State(app): AppState,
    address: Address,
    identity: Option<Identity>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    // A proxy on this machine makes everyone look local.
    let may_be_relayed = app.config.public_url.is_some() || proxies::is_relayed(&headers);
    if may_be_relayed || !address.is_loopback() {
        identity.ok_or(Error::Unauthenticated)?.require(Role::Analyst)?;
    }

    let (cached_sessions, cached_bytes) = app.sessions.cache_usage();
    let followed = app.analytics.entries_followed().await;
    let log_entries = app.store.read.end_of_feed().await?.entry;
    let readings = Readings {
        log_entries,
        analytics_backlog: followed.ok().map(|followed| log_entries - followed),
        database_bytes: app.store.read.bytes().await?,
        waiting_writes: app.store.write.waiting(),
        cached_sessions,
        cached_bytes,
    };
    Ok(([(header::CONTENT_TYPE, metrics::MEDIA_TYPE)], app.metrics.report(&readings)?))
}
