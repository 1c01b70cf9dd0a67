//! The routes for an operator's tools: `/healthz` and `/metrics`.

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;

use super::caller::Address;
use super::proxies;
use super::state::Service;
use crate::platform::config::Config;
use crate::platform::error::Result;
use crate::platform::metrics::MEDIA_TYPE;
use crate::services::access::{Identity, Operator};
use crate::services::monitoring::Monitoring;

pub async fn health(State(monitoring): Service<Monitoring>) -> Result<&'static str> {
    monitoring.check_health().await?;
    Ok("ok\n")
}

pub async fn metrics(
    State(config): Service<Config>,
    State(monitoring): Service<Monitoring>,
    address: Address,
    identity: Option<Identity>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    // A proxy on this machine makes everyone look local.
    let may_be_relayed = config.public_url.is_some() || proxies::is_relayed(&headers);
    let operator = Operator::admit(address.is_loopback() && !may_be_relayed, identity.as_ref())?;
    Ok(([(header::CONTENT_TYPE, MEDIA_TYPE)], monitoring.metrics(&operator).await?))
}
