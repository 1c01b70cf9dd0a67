//! The filters that the pages of analytics have in common.

use leptos::prelude::*;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::Bots;

use crate::pages::filters;
pub use crate::pages::filters::{Rewriter, rewriter, setter, value};
use crate::ui::{group, menu};

/// The page's filters, which the API takes as they are.
pub fn query() -> Memo<Query> {
    filters::watch(&["game", "level", "revision", "bots", "from", "to"])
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
