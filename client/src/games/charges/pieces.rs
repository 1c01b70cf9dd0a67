//! How the things on the board are drawn, each around the origin.

use leptos::prelude::*;
use turnstone_shared::games::charges::{Bomb, GuardKind, Timer};

use crate::kit::{Scenery, path, place};

const ALARM: &str = "M-38-52l2 20m1 11v.5";

/// The stylesheet shows the ear, the marks over his head and the kind of eyes by the guard's mood.
pub fn guard(kind: GuardKind) -> Vec<AnyView> {
    let mut shapes = vec![
        path("shadow", "M-33 39a33 7 0 1 0 66 0a33 7 0 1 0-66 0"),
        path("uniform", "M-29 39v-8q0-23 21-24h16q21 1 21 24v8z"),
        path("collar", "M-8 7h16L0 21z"),
        path("face", "M-17-15v4a17 19 0 0 0 34 0v-4z"),
        path("cap", "M-19-20l-5-14q24-14 48 0l-5 14z"),
        path("visor", "M-20-22h40v6q-20 8-40 0z"),
        path("emblem", "M0-36l5 5-5 6-5-6z"),
        path("wide-eyes", "M-8-6v2M8-6v2"),
        path("eyes", "M-7-5v1M7-5v1"),
        path("crossed-eyes", "M-11-8l7 7m0-7l-7 7M4-8l7 7m0-7l-7 7"),
        path("wonder", "M-44-34q1-8 8-8t7 7q0 4-4 6t-4 6M-37-14v.5"),
        path("alarm halo", ALARM),
        path("alarm", ALARM),
    ];
    let ear = || path("ear", "M29-18q6 9 0 18M38-25q11 16 0 32");
    let (class, outfit) = match kind {
        GuardKind::Normal => ("", vec![ear()]),
        GuardKind::Deaf => (
            "deaf",
            vec![
                path("headband", "M-25-12q-6-32 25-32t25 32"),
                path("muffs", "M-22-20a10 14 0 1 0 .1 0zM22-20a10 14 0 1 0 .1 0z"),
            ],
        ),
        GuardKind::Fast => (
            "fast",
            vec![
                ear(),
                path(
                    "wings",
                    "M-19-22q-17 0-22-24 9 3 12 7-1-6 1-10 9 9 11 19zM19-22q17 0 22-24-9 3-12 7 1-6-1-10-9 9-11 19z",
                ),
                path("chevrons", "M-13 22l8 7-8 7M3 22l8 7-8 7"),
            ],
        ),
        GuardKind::Brave => (
            "brave",
            vec![
                ear(),
                path("helmet", "M-25-16q0-30 25-30t25 30z"),
                path("shield", "M-42 4l20-6 20 6q0 29-20 40-20-11-20-40z"),
            ],
        ),
    };
    shapes.extend(outfit);
    vec![view! { <g class=class>{shapes}</g> }.into_any()]
}

/// Each setting has a target of its own. All are violet, and carry the same sight.
pub fn target(scenery: Scenery) -> Vec<AnyView> {
    let monitor = || {
        vec![
            path("casing", "M-37-36h74v58h-31v8h13v8h-38v-8h13v-8h-31z"),
            path("screen", "M-30-29h60v44h-60z"),
        ]
    };
    vec![
        path("shadow", "M-34 38a34 7 0 1 0 68 0a34 7 0 1 0-68 0"),
        scenery.shape("target", monitor),
        path("sight", "M0-18a11 11 0 1 0 .1 0zM0-23v9M0 0v9M-16-7h9M7-7h9"),
    ]
}

/// A ring around a guard who would die, with a skull in its corner.
pub fn doom() -> Vec<AnyView> {
    let ring = "M0-47a48 48 0 1 0 .1 0z";
    vec![
        path("doom-ring halo", ring),
        path("doom-ring", ring),
        path("doom-badge", "M35-59a24 24 0 1 0 .1 0z"),
        path(
            "skull",
            "M27-27a14 13.5 0 1 1 16 0v7h-16zM29.5-41a4 4 0 1 0 .1 0zM40.5-41a4 4 0 1 0 .1 0z",
        ),
    ]
}

/// As a class and as a word.
pub fn colour(timer: Timer) -> &'static str {
    match timer {
        Timer::Red => "red",
        Timer::Yellow => "yellow",
        Timer::Green => "green",
    }
}

/// A timer alone: its colour, and its pips for those who cannot tell the colours apart.
pub fn dial(timer: Timer) -> AnyView {
    let pips = match timer {
        Timer::Red => "M0 0v.1",
        Timer::Yellow => "M-12 0v.1M12 0v.1",
        Timer::Green => "M-13 9v.1M0-14v.1M13 9v.1",
    };
    let face = vec![path("dial", "M0-35a35 35 0 1 0 .1 0z"), path("dial-pips", pips)];
    view! { <g class=colour(timer)>{face}</g> }.into_any()
}

/// A disc with a light, and one pip for each turn that it has left.
pub fn bomb(bomb: Bomb, class: &'static str) -> AnyView {
    let pips = match bomb.timer {
        Timer::Red => "M0-18v.1",
        Timer::Yellow => "M-10-15v.1M10-15v.1",
        Timer::Green => "M-17-8v.1M0-18v.1M17-8v.1",
    };
    let body = vec![
        path("outline", "M0-41a43 43 0 1 0 .1 0z"),
        path("fuse", "M21-21l8-8q4-9 12-7"),
        path("shell", "M0-30a32 32 0 1 0 .1 0z"),
        path("glow", "M0-9a18 18 0 1 0 .1 0z"),
        path("light", "M0-2a11 11 0 1 0 .1 0z"),
        path("pips", pips),
    ];
    place(bomb.cell(), class, vec![view! { <g class=colour(bomb.timer)>{body}</g> }.into_any()])
}
