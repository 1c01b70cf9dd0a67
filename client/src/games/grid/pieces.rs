//! The figurines, each standing on the origin.

use leptos::prelude::*;
use turnstone_shared::games::grid::Direction;

use crate::kit::path;

const SHADOW: &str = "M-14 5a17 10 0 1 0 34 0a17 10 0 1 0-34 0";
const BASE_SIDE: &str = "M-15 0v4a15 9 0 0 0 30 0v-4z";
const BASE: &str = "M-15 0a15 9 0 1 0 30 0a15 9 0 1 0-30 0";
const HEAD: &str = "M-8-29a8 8 0 1 0 16 0a8 8 0 1 0-16 0";

pub fn agent() -> Vec<AnyView> {
    vec![
        path("shadow", SHADOW),
        path("base-side", BASE_SIDE),
        path("base", BASE),
        path("coat", "M-10 1q10 5 20 0l-2-19q-8-7-16 0z"),
        path("shade", "M2 3.5q4 0 8-2.5l-2-19q-3-3-6-3z"),
        path("skin", HEAD),
        path("scarf", "M-8-23q8 4 16 0l1 5-4 1 3 10-5-1-2-8q-6 0-10-2z"),
        path("hat", "M-14-33l6-2 2-8q6 2 12 0l2 8 6 2q-14 5-28 0z"),
        path("eyes", "M-3-28v.5M3-28v.5"),
    ]
}

/// Its face turns the way that it looks. The stylesheet shows the alarm when it has seen someone.
pub fn guard(facing: Direction) -> Vec<AnyView> {
    let (across, down) = facing.step();
    let peak = 6 * across;
    let eyes = 3 * across;
    let eyes = match (across, down) {
        (_, -1) => String::new(),
        (0, _) => "M-3-27v.5m6 0v-.5".to_owned(),
        _ => format!("M{} -27v.5", eyes + across),
    };
    vec![
        path("shadow", SHADOW),
        path("base-side", BASE_SIDE),
        path("base", BASE),
        path("coat", "M-9 1q9 5 18 0l2-19q-11-8-22 0z"),
        path("shade", "M2 3.5q4 0 7-2.5l2-19q-4-3-9-4z"),
        path("belt", "M-10-8q10 3 20 0"),
        path(if down < 0 { "hair" } else { "skin" }, HEAD),
        path("peak", format!("M{} -34h16v3q-8 {} -16 0z", peak - 8, 2 + 2 * down)),
        path("hat", "M-8-33l-3-8q11-6 22 0l-3 8z"),
        path("eyes", eyes),
        path("alarm", "M19-47v11m0 7v.1"),
    ]
}
