//! The kids, the flags and the marks on the lawn, each drawn around the origin.

use leptos::prelude::*;
use turnstone_shared::games::ctf::{STRIDES, Team, UnitId};

use crate::kit::{CELL, path};

pub const TILE: &str = "M-34-44h68q10 0 10 10v68q0 10-10 10h-68q-10 0-10-10v-68q0-10 10-10z";
const BURST: &str = "M0-58l13 30 30-16-12 32 30 12-32 11 13 31-30-14-12 30-12-30-31 14 14-31-32-11 \
                     31-12-13-32 30 16z";

/// The class that gives the shapes inside it a team's colours.
pub fn colours(team: Team) -> &'static str {
    match team {
        Team::Blue => "blue",
        Team::Red => "red",
    }
}

pub fn group(class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    view! { <g class=class>{shapes}</g> }.into_any()
}

pub fn label(class: &'static str, text: String) -> AnyView {
    view! { <text class=class>{text}</text> }.into_any()
}

/// Blue wears caps and Red headbands, so that the teams differ in shape as well.
pub fn kid(id: UnitId) -> AnyView {
    const SKINS: [&str; 3] = ["skin fair", "skin tan", "skin dark"];
    let headgear = match id.team() {
        Team::Blue => "M-20-29a20 19 0 0 1 40 0h11q2 6-4 6h-47z",
        Team::Red => "M-20-35h40l9-9 4 8-8 4 9 5-5 6-9-6h-40z",
    };
    let shapes = vec![
        path("shadow", "M-27 43a27 7 0 1 0 54 0a27 7 0 1 0-54 0"),
        path("legs", "M-10 30v12h-5M10 30v12h5"),
        path("shirt", "M-16-6h32l18 15-8 10-5-3v19h-42v-19l-5 3-8-10z"),
        path(SKINS[usize::from(id.0) % SKINS.len()], "M0-43a19 19 0 1 0 .01 0z"),
        path("hair", "M-20-29q-2-13 6-15l4-5 5 3 6-4 4 5q15 0 15 16z"),
        path("shirt", headgear),
        path("face", "M-7-19v1M7-19v1M-4-12q4 3 8 0"),
        label("number", id.0.to_string()),
    ];
    group(colours(id.team()), shapes)
}

/// A dot for each move that a defender has left, or a drop of sweat when it has none.
pub fn breath(strides: u8) -> AnyView {
    match STRIDES.saturating_sub(strides) {
        0 => path("sweat", "M-33-46q-16 22 0 23q16-1 0-23z"),
        left => path("breath", format!("M-41 2{}", "m0-14a6 6 0 1 0 .01 0".repeat(left.into()))),
    }
}

/// Blue's is a swallowtail and Red's a pennant.
pub fn flag(team: Team, class: &'static str) -> AnyView {
    let bunting = match team {
        Team::Blue => "M-10-52h52l-14 19 14 19h-52z",
        Team::Red => "M-10-54l56 22-56 22z",
    };
    let shapes = vec![path("bunting", bunting), path("pole", "M-10 24v-80")];
    group(colours(team), vec![group(class, shapes)])
}

/// The bucket that a flag stands in at home.
pub fn stand() -> Vec<AnyView> {
    vec![path("plinth", "M0-44a44 44 0 1 0 .01 0z"), path("bucket", "M-28 10h36l-5 27h-26z")]
}

pub fn selection() -> Vec<AnyView> {
    vec![path("chosen", TILE)]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Step,
    /// A step that tags an enemy.
    Tag,
    /// A step after which the kid would be, or could be, tagged.
    Risk,
}

pub fn offer(offer: Offer) -> Vec<AnyView> {
    match offer {
        Offer::Step => vec![path("step", TILE), path("spot", "M0-10a10 10 0 1 0 .01 0z")],
        Offer::Tag => vec![path("quarry", BURST)],
        Offer::Risk => vec![path("risk", TILE), path("cross", "M-14-14l28 28M14-14l-28 28")],
    }
}

/// A kid where a plan puts it, with an arrow from the cell that is `back` from there. A kid that
/// stands still gets a frame instead.
pub fn ghost(id: UnitId, back: (i32, i32), is_at_risk: bool) -> Vec<AnyView> {
    if back == (0, 0) {
        return vec![group(colours(id.team()), vec![path("staying", TILE)])];
    }
    let (x, y) = back;
    // The arrowhead straddles the edge or the corner between the two cells.
    let size = if x * y == 0 { 17 } else { 12 };
    let corner = |along: i32, aside: i32| {
        let middle = CELL / 2;
        format!("{} {} ", x * (middle + along) - y * aside, y * (middle + along) + x * aside)
    };
    let arrow = ["M".to_owned(), corner(-size, 0), corner(size / 2, size), corner(size / 2, -size)];
    let plate = path(if is_at_risk { "landing at-risk" } else { "landing" }, TILE);
    let shapes = vec![plate, group("ghost", vec![kid(id)]), path("arrow", arrow.concat() + "z")];
    vec![group(colours(id.team()), shapes)]
}

/// The end of a route, with the turns that it takes.
pub fn goal(turns: usize) -> Vec<AnyView> {
    vec![path("goal", "M0-32a32 32 0 1 0 .01 0z"), label("count", turns.to_string())]
}

pub fn burst(word: &str) -> Vec<AnyView> {
    vec![path("burst", BURST), label("shout", word.to_owned())]
}
