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
mod unread_body;

use std::sync::Arc;

use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use axum::routing::get;
use axum::{Router, middleware};
use tower::layer::layer_fn;
use tower::util::MapResponseLayer;

pub use self::assets::{Asset, Client};
pub use self::connections::{ConnectionRules, serve};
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
    let api = openapi::document(routes::all())
        .route("/metrics", get(monitoring::metrics))
        .route_layer(middleware::from_fn_with_state(state.clone(), gate::admit));
    api.route("/healthz", get(monitoring::health))
        .method_not_allowed_fallback(wrong_method)
        .fallback(async move |method, uri, headers| client_file(client, &method, &uri, &headers))
        .layer((
            observe,
            MapResponseLayer::new(move |response| headers::add_standard(response, client)),
        ))
        .with_state(state)
}

fn client_file(
    client: &Client,
    method: &Method,
    uri: &Uri,
    headers: &HeaderMap,
) -> Result<Response> {
    let is_api = uri.path().split('/').nth(1) == Some("api");
    let is_read = matches!(*method, Method::GET | Method::HEAD);
    let file = if is_read && !is_api { client.find(uri.path(), headers) } else { None };
    file.ok_or(Error::NotFound("address"))
}
