//! The client's page with the tags that chat programs read, and the pictures that those name.
//!
//! Neither passes through the gate, so neither can depend on a token.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRef, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};

use super::caller::Address;
use super::rate_limits::RateLimits;
use super::state::{AppState, Service};
use super::{compression, headers, origin};
use crate::platform::config::Config;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{self, Scheduler};
use crate::services::site::Site;
use crate::services::unfurls::{Card, Link, POSTER_HEIGHT, POSTER_WIDTH, Unfurls};

/// Where the client's page takes its title and tags.
const PLACEHOLDER: &str = "{{card}}";
/// Stands where a link's path would, in the address of the site's own poster.
const PLAIN: &str = "/site";
/// Also how long a cache may go on showing the poster of what has been hidden since.
const POSTER_CACHING: &str = "public, max-age=600";

/// The page that starts the client. It is served whatever becomes of its card.
pub async fn page(
    template: &str,
    state: &AppState,
    address: Address,
    path: &str,
    request: &HeaderMap,
) -> Result<Response> {
    let limits = Arc::<RateLimits>::from_ref(state);
    let link = Link::of_path(path).filter(|_| limits.cards.take(address).is_ok());
    let card = match link {
        Some(link) => Arc::<Unfurls>::from_ref(state).card(link).await.unwrap_or_else(|error| {
            if !matches!(error, Error::NotFound(_)) {
                tracing::error!(?error, "could not make a link's card");
            }
            Card::plain()
        }),
        None => Card::plain(),
    };
    let site_name = Arc::<Site>::from_ref(state).name().await;
    let origin = origin::of_site(request, Arc::<Config>::from_ref(state).public_url.as_ref());
    let head = head(&card, &site_name, origin.as_deref(), path);
    let page = ([(CACHE_CONTROL, "no-cache")], Html(template.replacen(PLACEHOLDER, &head, 1)));
    let scheduler = Arc::<Scheduler>::from_ref(state);
    compression::gzip(page.into_response(), compression::accepts(request, "gzip"), &scheduler).await
}

/// `/posters/PATH.png` is the picture of the page at `/PATH`.
pub async fn poster(
    State(unfurls): Service<Unfurls>,
    State(limits): Service<RateLimits>,
    address: Address,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response> {
    limits.cards.take(address)?;
    let path = uri.path().strip_prefix("/posters").and_then(|rest| rest.strip_suffix(".png"));
    let Card { poster, .. } = match path {
        Some(PLAIN) => Card::plain(),
        path => {
            unfurls.card(path.and_then(Link::of_path).ok_or(Error::NotFound("picture"))?).await?
        }
    };
    let tag = format!("\"{}\"", poster.version());
    let is_known = request.get(IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let caching = [
        (ETAG, tag),
        (CACHE_CONTROL, POSTER_CACHING.to_owned()),
        // Some chat programs have the reader's browser fetch it.
        (headers::RESOURCE_POLICY, "cross-origin".to_owned()),
    ];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let png = match unfurls.drawn(&poster) {
        Some(png) => png,
        None => {
            limits.posters.take(address)?;
            let draw = async move { unfurls.draw(poster).await };
            scheduler::on_behalf_of(address.into(), draw).await??
        }
    };
    Ok((caching, [(CONTENT_TYPE, "image/png")], Bytes::from_owner(png)).into_response())
}

/// The plain card leaves out its page's path, which may hold an invitation or some other code.
fn head(card: &Card, site_name: &str, origin: Option<&str>, path: &str) -> String {
    let title = card.title.as_deref().unwrap_or(site_name);
    let tab = card.title.as_ref().map_or(title.to_owned(), |it| format!("{it} · {site_name}"));
    let mut tags = vec![
        format!("<title>{}</title>", escape(&tab)),
        meta("name", "description", &card.description),
        meta("name", "twitter:card", "summary_large_image"),
        meta("property", "og:type", "website"),
        meta("property", "og:site_name", site_name),
        meta("property", "og:title", title),
        meta("property", "og:description", &card.description),
    ];
    if let Some(origin) = origin {
        let subject = card.link.as_ref().map_or(PLAIN.to_owned(), Link::to_string);
        // Chat programs keep a picture by its address, for long.
        let image = format!("{origin}/posters{subject}.png?v={}", card.poster.version());
        tags.extend([
            meta("property", "og:image", &image),
            meta("property", "og:image:width", &POSTER_WIDTH.to_string()),
            meta("property", "og:image:height", &POSTER_HEIGHT.to_string()),
        ]);
        if card.link.is_some() {
            tags.push(meta("property", "og:image:alt", "The board before the first move"));
            tags.push(meta("property", "og:url", &format!("{origin}{path}")));
        }
    }
    tags.join("\n    ")
}

fn meta(attribute: &str, key: &str, content: &str) -> String {
    format!("<meta {attribute}=\"{key}\" content=\"{}\">", escape(content))
}

/// For an element's text, or an attribute in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
