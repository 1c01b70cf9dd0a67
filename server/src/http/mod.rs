//! The HTTP interface: the API under `/api/v1`, health, metrics and the client.

mod assets;
mod caller;
mod compression;
mod connections;
mod cookies;
mod extract;
mod gate;
mod headers;
mod monitoring;
mod observe;
mod occupancy;
mod openapi;
mod origin;
mod paging;
mod problem;
mod proxies;
mod rate_limits;
mod routes;
mod sse;
mod state;
mod throttle;
mod unfurls;
mod unread_body;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::Method;
use axum::http::request::Parts;
use axum::response::Response;
use axum::routing::get;
use tower::layer::layer_fn;
use tower::util::MapResponseLayer;

pub use self::assets::{Asset, Client};
use self::caller::Address;
pub use self::connections::{ConnectionRules, serve};
use self::gate::{Gate, Gated};
use self::observe::Observed;
pub use self::proxies::TrustedProxies;
use self::state::AppState;
use crate::platform::error::{Error, Result};
use crate::services::App;

pub fn router(app: &Arc<App>, client: &'static Client) -> Router {
    let state = AppState::new(app);
    let wrong_method = async || Error::MethodNotAllowed;
    let metrics = Arc::clone(&app.metrics);
    let observe = layer_fn(move |routes| Observed { routes, metrics: Arc::clone(&metrics) });
    let gate = Gate::new(&state);
    let gated = layer_fn(move |route| Gated { gate: Arc::clone(&gate), route: Arc::new(route) });
    let api = openapi::document(routes::all())
        .route("/metrics", get(monitoring::metrics))
        .route_layer(gated);
    api.route("/healthz", get(monitoring::health))
        .route("/posters/{*link}", get(unfurls::poster))
        .method_not_allowed_fallback(wrong_method)
        .fallback(async move |State(state): State<AppState>, request: Parts| {
            client_file(client, &state, request).await
        })
        .layer((
            observe,
            MapResponseLayer::new(move |response| headers::add_standard(response, client)),
        ))
        .with_state(state)
}

async fn client_file(client: &Client, state: &AppState, request: Parts) -> Result<Response> {
    const NOT_FOUND: Error = Error::NotFound("address");
    let path = request.uri.path();
    let is_api = path.split('/').nth(1) == Some("api");
    if is_api || !matches!(request.method, Method::GET | Method::HEAD) {
        Err(NOT_FOUND)
    } else if assets::is_page(path) {
        let address = Address::of(&request.extensions);
        unfurls::page(client.page, state, address, path, &request.headers).await
    } else {
        client.find(path, &request.headers).ok_or(NOT_FOUND)
    }
}
