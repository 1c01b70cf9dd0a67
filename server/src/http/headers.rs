//! The headers on every response.

use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;

use super::Client;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self' data:; connect-src 'self'; worker-src 'self'; \
    manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const BUILD: HeaderName = HeaderName::from_static("x-turnstone-build");
pub const RESOURCE_POLICY: HeaderName = HeaderName::from_static("cross-origin-resource-policy");

static STANDARD: [(HeaderName, HeaderValue); 6] = [
    (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY)),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    // Addresses can hold invitations, which other sites must not learn.
    (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (RESOURCE_POLICY, HeaderValue::from_static("same-origin")),
    (
        HeaderName::from_static("permissions-policy"),
        HeaderValue::from_static("camera=(), geolocation=(), microphone=()"),
    ),
];

/// Adds each standard header that the handler did not set itself.
pub fn add_standard(mut response: Response, client: &Client) -> Response {
    response.headers_mut().reserve(STANDARD.len() + 3);
    for (name, value) in &STANDARD {
        response.headers_mut().entry(name).or_insert_with(|| value.clone());
    }
    // Lets a page that was open during an upgrade notice that it is out of date.
    response.headers_mut().insert(BUILD, HeaderValue::from_static(client.build));
    response
}
