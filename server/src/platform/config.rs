//! How an operator has set the server up.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use axum::http::Uri;

use super::clock::Clock;

#[derive(Clone, Debug)]
pub struct Config {
    pub data: PathBuf,
    pub public_url: Option<PublicUrl>,
    pub rate_limits: bool,
    /// What a stranger must give to become a player. Until then they see nothing.
    pub join_code: Option<String>,
    /// The memory for what is kept only to save work: see [`CacheBudgets`].
    pub cache_bytes: usize,
    /// What one player's levels, forks and offline games may take of the disk.
    pub quota_bytes: u64,
    /// How long an online opponent may take over a move before the win can be claimed.
    pub claim_after: Duration,
    pub sandbox: Sandbox,
    pub clock: Clock,
}

/// How the caches share their memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct CacheBudgets {
    pub sessions: usize,
    pub levels: usize,
    pub films: usize,
    pub posters: usize,
    pub analytics: usize,
}

impl CacheBudgets {
    pub fn of(bytes: usize) -> Self {
        Self {
            sessions: bytes / 2,
            levels: bytes / 4,
            films: bytes / 12,
            posters: bytes / 24,
            analytics: bytes / 8,
        }
    }
}

/// Where analysts' queries run, and within what limits.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// The `turnstone` binary.
    pub program: PathBuf,
    pub time: Duration,
    pub background_time: Duration,
    pub memory_mib: u16,
}

/// The address at which players reach the server, in the form that browsers give as `Origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    pub fn as_str(&self) -> &str {
        &self.0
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
