//! Who is asking: a bearer token from a script, or a cookie from a browser.

use std::net::{IpAddr, Ipv6Addr};

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, HeaderValue, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use turnstone_shared::api::Role;

use crate::platform::config::{Config, PublicUrl};
use crate::platform::error::{Error, Result};
use crate::services::PlayerKey;
use crate::services::access::{Admin, Analyst, Identity};

pub const COOKIE: &str = "turnstone";
/// The longest that browsers allow.
const COOKIE_LIFE: Duration = Duration::days(400);

/// The player whom the gate recognised. As an extractor, it refuses anyone else, and any change
/// by one who is suspended.
pub struct Caller(pub Identity);

/// The player who is looking, on a route that anyone may use.
pub struct Viewer(pub Option<PlayerKey>);

/// Admits the suspended whatever the method, so it is only for routes that they must keep: signing
/// out, and securing or deleting their account.
impl<S: Sync> FromRequestParts<S> for Identity {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        identity(parts)
    }
}

impl<S: Sync> OptionalFromRequestParts<S> for Identity {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>> {
        Ok(identity(parts).ok())
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let identity = identity(parts)?;
        if !parts.method.is_safe() {
            identity.require(Role::Player)?;
        }
        Ok(Self(identity))
    }
}

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self(identity(parts).ok().map(|identity| identity.key())))
    }
}

impl<S: Sync> FromRequestParts<S> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        identity(parts)?.admin()
    }
}

impl<S: Sync> FromRequestParts<S> for Analyst {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        identity(parts)?.analyst()
    }
}

fn identity(parts: &Parts) -> Result<Identity> {
    parts.extensions.get().cloned().ok_or(Error::Unauthenticated)
}

/// Where a request came from. One IPv6 household has a whole /64, so that counts as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(Option<IpAddr>);

impl Address {
    pub fn of(request: &Extensions) -> Self {
        request.get().copied().unwrap_or(Self(None))
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_some_and(|ip| ip.is_loopback())
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(Some(match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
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

/// The `Set-Cookie` value that has a browser forget its token.
pub fn no_cookie() -> String {
    Cookie::build(COOKIE).path("/").removal().to_string()
}
