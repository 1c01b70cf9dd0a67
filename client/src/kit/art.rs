//! Bounds a game's styles. Its rules are all under the class `ID-art`, which only these wrappers
//! carry, so they cannot reach a shared part that happens to use the same class names.

use leptos::prelude::*;

/// Around SVG content that a game has drawn.
pub fn svg_art(game: &str, shapes: AnyView) -> AnyView {
    view! { <g class=format!("{game}-art")>{shapes}</g> }.into_any()
}

/// Around a game's own HTML. It has no box, so its content is laid out as if it were not there.
pub fn html_art(game: &str, content: AnyView) -> AnyView {
    view! { <div class=format!("art {game}-art")>{content}</div> }.into_any()
}
