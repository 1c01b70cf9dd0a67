//! Draws the rough picture that a list has of a large level.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::miniature::Feature;

use super::{CELL, cells_path};

/// Its `viewBox` and its SVG content.
pub fn miniature(rows: &[String]) -> (String, AnyView) {
    let layer = |feature: Feature| {
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            let shown = (0..).zip(row.chars()).filter(move |&(_, it)| it == feature.symbol());
            shown.map(move |(x, _)| Cell::new(x, y))
        });
        view! { <path class=class(feature) d=cells_path(cells) /> }
    };
    let size = |cells: usize| cells as i32 * CELL;
    let view_box =
        format!("0 0 {} {}", size(rows.first().map_or(0, String::len)), size(rows.len()));
    (view_box, Vec::from(Feature::ALL.map(layer)).into_any())
}

fn class(feature: Feature) -> &'static str {
    match feature {
        Feature::Ground => "miniature-ground",
        Feature::Solid => "miniature-solid",
        Feature::Danger => "miniature-danger",
        Feature::Goal => "miniature-goal",
        Feature::Player => "miniature-player",
    }
}
