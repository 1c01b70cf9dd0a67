//! Who is asking: a bearer token from a script, or a cookie from a browser.

use std::net::{IpAddr, Ipv6Addr};

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, header};
use turnstone_shared::api::Role;

use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Requester;
use crate::services::PlayerKey;
use crate::services::access::{Admin, Analyst, Identity};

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

impl From<Address> for Requester {
    fn from(address: Address) -> Self {
        Self::Stranger(address.0)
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

/// Other schemes than `Bearer` are passed over, since a proxy in front may use them.
pub fn bearer_token(headers: &HeaderMap) -> Option<String> {
    headers.get_all(header::AUTHORIZATION).into_iter().find_map(|value| {
        let (scheme, token) = str::from_utf8(value.as_bytes()).ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
    })
}
