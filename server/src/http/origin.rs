//! The site's own origin, and telling its pages from those of others.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use crate::platform::config::PublicUrl;
use crate::platform::error::{Error, Result};

/// Where the asker reached the site. Without a public URL there is no proxy, and so no TLS.
pub fn of_site(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> Option<String> {
    let by_host = || {
        let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
        (!host.as_str().contains('@')).then(|| format!("http://{host}"))
    };
    public_url.map(ToString::to_string).or_else(by_host)
}

/// Browsers name the page behind every write. Scripts name none, and carry no one else's cookie.
pub fn require_own(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> Result<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let is_host = (origin.split_once("://").zip(host))
        .is_some_and(|((_, authority), host)| authority.eq_ignore_ascii_case(host));
    let is_public = public_url.is_some_and(|url| url.as_str() == origin);
    if is_host || is_public { Ok(()) } else { Err(Error::ForeignOrigin) }
}
