//! The HTTP interface.

mod assets;
mod headers;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::routing::get;
use tower::util::MapResponseLayer;

pub fn router() -> Router {
    let client = async |uri: Uri, request: HeaderMap| {
        let is_api = uri.path().starts_with("/api/");
        assets::find(uri.path(), &request).filter(|_| !is_api).ok_or(StatusCode::NOT_FOUND)
    };
    Router::new().fallback(get(client)).layer(MapResponseLayer::new(headers::add_standard))
}
