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

/// Two numbers read together. The 0 clears the cell that they share, so the 1's mine is beyond it.
fn example() -> AnyView {
    let at = |x, y, tile, class, shapes| {
        let cell = Cell::new(x, y);
        [place(cell, "", vec![centred(tile, TILE)]), place(cell, class, shapes)]
    };
    let number = |mines, dark| vec![pieces::number(Some(mines), dark)];
    let shapes: Vec<_> = [
        at(0, 0, "clear", "scout", pieces::scout()),
        at(1, 0, "clear", "", number(1, [false, true, true, false])),
        at(2, 0, "turf", "flag", pieces::flag()),
        at(0, 1, "clear", "", number(0, [false, true, true, false])),
        at(1, 1, "turf", "safe", pieces::safe()),
        at(2, 1, "turf", "", Vec::new()),
        at(0, 2, "turf", "safe", pieces::safe()),
        at(1, 2, "turf", "", Vec::new()),
        at(2, 2, "turf", "", Vec::new()),
    ]
    .into_iter()
    .flatten()
    .collect();
    let reasoning = "The 0 clears both cells that it points to, so a drag south is safe. \
                     That leaves the 1 a single cell for its mine, so a drag east is not.";
    view! {
        <div class="example">
            <svg viewBox="-10 -10 320 320" aria-hidden="true">{shapes}</svg>
            <p>{reasoning}</p>
        </div>
    }
    .into_any()
}

fn numbers() -> AnyView {
    legend(vec![
        (
            on("clear", "", vec![pieces::number(Some(2), [true; 4])]),
            "A number",
            "counts the mines in the four cells next to it, never diagonally. It points to those that are still dark.",
        ),
        (
            on("sky", "miner", pieces::miner()),
            "Numbers stay true.",
            "The miner never digs on or beside one, and never takes away your last way to arrive in time.",
        ),
        (
            on("turf", "flag", pieces::flag()),
            "Mark a dark cell",
            "once as a mine, twice as safe: right-click it, or switch on the pencil and tap it.",
        ),
    ])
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
            "On a board without numbers: it was clear, but the miner has dug since.",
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
    view! {
        {rules}
        <h3>"On a board with numbers"</h3>
        {numbers()}
        {example()}
        <h3>"On the field"</h3>
        {marks}
        <h3>"With a clock"</h3>
        <p>{clock}</p>
    }
    .into_any()
}
