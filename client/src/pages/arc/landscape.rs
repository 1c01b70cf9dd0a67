//! A chapter's landscape: its land, with its landmark in the middle.

use leptos::prelude::*;
use turnstone_shared::api::{ChapterSummary, GameSummary};

use crate::kit::path;

/// A page that shows a landscape needs these once.
pub fn drawings() -> AnyView {
    view! { <div hidden inner_html=include_str!("landmarks.svg")></div> }.into_any()
}

/// A chapter without a setting lies in its game's own land. Lights go on once it is won.
pub fn landscape(game: &GameSummary, chapter: &ChapterSummary, is_lit: bool) -> AnyView {
    let land = chapter.setting.as_ref().unwrap_or(&game.id);
    let landmark = chapter.landmark.as_deref().unwrap_or_default();
    let copy = |href: String| view! { <use href=href /> }.into_any();
    let layers = vec![
        path("ink-ground", "M-900 0H900v400H-900z"),
        copy(format!("#land-{land}")),
        copy(format!("#landmark-{landmark}")),
    ];
    let lights = if is_lit { " lit" } else { "" };
    view! {
        <div class=format!("landscape land-{land} at-{landmark}{lights}")>
            <svg viewBox="-150 -145 300 165" aria-hidden="true">{layers}</svg>
        </div>
    }
    .into_any()
}
