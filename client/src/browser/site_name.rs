//! The site's name. It is stored, so that a page has it before the server answers, and offline.

use leptos::prelude::*;
use turnstone_shared::api::SiteSettings;

use super::storage;

const KEY: &str = "turnstone.site";

thread_local! {
    static NAME: ArcRwSignal<Option<String>> = ArcRwSignal::new(storage::read_text(KEY));
}

/// Reactive. `None` unless an admin has named the site.
pub fn given() -> Option<String> {
    NAME.with(ArcRwSignal::get)
}

/// Reactive.
pub fn shown() -> String {
    given().unwrap_or_else(|| SiteSettings::DEFAULT_NAME.to_owned())
}

/// Takes the name from a reply. The stand-in for the server knows none, and sends an empty one.
pub fn learn(name: &str) {
    if name.is_empty() || name == untrack(shown) {
        return;
    }
    let given = (name != SiteSettings::DEFAULT_NAME).then(|| name.to_owned());
    match &given {
        Some(name) => _ = storage::try_write_text(KEY, name),
        None => storage::remove(KEY),
    }
    NAME.with(|shown| shown.set(given));
}
