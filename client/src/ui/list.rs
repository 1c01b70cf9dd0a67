//! A list of the API, fetched a page at a time.

use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use turnstone_shared::api::Page;
use turnstone_shared::core::json::Json;

use super::{Task, live, paragraph, text_button};
use crate::net::{Listing, Pages};

#[derive(Clone)]
struct Source {
    pages: Pages,
    if_empty: &'static str,
    draw: Draw,
}

type Draw = Arc<dyn Fn(&Json) -> Option<AnyView> + Send + Sync>;

pub fn list<T: DeserializeOwned>(
    class: &'static str,
    listing: Listing<T>,
    if_empty: &'static str,
    draw: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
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
    let task = Task::default();
    let page = RwSignal::new(None::<Page<Json>>);
    let is_first = cursor.is_none();
    let request = StoredValue::new((source.pages.clone(), cursor));
    let fetch = move || {
        let (pages, cursor) = request.get_value();
        task.run(async move {
            page.try_set(Some(pages.fetch(cursor.as_deref()).await?));
            Ok(())
        });
    };
    if is_first {
        fetch();
    }
    live(move || match &*page.read() {
        None if task.is_running() => item("whole-row loading", paragraph("unseen", "Loading")),
        None => {
            let verb = if is_first { "Try again" } else { "Show more" };
            item("whole-row", vec![task.error_message(), text_button("", verb, fetch)].into_any())
        }
        Some(page) if is_first && page.items.is_empty() => {
            item("whole-row", paragraph("empty", source.if_empty))
        }
        Some(page) => untrack(|| {
            let entries = page.items.iter().filter_map(&*source.draw).map(|entry| item("", entry));
            let rest = page.next.clone().map(|next| page_of(source.clone(), Some(next)));
            entries.chain(rest).collect::<Vec<_>>().into_any()
        }),
    })
}
