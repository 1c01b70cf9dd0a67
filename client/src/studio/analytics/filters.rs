//! The filters of a page. They live in its address, so that a filtered page can be linked to.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate, use_query_map};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::Bots;

use crate::ui::{group, menu};

/// All of the page's query, which the API takes as it is.
pub fn query() -> Memo<Query> {
    let query = use_query_map();
    Memo::new(move |_| {
        query.read().latest_values().fold(Query::new(), |all, (key, value)| all.with(key, &value))
    })
}

pub fn value(key: &str) -> String {
    use_query_map().read_untracked().get(key).unwrap_or_default()
}

/// Sets one key of the address. An empty value removes it.
pub fn setter(key: &'static str) -> Box<dyn Fn(String)> {
    let location = use_location();
    let navigate = use_navigate();
    Box::new(move |value| {
        let mut query = location.query.get_untracked();
        query.remove(key);
        if !value.is_empty() {
            query.insert(key, value);
        }
        let address = location.pathname.get_untracked() + &query.to_query_string();
        navigate(
            &address,
            NavigateOptions { replace: true, scroll: false, ..NavigateOptions::default() },
        );
    })
}

/// Dates and bots, after a first filter that is the page's own.
pub fn filters(first: AnyView) -> AnyView {
    let players =
        [("", "People"), (Bots::Only.into(), "Bots"), (Bots::Include.into(), "People and bots")];
    group(
        "row filters",
        vec![
            first,
            menu("Players", &players, &value("bots"), setter("bots")),
            day("From", "from"),
            day("To", "to"),
        ],
    )
}

fn day(label: &'static str, key: &'static str) -> AnyView {
    let set = setter(key);
    // On leaving the field, since a date that is being typed passes through many others.
    let apply = move |event: web_sys::FocusEvent| {
        let typed = event_target_value(&event);
        if typed != event_target::<web_sys::HtmlInputElement>(&event).default_value() {
            set(typed);
        }
    };
    view! { <label class="row">{label}<input class="input" type="date" value=value(key) on:focusout=apply /></label> }.into_any()
}
