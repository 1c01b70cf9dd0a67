//! The art of the settings, which the page lists and does not load.

use gloo_net::http::Request;
use leptos::prelude::document;

/// A setting's SVG file. `None` if it cannot be had just now.
pub async fn fetch(setting: &str) -> Option<String> {
    let files = document().document_element()?.get_attribute("data-scenery")?;
    let stem = format!("/scenery-{setting}-");
    let url = files.split(' ').find(|url| url.contains(&stem))?;
    let response = Request::get(url).send().await.ok().filter(|response| response.ok())?;
    // A proxy's page of its own must not end up in the document.
    let is_art = response.headers().get("content-type")?.starts_with("image/svg+xml");
    response.text().await.ok().filter(|_| is_art)
}
