//! Telling this site's pages from those of others.

use std::fmt;
use std::str::FromStr;

use axum::http::{HeaderMap, Uri, header};

use crate::error::{Error, Result};

/// The address at which players reach the server, in the form that browsers give as `Origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected an address without a path, such as https://games.example";
        let url: Uri = text.to_ascii_lowercase().parse().map_err(|_| EXPECTED)?;
        let (scheme, usual_port) = match url.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(EXPECTED),
        };
        let host = url.host().filter(|_| url.path() == "/" && url.query().is_none());
        let host = host.ok_or(EXPECTED)?;
        Ok(Self(match url.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        }))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Browsers name the page behind every write. Scripts name none, and carry no one else's cookie.
pub fn require_own(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> Result<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let is_host = (origin.split_once("://").zip(host))
        .is_some_and(|((_, authority), host)| authority.eq_ignore_ascii_case(host));
    let is_public = public_url.is_some_and(|url| url.0 == origin);
    if is_host || is_public { Ok(()) } else { Err(Error::ForeignOrigin) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_reduced_to_its_origin() {
        let origin = |text: &str| text.parse::<PublicUrl>().ok().map(|url| url.to_string());
        assert_eq!(origin("HTTPS://Games.example:443/").unwrap(), "https://games.example");
        assert_eq!(origin("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        for bad in ["games.example", "ftp://games.example", "https://games.example/play", ""] {
            assert_eq!(origin(bad), None, "{bad}");
        }
    }
}
