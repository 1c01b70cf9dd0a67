//! The pieces' cards.

use leptos::prelude::*;
use turnstone_shared::games::ctf::{Ctf, Level, STRIDES, Team, Tile, UnitId};

use super::{pieces, terrain};
use crate::kit::sketch::{Spot, bad, cell, during, from, good, moving, sketch, standing, tap};
use crate::kit::{Card, CardOf, Gesture, path};

pub const GESTURES: &[(Gesture, &str)] = &[
    (Gesture::Tap, "Choose a kid, or see the way to a cell"),
    (Gesture::TapAgain, "Send the kid there"),
    (Gesture::Drag, "Carry a kid to where it should go"),
];

/// These go by the map alone, so two players at one device learn nothing from them.
pub const CARDS: &[CardOf<Ctf>] = &[
    (
        Card { name: "Flag", rule: "Carry theirs onto your own lawn to score.", sketch: raid },
        |_, _| true,
    ),
    (
        Card { name: "Plan", rule: "Give each kid a step. Then all move at once.", sketch: plan },
        |level, _| level.simultaneous,
    ),
    (
        Card { name: "Tag", rule: "On your own lawn, you tag anyone you meet.", sketch: tag },
        |_, _| true,
    ),
    (
        Card {
            name: "Breath",
            rule: "After three steps at home, a kid must rest.",
            sketch: breath,
        },
        |_, _| true,
    ),
    (
        Card { name: "Fog", rule: "It hides the kids that are far from yours.", sketch: fog },
        |_, _| true,
    ),
    (
        Card {
            name: "Blanket",
            rule: "Its own team stays off, so a raider is safe.",
            sketch: blanket,
        },
        |level, _| level.keep_out.is_some(),
    ),
    (
        Card { name: "Hedge", rule: "Nobody crosses it, or sees through it.", sketch: hedge },
        |level, _| has(level, Tile::Hedge),
    ),
    (
        Card { name: "Pond", rule: "Nobody crosses it, but all see over it.", sketch: pond },
        |level, _| has(level, Tile::Pond),
    ),
    (
        Card { name: "Tall grass", rule: "It hides whoever is in it or behind it.", sketch: grass },
        |level, _| has(level, Tile::TallGrass),
    ),
];

const BLUE: UnitId = UnitId(0);
const RED: UnitId = UnitId(1);
const BLUE_LAWN: [&str; 3] = ["grass blue"; 3];
const RED_LAWN: [&str; 3] = ["grass red"; 3];

pub fn pawn() -> AnyView {
    standing((0, 0), "kid", vec![pieces::kid(BLUE)])
}

fn has(level: &Level, tile: Tile) -> bool {
    level.terrain.rows().iter().any(|row| row.contains(tile.mark()))
}

/// `columns` gives the class of each one's ground.
fn yard(columns: [&'static str; 3], cast: Vec<AnyView>) -> AnyView {
    let strip = |(x, class): (i32, _)| path(class, format!("M{} -9h101v218h-101z", 100 * x));
    sketch("0 -4 300 204", (0..).zip(columns).map(strip).collect(), cast)
}

fn kid(id: UnitId, way: [Spot; 4]) -> AnyView {
    moving(way, "kid", vec![pieces::kid(id)])
}

fn patch(tile: Tile) -> AnyView {
    terrain::patches(tile, &[cell((1, 0))]).into_any()
}

fn raid() -> AnyView {
    let way = [(1, 1), (2, 1), (1, 1), (0, 1)];
    let cast = vec![
        during(0..1, standing((2, 1), "", vec![pieces::flag(Team::Red, "")])),
        from(1, moving(way, "kid", vec![pieces::flag(Team::Red, "held")])),
        kid(BLUE, way),
        good(3, (0, 1)),
    ];
    yard(["grass blue", "gravel", "grass red"], cast)
}

fn plan() -> AnyView {
    let step = |id, spot| standing(spot, "", pieces::ghost(id, (-1, 0), false));
    let cast = vec![
        during(1..3, step(BLUE, (1, 0))),
        during(2..3, step(UnitId(3), (1, 1))),
        kid(BLUE, [(0, 0), (0, 0), (0, 0), (1, 0)]),
        kid(UnitId(3), [(0, 1), (0, 1), (0, 1), (1, 1)]),
        kid(RED, [(2, 0), (2, 0), (2, 0), (2, 1)]),
        tap(1, (1, 0)),
    ];
    yard(BLUE_LAWN, cast)
}

fn tag() -> AnyView {
    let cast = vec![
        during(0..3, kid(RED, [(2, 1), (1, 1), (1, 1), (1, 1)])),
        kid(BLUE, [(0, 0), (0, 0), (1, 1), (1, 1)]),
        during(2..3, standing((1, 0), "", pieces::burst("Tag!"))),
    ];
    yard(BLUE_LAWN, cast)
}

fn breath() -> AnyView {
    let way = [(0, 0), (1, 0), (2, 0), (2, 0)];
    let dots = |beat: usize| {
        let strides = STRIDES.min(beat as u8 + 1);
        during(beat..beat + 1, moving(way, "kid", vec![pieces::breath(strides)]))
    };
    let kids = [kid(BLUE, way), kid(RED, [(2, 1), (2, 1), (1, 1), (0, 1)])];
    yard(BLUE_LAWN, kids.into_iter().chain((0..4).map(dots)).collect())
}

fn fog() -> AnyView {
    let way = [(0, 1), (0, 1), (1, 1), (1, 1)];
    let cast = vec![
        from(2, kid(RED, [(2, 0); 4])),
        moving(way, "", vec![path("fog", "M150-160h110v220H150z")]),
        kid(BLUE, way),
    ];
    yard(RED_LAWN, cast)
}

fn blanket() -> AnyView {
    let gingham = ["M50-9v218", "M150-9v218", "M0 50h200M0 150h200"].map(|it| path("gingham", it));
    let cast = vec![
        path("cloth red", "M-9-19h209v238H-9z"),
        pieces::group("red", gingham.into()),
        kid(BLUE, [(2, 0), (1, 0), (1, 0), (0, 0)]),
        kid(RED, [(2, 1), (2, 1), (2, 0), (2, 0)]),
        during(2..3, good(2, (1, 0))),
    ];
    yard(RED_LAWN, cast)
}

/// Blue has to go round. Red is in sight from this beat on.
fn detour(tile: Tile, beat: usize) -> AnyView {
    let cast = vec![
        patch(tile),
        during(0..3, bad(1, (1, 0))),
        from(beat, kid(RED, [(2, 0); 4])),
        kid(BLUE, [(0, 0), (0, 0), (0, 1), (1, 1)]),
    ];
    yard(RED_LAWN, cast)
}

fn hedge() -> AnyView {
    detour(Tile::Hedge, 3)
}

fn pond() -> AnyView {
    detour(Tile::Pond, 0)
}

fn grass() -> AnyView {
    let red = kid(RED, [(2, 1), (2, 0), (1, 0), (1, 0)]);
    yard(BLUE_LAWN, vec![patch(Tile::TallGrass), during(0..3, red)])
}
