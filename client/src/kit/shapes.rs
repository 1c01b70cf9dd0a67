//! The two views that boards are drawn with.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

use super::translate;

/// One shape. Drawing with this and [`place`] keeps the client small: every distinct `view!`
/// is a type of its own, with code of its own.
pub fn path(class: &'static str, data: impl Into<String>) -> AnyView {
    shape(class, data.into())
}

fn shape(class: &'static str, data: String) -> AnyView {
    view! { <path class=class d=data /> }.into_any()
}

/// Puts shapes that are drawn around the origin onto a cell. The class is on an inner group, so
/// that a stylesheet can transform them in place.
pub fn place(cell: Cell, class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    view! {
        <g style:transform=translate(cell)>
            <g class=class>{shapes}</g>
        </g>
    }
    .into_any()
}
