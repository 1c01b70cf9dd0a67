//! A numbered list whose rows can be moved and removed.

use leptos::prelude::*;

use crate::ui::{Icon, fixed_list, icon_button, paragraph};

/// Call it where it is drawn again when `items` change.
pub fn ordered_rows<T: Send + Sync + 'static>(
    items: RwSignal<Vec<T>>,
    name: impl Fn(&T) -> String,
) -> AnyView {
    let names: Vec<_> = items.read().iter().map(name).collect();
    let count = names.len();
    let row = |(place, name): (usize, String)| {
        let swap_with = move |other: usize| items.write().swap(place, other);
        vec![
            paragraph("grow strong", &format!("{}. {name}", place + 1)),
            icon_button(Icon::UP, "Move up", "quiet", place > 0, move || swap_with(place - 1)),
            icon_button(Icon::DOWN, "Move down", "quiet", place + 1 < count, move || {
                swap_with(place + 1)
            }),
            icon_button(Icon::CLOSE, "Remove", "quiet", true, move || {
                _ = items.write().remove(place)
            }),
        ]
        .into_any()
    };
    fixed_list("rows", names.into_iter().enumerate().map(row))
}
