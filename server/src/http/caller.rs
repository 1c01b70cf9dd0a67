//! Who is asking: a bearer token from a script, or a cookie from a browser.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, HeaderValue, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use super::PublicUrl;
use crate::app::Config;
use crate::error::{Error, Result};
use crate::store::PlayerRecord;

pub const COOKIE: &str = "turnstone";
/// The longest that browsers allow.
const COOKIE_LIFE: Duration = Duration::days(400);

/// The player whom the gate recognised. As an extractor, it refuses anyone else.
#[derive(Clone)]
pub struct Caller(pub Arc<PlayerRecord>);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        parts.extensions.remove().ok_or(Error::Unauthenticated)
    }
}

/// Where a request came from. One IPv6 household has a whole /64, so that counts as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(Option<IpAddr>);

impl Address {
    pub fn of(request: &Extensions) -> Self {
        let peer = request.get::<ConnectInfo<SocketAddr>>();
        Self(peer.map(|peer| match peer.ip().to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }))
    }
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self::of(&parts.extensions))
    }
}

pub struct Credential {
    pub token: String,
    pub is_cookie: bool,
}

impl Credential {
    /// Other schemes than `Bearer` are passed over, since a proxy in front may use them.
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let values = |name| headers.get_all(name).into_iter().map(HeaderValue::as_bytes);
        let bearer = values(header::AUTHORIZATION).find_map(|value| {
            let (scheme, token) = str::from_utf8(value).ok()?.split_once(' ')?;
            let token = scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())?;
            Some(Self { token, is_cookie: false })
        });
        bearer.or_else(|| {
            let cookies = values(header::COOKIE).map(String::from_utf8_lossy);
            let mut cookies = cookies.flat_map(Cookie::split_parse).flatten();
            let token = cookies.find(|cookie| cookie.name() == COOKIE)?.value().to_owned();
            Some(Self { token, is_cookie: true })
        })
    }
}

/// The `Set-Cookie` value that has a browser keep a token.
pub fn cookie(token: &str, config: &Config) -> String {
    Cookie::build((COOKIE, token))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(config.public_url.as_ref().is_some_and(PublicUrl::is_https))
        .max_age(COOKIE_LIFE)
        .to_string()
}
