//! A win's stars.

use leptos::prelude::*;

use super::Icon;

pub fn stars(earned: u8) -> AnyView {
    let star = |number| view! { <span class:earned={number <= earned}>{Icon::STAR.view()}</span> };
    view! {
        <span class="stars" role="img" aria-label=format!("{earned} of 3 stars")>
            {(1..=3).map(star).collect_view()}
        </span>
    }
    .into_any()
}
