//! The pieces' cards.

use leptos::prelude::*;
use turnstone_shared::games::mines::Mines;

use super::pieces::{self, TILE, centred};
use crate::kit::sketch::{Spot, bad, during, from, good, moving, sketch, standing};
use crate::kit::{Card, CardOf, Gesture, path};

pub const GESTURES: &[(Gesture, &str)] = &[
    (Gesture::Tap, "Aim at a cell. With the pencil on, mark it"),
    (Gesture::TapAgain, "Go there"),
    (Gesture::Drag, "Carry the scout to a cell"),
];

/// Every field has mines and a miner, so their cards say nothing about this one.
pub const CARDS: &[CardOf<Mines>] = &[
    (
        Card {
            name: "Scout",
            rule: "Reach the exit. A single step is always safe.",
            sketch: steps,
        },
        |_, _| true,
    ),
    (
        Card {
            name: "Drag",
            rule: "Two cells in one move, but a hidden mine there ends the game.",
            sketch: drag,
        },
        |_, _| true,
    ),
    (
        Card {
            name: "Number",
            rule: "It counts the mines in the four cells next to it.",
            sketch: clue,
        },
        |board, _| board.clues,
    ),
    (
        Card {
            name: "Moon",
            rule: "It sinks with each move. Be out before it sets.",
            sketch: moon,
        },
        |board, _| board.moonset.is_some(),
    ),
    (
        Card { name: "Miner", rule: "It hides a new mine after every third move.", sketch: miner },
        |_, _| true,
    ),
];

pub fn pawn() -> AnyView {
    standing((0, 0), "scout", pieces::scout())
}

fn tile(class: &'static str, spot: Spot) -> AnyView {
    standing(spot, "", vec![centred(class, TILE)])
}

/// Turf from the row `top` down, and sky above it.
fn field(top: i32, cast: Vec<AnyView>) -> AnyView {
    let earth = path("earth", format!("M0 {}h300v200H0z", 100 * top));
    let turf = (top..2).flat_map(|y| (0..3).map(move |x| tile("turf", (x, y))));
    let ground = [path("sky", "M0 0h300v200H0z"), earth].into_iter().chain(turf);
    sketch("0 0 300 200", ground.collect(), cast)
}

fn scout(way: [Spot; 4]) -> AnyView {
    moving(way, "scout", pieces::scout())
}

fn mine(spot: Spot) -> AnyView {
    (tile("mined", spot), standing(spot, "mine", pieces::mine())).into_any()
}

fn steps() -> AnyView {
    let cast = vec![
        [(0, 0), (0, 1), (1, 1)].map(|spot| tile("clear", spot)).into_any(),
        from(1, (tile("clear", (2, 1)), mine((1, 0))).into_any()),
        standing((2, 0), "exit", pieces::exit()),
        scout([(0, 1), (1, 1), (2, 1), (2, 0)]),
        good(3, (2, 0)),
    ];
    field(0, cast)
}

fn drag() -> AnyView {
    let cast = vec![
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|spot| tile("clear", spot)).into_any(),
        from(1, tile("clear", (2, 0))),
        scout([(0, 0), (2, 0), (2, 0), (2, 0)]),
        good(1, (2, 0)),
        during(0..3, scout([(0, 1), (0, 1), (2, 1), (2, 1)])),
        from(2, mine((2, 1))),
        bad(2, (2, 1)),
    ];
    field(0, cast)
}

fn clue() -> AnyView {
    let cast = vec![
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|spot| tile("clear", spot)).into_any(),
        standing((1, 0), "", vec![pieces::number(Some(1), [false, true, false, false])]),
        standing((1, 1), "", vec![pieces::number(Some(0), [false, true, false, false])]),
        from(1, standing((2, 0), "flag", pieces::flag())),
        from(2, standing((2, 1), "safe", pieces::safe())),
        scout([(0, 1), (0, 1), (0, 1), (2, 1)]),
    ];
    field(0, cast)
}

fn moon() -> AnyView {
    let cast = vec![
        during(0..3, moving([(0, 0), (1, 0), (2, 0), (2, 1)], "moon", pieces::moon())),
        standing((2, 1), "exit", pieces::exit()),
        scout([(0, 1), (1, 1), (2, 1), (2, 1)]),
        good(2, (2, 1)),
    ];
    field(1, cast)
}

fn miner() -> AnyView {
    let cast = vec![
        moving([(0, 0), (1, 0), (2, 0), (2, 0)], "miner", pieces::miner()),
        during(2..3, mine((2, 1))),
        standing((0, 1), "scout", pieces::scout()),
    ];
    field(1, cast)
}
