//! The HTTP interface: the API under `/api/v1`, the health check and the client.

mod assets;
mod caller;
mod extract;
mod gate;
mod headers;
mod openapi;
mod origin;
mod paging;
mod problem;
mod rate_limits;
mod routes;
mod throttle;

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use axum::routing::get;
use axum::{Router, middleware};
use tower::util::MapResponseLayer;

pub use self::origin::PublicUrl;
pub(crate) use self::rate_limits::RateLimits;
use crate::app::App;
use crate::error::{Error, Result};

type AppState = State<Arc<App>>;

pub fn router(app: &Arc<App>) -> Router {
    let wrong_method = async || Error::MethodNotAllowed;
    let api = openapi::document(routes::all())
        .route_layer(middleware::from_fn_with_state(Arc::clone(app), gate::admit));
    api.route("/healthz", get(health))
        .method_not_allowed_fallback(wrong_method)
        .fallback(client)
        .layer(MapResponseLayer::new(headers::add_standard))
        .with_state(Arc::clone(app))
}

async fn health(State(app): AppState) -> Result<&'static str> {
    app.store.read.ping().await?;
    Ok("ok\n")
}

async fn client(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response> {
    let is_api = uri.path().split('/').nth(1) == Some("api");
    let is_read = matches!(method, Method::GET | Method::HEAD);
    let file = if is_read && !is_api { assets::find(uri.path(), &headers) } else { None };
    file.ok_or(Error::NotFound("address"))
}
