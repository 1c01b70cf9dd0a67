//! How to play, and the legend.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{STRIDES, Team, Tile, UnitId};

use super::pieces::{self, Offer};
use super::terrain;
use crate::kit::{legend, path, place};

const SQUARE: &str = "M-60-60h120v120h-120z";

/// Shapes on ground of the given kind.
fn on(ground: &'static str, mut shapes: Vec<AnyView>) -> AnyView {
    shapes.insert(0, path(ground, SQUARE));
    place(Cell::default(), "", shapes)
}

pub fn guide() -> AnyView {
    let kid = |id| pieces::kid(UnitId(id));
    let carrier = vec![pieces::flag(Team::Red, "held"), kid(0)];
    let winded = pieces::group("kid winded", vec![pieces::breath(STRIDES), kid(3)]);
    let gingham =
        vec![path("gingham", "M-45-60v120M45-60v120"), path("gingham", "M-60-45h120M-60 45h120")];
    let rules = legend(vec![
        (
            on("grass red", vec![pieces::group("kid left", carrier)]),
            "Fetch their flag",
            "and carry it onto your own lawn to score.",
        ),
        (
            on("grass blue", pieces::burst("Tag!")),
            "On your lawn you tag",
            "anyone you meet, and can step diagonally. A tagged kid drops the flag and starts again.",
        ),
        (
            on("grass blue", vec![winded]),
            "Defenders tire.",
            "After three steps on its own lawn a kid must spend a move catching its breath. That is when to slip past.",
        ),
        (
            on("cloth red", vec![pieces::group("red", gingham)]),
            "The blanket",
            "is out of bounds to its own team, so a raider is safe there.",
        ),
        (
            on("grass red", vec![path("fog", "M-60-60h120v120h-50v-70h-70z")]),
            "Fog",
            "hides the kids that are far from all of yours.",
        ),
    ]);
    let marks = legend(vec![
        (on("grass blue", pieces::offer(Offer::Step)), "A step", "for the chosen kid."),
        (
            on("grass red", pieces::offer(Offer::Risk)),
            "Within reach",
            "of someone who can tag you there.",
        ),
        (
            on("grass blue", pieces::goal(9)),
            "A run.",
            "Choose a far cell, and the kid heads there turn after turn.",
        ),
        (
            on("grass blue", vec![pieces::breath(1), kid(4)]),
            "The dots",
            "count the steps that a defender has left.",
        ),
        (
            on("gravel", vec![pieces::flag(Team::Blue, "dropped")]),
            "A flag on the gravel",
            "goes home when anyone steps on it.",
        ),
    ]);
    view! {
        {rules}
        <h3>"All at once"</h3> {rounds()}
        <h3>"Turn by turn"</h3> {turns()}
        <h3>"On the lawn"</h3> {terrain()} {marks}
    }
    .into_any()
}

fn meeting() -> AnyView {
    let kid = |side, id| pieces::group(side, vec![pieces::kid(UnitId(id))]);
    on("gravel", vec![kid("kid left", 0), kid("kid right", 1)])
}

fn rounds() -> AnyView {
    legend(vec![
        (
            on("grass blue", pieces::ghost(UnitId(0), (0, 1), false)),
            "Plan a step for each kid,",
            "then send the plan. Only you see its ghosts. When both plans are in, everyone moves together.",
        ),
        (
            on("grass red", pieces::ghost(UnitId(3), (-1, 0), true)),
            "Guess where they will go.",
            "Kids meet if they end on one cell or swap cells. A cell that someone has just left is free.",
        ),
        (meeting(), "On the gravel", "kids who meet tag each other."),
    ])
}

fn turns() -> AnyView {
    let mut chosen = pieces::selection();
    chosen.push(pieces::kid(UnitId(0)));
    legend(vec![
        (
            on("grass blue", chosen),
            "One kid takes one step",
            "each turn. A run stops when someone is spotted, a flag moves or you step in.",
        ),
        (meeting(), "On the gravel", "the lower number tags the higher."),
    ])
}

fn terrain() -> AnyView {
    let picture = |tile| {
        let ground = on("gravel", Vec::new());
        (ground, terrain::patches(tile, &[Cell::default()])).into_any()
    };
    legend(vec![
        (picture(Tile::Hedge), "A hedge", "can be neither crossed nor seen through."),
        (picture(Tile::Pond), "A pond", "cannot be crossed, but can be seen over."),
        (
            picture(Tile::TallGrass),
            "Tall grass",
            "hides whoever is in it or behind it. From inside, a kid sees only the cells next to it.",
        ),
    ])
}
