//! Passing effects that any board can use: particles, shock rings and waves across its cells.
//!
//! `effects.css` times them by `--beat`, so they follow the speed setting and end when the beat is
//! skipped. Each is invisible unless it is animating, so reduced motion shows none of them.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

use super::{Point, Stage, path};
use crate::ui::live;

/// However large the board, a wave is this many shapes at most.
const WAVE_BANDS: usize = 12;
/// Any number of particles at multiples of this many degrees are evenly spread.
const GOLDEN_ANGLE: u32 = 137;

/// Draws each beat's effects on new elements, since a reused one would not animate again.
pub fn during_beats(
    stage: Stage,
    draw: Box<dyn Fn(usize) -> Vec<AnyView> + Send + Sync>,
) -> AnyView {
    let is_odd = StoredValue::new(false);
    live(move || {
        let shapes = stage.beat().map(|beat| untrack(|| draw(beat))).unwrap_or_default();
        let mut slots = vec![view! { <g class="effects">{shapes}</g> }.into_any(), ().into_any()];
        is_odd.update_value(|is_odd| *is_odd ^= true);
        if is_odd.get_value() {
            slots.reverse();
        }
        slots
    })
}

/// Copies of a shape that fly out from the origin, as far as `--reach`, and sink by `--fall`.
pub fn particles(class: &'static str, shape: &'static str, count: u32) -> AnyView {
    let particle = |index: u32| {
        let share = 0.45 + 0.055 * (index * 7 % 11) as f32;
        ranked_path(shape.to_owned(), share, index * GOLDEN_ANGLE % 360)
    };
    group(format!("particles {class}"), (0..count).map(particle).collect())
}

/// A ring that grows from the origin to `--spread` cells across, and fades.
pub fn shock_ring() -> AnyView {
    path("shock-ring", "M0-50a50 50 0 1 0 .1 0z")
}

/// Lights up cells in order of their distance from one. `draw` gives the path data for those that
/// light up together, which it gets in the order of `cells`.
pub fn wave(
    class: &'static str,
    origin: Cell,
    cells: &[Cell],
    draw: &dyn Fn(Vec<Cell>) -> String,
) -> AnyView {
    let distance = |cell| Point::centre_of(origin).distance(Point::centre_of(cell));
    let farthest = cells.iter().map(|&cell| distance(cell)).fold(1.0, f64::max);
    let last = (WAVE_BANDS - 1) as f64;
    let mut bands = vec![Vec::new(); WAVE_BANDS];
    for &cell in cells {
        bands[(last * distance(cell) / farthest).round() as usize].push(cell);
    }
    let bands = bands.into_iter().enumerate().filter(|(_, band)| !band.is_empty());
    let shapes =
        bands.map(|(index, band)| ranked_path(draw(band), (index as f64 / last) as f32, 0));
    group(format!("wave {class}"), shapes.collect())
}

/// `share` is how far out it goes or lies, from 0 to 1.
fn ranked_path(data: String, share: f32, degrees: u32) -> AnyView {
    view! { <path d=data style=("--share", share.to_string()) style:rotate=format!("{degrees}deg") /> }
        .into_any()
}

fn group(class: String, shapes: Vec<AnyView>) -> AnyView {
    view! { <g class=class>{shapes}</g> }.into_any()
}
