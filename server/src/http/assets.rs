//! The client, which the binary embeds.

use axum::http::header::{CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};

use super::compression::accepts;

pub struct Client {
    /// A hash of all the rest.
    pub build: &'static str,
    /// Starts the client. Each link's own tags go in place of its `{{card}}`.
    pub page: &'static str,
    pub assets: &'static [Asset],
    /// Files whose path is the same in every build, by that path.
    pub fixed: &'static [(&'static str, Asset)],
}

pub struct Asset {
    /// Holds a hash of the contents, so what it names never changes.
    pub name: &'static str,
    pub plain: &'static [u8],
    /// Content codings with their bytes, smallest first.
    pub encoded: &'static [(&'static str, &'static [u8])],
}

/// A path without an extension is a page, which the client draws itself.
pub(super) fn is_page(path: &str) -> bool {
    !path.starts_with("/assets/") && path.rsplit('/').next().is_none_or(|last| !last.contains('.'))
}

impl Client {
    pub(super) fn find(&self, path: &str, request: &HeaderMap) -> Option<Response> {
        if let Some(name) = path.strip_prefix("/assets/") {
            let asset = self.assets.iter().find(|asset| asset.name == name)?;
            return Some(asset.respond(request, "public, max-age=31536000, immutable"));
        }
        let (_, file) = self.fixed.iter().find(|(fixed, _)| *fixed == path)?;
        Some(file.respond(request, "no-cache"))
    }
}

impl Asset {
    fn respond(&self, request: &HeaderMap, caching: &'static str) -> Response {
        let encoded = self.encoded.iter().find(|(coding, _)| accepts(request, coding));
        let headers = [
            (CONTENT_TYPE, self.content_type()),
            (CACHE_CONTROL, caching),
            (VARY, "accept-encoding"),
        ];
        match encoded {
            Some(&(coding, bytes)) => {
                (headers, [(CONTENT_ENCODING, HeaderValue::from_static(coding))], bytes)
                    .into_response()
            }
            None => (headers, self.plain).into_response(),
        }
    }

    fn content_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            Some("wasm") => "application/wasm",
            Some("webmanifest") => "application/manifest+json",
            _ => "application/octet-stream",
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::http::header::ACCEPT_ENCODING;

    use super::*;

    #[test]
    fn the_smallest_accepted_coding_is_sent() {
        let asset = Asset { name: "a.js", plain: b"a", encoded: &[("br", b"b"), ("gzip", b"g")] };
        let coding_for = |accepted| {
            let request = [(ACCEPT_ENCODING, HeaderValue::from_static(accepted))];
            let response = asset.respond(&request.into_iter().collect(), "no-cache");
            response.headers().get(CONTENT_ENCODING).cloned()
        };
        assert_eq!(coding_for("gzip, deflate, br").unwrap(), "br");
        assert_eq!(coding_for("br;q=0, GZIP;q=0.5").unwrap(), "gzip");
        assert_eq!(coding_for("identity"), None);
    }
}
