//! The cookies in which a browser keeps its token.
//!
//! Browsers share cookies between the ports of a host, so each site has names of its own.
//!
//! The main cookie is set only when a browser is given a token. If it were renewed too, a slow
//! reply could put an old token back over a new one. Renewal goes to a spare instead, which is read
//! only once the main cookie has expired.

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderName};
use axum::response::AppendHeaders;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use crate::platform::config::{Config, PublicUrl};
use crate::platform::error::Result;
use crate::services::accounts::Players;

/// Read when a browser has neither of the site's own. It may be another site's, so it is never set.
pub const COMMON_NAME: &str = "turnstone";
/// The longest that browsers allow.
const LIFE: Duration = Duration::days(400);

pub type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;

/// The cookies that came with a request.
pub struct SentCookies(Vec<Cookie<'static>>);

/// This site's names and settings for them.
pub struct Cookies {
    main: String,
    spare: String,
    is_secure: bool,
}

impl Cookies {
    pub fn new(site: &str, config: &Config) -> Self {
        Self {
            main: format!("{COMMON_NAME}-{site}"),
            spare: format!("{COMMON_NAME}-{site}-spare"),
            is_secure: config.public_url.as_ref().is_some_and(PublicUrl::is_https),
        }
    }

    pub fn token(&self, sent: &SentCookies) -> Option<String> {
        [self.main.as_str(), self.spare.as_str(), COMMON_NAME]
            .into_iter()
            .find_map(|name| sent.value(name))
    }

    pub fn sign_in(&self, token: &str) -> SetCookies {
        set([self.keep(&self.main, token)])
    }

    pub fn sign_out(&self) -> SetCookies {
        set([removal(&self.main)])
    }

    /// Has the browser keep the token that it came with for a whole life from now.
    pub fn renew(&self, sent: &SentCookies) -> SetCookies {
        set(self.token(sent).map(|token| self.keep(&self.spare, &token)))
    }

    /// For a reply that signs in or out: removes the cookies that the browser would otherwise fall
    /// back on. `used` is the token that the request was recognised by, which may be revoked by now.
    pub async fn remove_fallbacks(
        &self,
        sent: &SentCookies,
        used: Option<&str>,
        players: &Players,
    ) -> Result<SetCookies> {
        let mut names = Vec::from_iter(sent.value(&self.spare).map(|_| self.spare.as_str()));
        if let Some(token) = sent.value(COMMON_NAME)
            && (used == Some(token.as_str()) || players.by_token(&token).await?.is_some())
        {
            names.push(COMMON_NAME);
        }
        Ok(set(names.into_iter().map(removal)))
    }

    /// Whether a reply signs the browser in or out.
    pub fn changes_player(&self, reply: &HeaderMap) -> bool {
        let cookies = reply.get_all(SET_COOKIE).into_iter();
        let mut cookies = cookies.filter_map(|line| Cookie::parse(line.to_str().ok()?).ok());
        cookies.any(|cookie| cookie.name() == self.main)
    }

    fn keep(&self, name: &str, token: &str) -> String {
        Cookie::build((name, token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.is_secure)
            .max_age(LIFE)
            .to_string()
    }
}

impl SentCookies {
    pub fn of(request: &HeaderMap) -> Self {
        let lines = request.get_all(COOKIE).into_iter();
        let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
        Self(lines.flat_map(Cookie::split_parse).flatten().map(Cookie::into_owned).collect())
    }

    fn value(&self, name: &str) -> Option<String> {
        self.0.iter().find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
    }
}

fn removal(name: &str) -> String {
    Cookie::build(name).path("/").removal().to_string()
}

fn set(cookies: impl IntoIterator<Item = String>) -> SetCookies {
    AppendHeaders(cookies.into_iter().map(|cookie| (SET_COOKIE, cookie)).collect())
}
