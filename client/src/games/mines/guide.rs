//! How to play, and the legend.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;

use super::pieces::{self, TICK, TILE, centred};
use crate::kit::{legend, place};

/// Shapes on a tile of the given kind.
fn on(tile: &'static str, class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    let origin = Cell::default();
    vec![place(origin, "", vec![centred(tile, TILE)]), place(origin, class, shapes)].into_any()
}

pub fn guide() -> AnyView {
    let rules = legend(vec![
        (
            on("clear", "scout", pieces::scout()),
            "You are the scout.",
            "You always sense the four cells next to you.",
        ),
        (
            on("turf", "exit", pieces::exit()),
            "Reach the exit",
            "to win. Every move to spare earns two more points.",
        ),
        (
            on("sky", "moon", pieces::moon()),
            "The moon sinks",
            "with each move. If it sets first, or you are shut in, points decide: a draw at best.",
        ),
        (on("clear", "offer", pieces::offer(false)), "A step", "goes one cell and is always safe."),
        (
            on("turf", "offer", pieces::offer(true)),
            "A drag",
            "goes two cells in a line and saves a move. Landing on a hidden mine ends the game.",
        ),
        (
            on("sky", "miner", pieces::miner()),
            "The miner",
            "hides a new mine after every third move. It must leave you a route, unless one mine can shut you in.",
        ),
    ]);
    let marks = legend(vec![
        (
            on("clear", "", vec![centred("tick", TICK)]),
            "Clear.",
            "No mine here, so a drag is safe too.",
        ),
        (
            on("faded", "", vec![centred("tick faint", TICK)]),
            "Faded.",
            "It was clear, but the miner has dug since.",
        ),
        (
            on("turf", "sensing", pieces::sensing()),
            "Not sensed.",
            "The eye shows what a move would uncover.",
        ),
        (
            on("mined", "mine", pieces::mine()),
            "A mine.",
            "You can neither enter nor cross it. At the end all show, the miner's with a spade.",
        ),
    ]);
    let clock = "When your time runs out you pass, which costs a move. Twice in a row loses.";
    view! { {rules} <h3>"On the field"</h3> {marks} <h3>"With a clock"</h3> <p>{clock}</p> }
        .into_any()
}
