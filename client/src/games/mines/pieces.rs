//! How the things on the field are drawn, each around the origin.

use leptos::prelude::*;

use crate::kit::path;

/// A tile, from its cell's centre on.
pub const TILE: &str = "m-36-47h72a11 11 0 0 1 11 11v72a11 11 0 0 1-11 11h-72a11 11 0 0 1-11-11v-72a11 11 0 0 1 11-11z";
/// The mark of a cell that was sensed clear, from its centre on.
pub const TICK: &str = "m18 29l6 6 11-13";
pub const RING: &str =
    "M-34-42h68a8 8 0 0 1 8 8v68a8 8 0 0 1-8 8h-68a8 8 0 0 1-8-8v-68a8 8 0 0 1 8-8z";

/// A shape that was written from a cell's centre on, around the origin.
pub fn centred(class: &'static str, shape: &str) -> AnyView {
    path(class, format!("M0 0{shape}"))
}

pub fn scout() -> Vec<AnyView> {
    vec![
        path("shadow", "M-29 37a27 6 0 1 0 54 0a27 6 0 1 0-54 0"),
        path("lamplight", "M28-8a22 22 0 1 0 .1 0z"),
        path(
            "cloak",
            "M-5-42q21 7 22 27q0 8-5 13q9 13 10 37q-24 6-50 0q2-25 11-37q-6-6-5-14q1-13 11-19z",
        ),
        path("face", "M-1-26q11 2 11 12q0 9-11 10q-12-1-12-10q0-10 12-12z"),
        path("eyes", "M-4-15v2M4-15v2"),
        path("scarf", "M-17-3q14 9 29 0l3 7q-11 6-22 4l-3 13-8-3 3-12-5-3z"),
        path("handle", "M15 9l13-9v5"),
        path("lantern", "M23 6h10l2 16h-14z"),
    ]
}

pub fn mine() -> Vec<AnyView> {
    vec![
        path("spikes", "M0-33v66M-33 0h66M-23-23l46 46M23-23l-46 46"),
        path("shell", "M0-24a24 24 0 1 0 .1 0z"),
        path("shade", "M21-12a24 24 0 0 1-33 33a30 30 0 0 0 33-33z"),
        path("eye", "M0-9a9 9 0 1 0 .1 0z"),
    ]
}

/// A stone arch with a light behind it.
pub fn exit() -> Vec<AnyView> {
    vec![
        path("lamplight", "M0-46a48 48 0 1 0 .1 0z"),
        path("stone", "M-33 37v-42a33 33 0 0 1 66 0v42z"),
        path("joints", "M-33 16h13M20 16h13M-33-5h13M20-5h13M-23-28l9 9M23-28l-9 9M0-38v13"),
        path("doorway", "M-20 37v-42a20 20 0 0 1 40 0v42z"),
        path("way-out", "M-20 37l16-30h8l16 30z"),
    ]
}

/// A pale figure with a spade, its feet at the origin. The stylesheet shows its thoughts.
pub fn miner() -> Vec<AnyView> {
    vec![
        path("spade", "M7-32l17 20M20-12l7-6 7 10-1 6-6-1z"),
        path(
            "figure",
            "M-12 0l2-26q1-9 10-9t10 9l2 26h-8l-4-13-4 13zM0-52a8 8 0 1 0 .1 0zM15-47q-7-2-8-11h-14q-1 9-8 11z",
        ),
        path("thought", "M24-52v.1"),
        path("thought", "M37-52v.1"),
        path("thought", "M50-52v.1"),
    ]
}

pub fn moon() -> Vec<AnyView> {
    vec![
        path("halo", "M0-38a38 38 0 1 0 .1 0zM0-31a31 31 0 1 0 .1 0z"),
        path("halo", "M0-31a31 31 0 1 0 .1 0z"),
        path("disc", "M0-24a24 24 0 1 0 .1 0z"),
        path("craters", "M-8-14a6 6 0 1 0 .1 0zM10-2a4.5 4.5 0 1 0 .1 0zM-5 8a3.5 3.5 0 1 0 .1 0z"),
    ]
}

/// A cell that the scout may move to. A gamble differs in shape as well as in colour.
pub fn offer(is_gamble: bool) -> Vec<AnyView> {
    if is_gamble {
        vec![
            path("ring dashed", RING),
            path("query", "M-10-9q1-10 10-10t10 9q0 5-5 8t-5 8M0 18v.1"),
        ]
    } else {
        vec![path("ring", RING), path("spot", "M0-8a8 8 0 1 0 .1 0z")]
    }
}

/// A cell that the scout would sense from where it is aiming.
pub fn sensing() -> Vec<AnyView> {
    vec![path("", "M-20 0q20-22 40 0q-20 22-40 0zM0-4a4 4 0 1 0 .1 0z")]
}

pub fn blast() -> Vec<AnyView> {
    const STAR: &str = "M0-50l11 25 25-12-10 26 25 11-26 10 11 26-25-11-11 25-11-25-25 11 11-26-26-10 25-11-10-26 25 12z";
    vec![path("flame", STAR), path("core", STAR)]
}

pub fn crater() -> Vec<AnyView> {
    vec![path(
        "",
        "M0-58l17 13 27-4 1 25 16 19-14 18 2 27-26 1-19 19-18-17-28 3 1-27-18-19 16-17-3-28 28 2z",
    )]
}

/// Sits in the corner of a mine that the miner laid.
pub fn spade_badge() -> Vec<AnyView> {
    vec![
        path("badge-disc", "M30-45a15 15 0 1 0 .1 0z"),
        path("badge-spade", "M30-39v9M25-30h10v4l-5 5-5-5z"),
    ]
}

/// A count of mines, with a pointer to each cell that it counts and that is still dark. `dark` is
/// in the order of [`Cell::ORTHOGONAL`](turnstone_shared::core::cell::Cell::ORTHOGONAL).
pub fn number(mines: Option<u8>, dark: [bool; 4]) -> AnyView {
    const POINTERS: [&str; 4] =
        ["M-9-34l9-9 9 9z", "M34-9l9 9-9 9z", "M-9 34l9 9 9-9z", "M-34-9l-9 9 9 9z"];
    let pointers: String = POINTERS
        .into_iter()
        .zip(dark)
        .filter_map(|(shape, is_dark)| is_dark.then_some(shape))
        .collect();
    let class = match mines {
        _ if pointers.is_empty() => "number spent",
        Some(0) => "number zero",
        _ => "number",
    };
    let figure = mines.map_or_else(|| "?".to_owned(), |mines| mines.to_string());
    view! { <g class=class>{path("", pointers)}<text y="17">{figure}</text></g> }.into_any()
}

/// The player's mark for a mine.
pub fn flag() -> Vec<AnyView> {
    vec![path("pole", "M-12-27v54M-23 27h22"), path("cloth", "M-12-27l37 14-37 15z")]
}

/// The player's mark for a safe cell.
pub fn safe() -> Vec<AnyView> {
    vec![path("", "M-19 1l13 14 25-29")]
}

/// Rings a number that proved a mine.
pub fn proof() -> Vec<AnyView> {
    vec![path("", "M0-44a44 44 0 1 0 .1 0z")]
}

/// Where a safe drag that was passed up would have led.
pub fn missed() -> Vec<AnyView> {
    vec![path("", RING)]
}
