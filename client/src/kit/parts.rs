//! Small pieces of interface that games share.

use leptos::prelude::*;

use crate::ui::Icon;

/// A counter for the status strip. `name` says to a screen reader what the icon says to the eye.
pub fn chip(icon: Icon, name: &'static str, value: Signal<String>) -> AnyView {
    view! {
        <span class="chip" role="img" title=name aria-label=move || format!("{name}: {}", value.get())>
            {icon.view()}
            {value}
        </span>
    }
    .into_any()
}

/// Holds a [`Scene::panel`](super::Scene::panel).
pub fn details_panel(panel: AnyView) -> AnyView {
    view! { <aside class="panel" aria-label="Details" tabindex="0">{panel}</aside> }.into_any()
}

/// An illustrated list. Each picture is SVG content that fills cell (0, 0).
pub fn legend(entries: Vec<(AnyView, &'static str, &'static str)>) -> AnyView {
    let entry = |(picture, name, meaning): (AnyView, &'static str, &'static str)| {
        view! {
            <li>
                <svg viewBox="-10 -10 120 120" aria-hidden="true">{picture}</svg>
                <p><strong>{name}</strong>" "{meaning}</p>
            </li>
        }
    };
    view! { <ul class="legend">{entries.into_iter().map(entry).collect_view()}</ul> }.into_any()
}
