//! A list of the API, fetched a page at a time.

use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use turnstone_shared::api::Page;
use turnstone_shared::core::json::Json;

use super::{Empty, Latest, live, paragraph, text_button};
use crate::net::{Listing, Pages};

#[derive(Clone)]
struct Source {
    pages: Pages,
    if_empty: Empty,
    draw: Draw,
}

type Draw = Arc<dyn Fn(&Json) -> Option<AnyView> + Send + Sync>;

pub fn list<T: DeserializeOwned>(
    class: &'static str,
    listing: Listing<T>,
    if_empty: impl Into<Empty>,
    draw: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let if_empty = if_empty.into();
    let draw = Arc::new(move |item: &Json| serde_json::from_str(item.get()).ok().map(&draw));
    items(class, vec![page_of(Source { pages: listing.into_pages(), if_empty, draw }, None)])
}

/// A list whose entries are at hand.
pub fn fixed_list(class: &'static str, entries: impl IntoIterator<Item = AnyView>) -> AnyView {
    items(class, entries.into_iter().map(|entry| item("", entry)).collect())
}

fn items(class: &'static str, items: Vec<AnyView>) -> AnyView {
    view! { <ul class=class>{items}</ul> }.into_any()
}

fn item(class: &'static str, content: AnyView) -> AnyView {
    view! { <li class=class>{content}</li> }.into_any()
}

/// The first page is fetched at once. A later one is a button until it is asked for.
fn page_of(source: Source, cursor: Option<String>) -> AnyView {
    let fetching = Latest::default();
    let page = RwSignal::new(None::<Page<Json>>);
    let is_first = cursor.is_none();
    let request = StoredValue::new((source.pages.clone(), cursor));
    let fetch = move || {
        let request = move || {
            let (pages, cursor) = request.get_value();
            async move { pages.fetch(cursor.as_deref()).await }
        };
        fetching.load(request, move |fetched| page.set(Some(fetched)));
    };
    if is_first {
        fetch();
    }
    live(move || match &*page.read() {
        None if fetching.is_pending() => {
            let parts = vec![paragraph("unseen", "Loading"), fetching.error_message()];
            item("whole-row loading", parts.into_any())
        }
        None if fetching.has_failed() => item("whole-row", fetching.error_message()),
        None => item("whole-row", text_button("", "Show more", fetch)),
        Some(page) if is_first && page.items.is_empty() => {
            item("whole-row", source.if_empty.view())
        }
        Some(page) => untrack(|| {
            let entries = page.items.iter().filter_map(&*source.draw).map(|entry| item("", entry));
            let rest = page.next.clone().map(|next| page_of(source.clone(), Some(next)));
            entries.chain(rest).collect::<Vec<_>>().into_any()
        }),
    })
}
