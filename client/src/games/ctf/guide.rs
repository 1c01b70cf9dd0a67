//! How to play, and the legend.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{STRIDES, Team, UnitId};

use super::pieces::{self, Offer};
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
    let pair =
        vec![pieces::group("kid left", vec![kid(0)]), pieces::group("kid right", vec![kid(1)])];
    let gingham =
        vec![path("gingham", "M-45-60v120M45-60v120"), path("gingham", "M-60-45h120M-60 45h120")];
    let rules = legend(vec![
        (
            on("grass red", vec![pieces::group("kid left", carrier)]),
            "Fetch their flag",
            "and carry it onto your own lawn to score. Each turn, one kid takes one step.",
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
        (on("sand", pair), "On the sand", "the lower number tags the higher."),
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
            "Choose a far cell and the kid keeps going, until someone is spotted, a flag moves or you step in.",
        ),
        (
            on("grass blue", vec![pieces::breath(1), kid(4)]),
            "The dots",
            "count the steps that a defender has left.",
        ),
        (
            on("sand", vec![pieces::flag(Team::Blue, "dropped")]),
            "A flag on the sand",
            "goes home when anyone steps on it.",
        ),
    ]);
    view! { {rules} <h3>"On the lawn"</h3> {marks} }.into_any()
}
