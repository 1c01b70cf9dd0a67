//! The little play on a card. It has four beats, which the style sheet loops. The third is the
//! picture that stands still under reduced motion, so it should be the most telling.

use std::ops::Range;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

use super::{line_through, path, place, translate};

const BEATS: usize = 4;

/// A cell's column and row.
pub type Spot = (i32, i32);

pub fn cell((x, y): Spot) -> Cell {
    Cell::new(x, y)
}

/// The cast fades out at the end of each loop, and the ground stays.
pub fn sketch(view_box: &'static str, ground: Vec<AnyView>, cast: Vec<AnyView>) -> AnyView {
    view! {
        <svg class="sketch" viewBox=view_box aria-hidden="true">
            {ground}
            <g class="sketch-cast">{cast}</g>
        </svg>
    }
    .into_any()
}

pub fn standing(spot: Spot, class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    place(cell(spot), class, shapes)
}

/// Shapes that are on these spots, beat by beat.
pub fn moving(way: [Spot; BEATS], class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    let figure = view! { <g class=class>{shapes}</g> }.into_any();
    animated("sketch-moves", way.map(|spot| translate(cell(spot))), figure)
}

/// A drawing that is there only for these beats.
pub fn during(beats: Range<usize>, drawing: AnyView) -> AnyView {
    let opacity = |beat| if beats.contains(&beat) { "1" } else { "0" }.to_owned();
    animated("sketch-shows", std::array::from_fn(opacity), drawing)
}

/// A drawing that appears at this beat, and stays.
pub fn from(beat: usize, drawing: AnyView) -> AnyView {
    during(beat..BEATS, drawing)
}

/// One drawing that gives way to another at this beat.
pub fn changing(beat: usize, before: AnyView, after: AnyView) -> AnyView {
    vec![during(0..beat, before), from(beat, after)].into_any()
}

/// A line that the style sheet draws, such as `sketch-steps`.
pub fn line(class: &'static str, way: &[Spot]) -> AnyView {
    path(class, line_through(way.iter().copied().map(cell)))
}

/// A hand that presses a spot.
pub fn tap(beat: usize, spot: Spot) -> AnyView {
    const HAND: &str = "M4 46V14a7 7 0 0 1 14 0v17l21 5q7 2 6 9l-4 23H11L-7 47q4-9 11-1z";
    during(beat..beat + 1, standing(spot, "sketch-hand", vec![path("", HAND)]))
}

/// Rings that spread from a spot.
pub fn noise(spot: Spot) -> AnyView {
    let ring = || path("", "M0-40a40 40 0 1 0 .1 0z");
    standing(spot, "sketch-noise", vec![ring(), ring()])
}

/// A tick in a spot's corner, from this beat on.
pub fn good(beat: usize, spot: Spot) -> AnyView {
    from(beat, mark(spot, "sketch-mark sketch-good", "M19-27l6 7 11-14"))
}

/// A cross in a spot's corner, from this beat on.
pub fn bad(beat: usize, spot: Spot) -> AnyView {
    from(beat, mark(spot, "sketch-mark sketch-bad", "M20-34l14 14m0-14L20-20"))
}

fn mark(spot: Spot, class: &'static str, sign: &str) -> AnyView {
    standing(spot, class, vec![path("", "M27-46a19 19 0 1 0 .1 0z"), path("", sign)])
}

fn animated(class: &'static str, [a, b, c, d]: [String; BEATS], drawing: AnyView) -> AnyView {
    view! {
        <g class=class style=("--beat-0", a) style=("--beat-1", b) style=("--beat-2", c) style=("--beat-3", d)>
            {drawing}
        </g>
    }
    .into_any()
}
