//! The pieces' cards.

use leptos::prelude::*;
use turnstone_shared::games::grid::{
    Direction, Edge, EnemyKind, Gate, Grid, Level, NodeId, NodeKind,
};

use super::ray::Ray;
use super::terrain::Terrain;
use super::{board, gates, overlays, pieces};
use crate::kit::sketch::{Spot, bad, cell, changing, during, from, good, moving, sketch, standing};
use crate::kit::{Card, CardOf, Gesture, path};

pub const GESTURES: &[(Gesture, &str)] = &[
    (Gesture::Swipe, "Move that way"),
    (Gesture::Tap, "See what a move to that stone would do"),
    (Gesture::TapAgain, "Make the move"),
];

pub const CARDS: &[CardOf<Grid>] = &[
    (
        Card { name: "Flag", rule: "Follow the paths, and end a move here.", sketch: flag },
        |_, _| true,
    ),
    (
        Card { name: "Guard", rule: "Never stop on a stone that he watches.", sketch: watch },
        |level, _| has_enemy(level, EnemyKind::Guard),
    ),
    (Card { name: "Wall", rule: "It stops you, and it stops sight.", sketch: wall }, |level, _| {
        level.edges.iter().any(|edge| edge.blocked)
    }),
    (
        Card { name: "One-way path", rule: "There is no coming back along it.", sketch: one_way },
        |level, _| level.edges.iter().any(|edge| edge.directed && !edge.blocked),
    ),
    (
        Card {
            name: "Hound",
            rule: "Two steps to your one, only toward you, east or west first.",
            sketch: hound,
        },
        |level, _| has_enemy(level, EnemyKind::Hound),
    ),
    (
        Card { name: "Ice", rule: "You slide on for as long as it runs straight.", sketch: ice },
        |level, _| level.edges.iter().any(|edge| edge.slippery),
    ),
    (
        Card { name: "Spikes", rule: "Reaching them loses, even in a slide.", sketch: spikes },
        |level, _| has_node(level, NodeKind::Trap),
    ),
    (
        Card {
            name: "Sentry",
            rule: "He turns a quarter after each of your moves.",
            sketch: sentry,
        },
        |level, _| has_enemy(level, EnemyKind::Sentry),
    ),
    (
        Card {
            name: "Cracked stone",
            rule: "It stops a slide, and falls when you leave.",
            sketch: cracked,
        },
        |level, _| has_node(level, NodeKind::Breakable),
    ),
    (
        Card { name: "Bridge", rule: "It breaks once anyone has crossed it.", sketch: bridge },
        |level, _| level.edges.iter().any(|edge| edge.breakable),
    ),
    (
        Card { name: "Lever", rule: "Stop here, and every gate opens or shuts.", sketch: lever },
        |level, _| has_node(level, NodeKind::Lever),
    ),
    (
        Card { name: "Spinner", rule: "It sends you on the way that it points.", sketch: spinner },
        |level, _| has_node(level, NodeKind::Redirector),
    ),
    (
        Card { name: "Patrol", rule: "He takes a step after each of yours.", sketch: patrol },
        |level, _| level.enemies.iter().any(|enemy| !enemy.patrol.is_empty()),
    ),
];

const TRACK: Edge = Edge {
    from: NodeId(0),
    to: NodeId(1),
    directed: false,
    slippery: false,
    breakable: false,
    blocked: false,
    gate: None,
};
const ICE: Edge = Edge { slippery: true, ..TRACK };
const NO_SPECIAL_STONE: (Spot, NodeKind) = ((0, 0), NodeKind::Normal);

pub fn pawn() -> AnyView {
    board::diorama(vec![board::fixed_group(
        "sketch-figurine",
        vec![standing((0, 0), "agent", pieces::agent())],
    )])
}

fn has_enemy(level: &Level, kind: EnemyKind) -> bool {
    level.enemies.iter().any(|enemy| enemy.kind == kind)
}

fn has_node(level: &Level, kind: NodeKind) -> bool {
    level.nodes.iter().any(|node| node.kind == kind)
}

/// Three stones by two, joined as a ladder. `top` is the upper row's paths, from the left.
fn ladder(top: &[Edge], (special, kind): (Spot, NodeKind)) -> AnyView {
    let mut terrain = Terrain::default();
    for (x, edge) in (0..).zip(top) {
        terrain.edge(Ray::new(cell((x, 0)), Direction::E, 1), edge);
    }
    terrain.edge(Ray::new(cell((0, 1)), Direction::E, 2), &TRACK);
    for x in 0..3 {
        terrain.edge(Ray::new(cell((x, 0)), Direction::S, 1), &TRACK);
        for spot in [(x, 0), (x, 1)] {
            let kind = if spot == special { kind } else { NodeKind::Normal };
            terrain.node(cell(spot), kind, (kind == NodeKind::Redirector).then_some(Direction::S));
        }
    }
    terrain.shapes().into_any()
}

fn plain() -> AnyView {
    ladder(&[TRACK, TRACK], NO_SPECIAL_STONE)
}

fn garden(ground: AnyView, cast: Vec<AnyView>) -> AnyView {
    sketch("6 -10 288 192", vec![path("lawn", "M0-20h300v220H0z"), ground], cast)
}

fn agent(way: [Spot; 4]) -> AnyView {
    moving(way, "agent", pieces::agent())
}

/// A figure with its torch, which reaches so many stones.
fn lookout(spot: Spot, facing: Direction, reach: u32, figure: Vec<AnyView>) -> AnyView {
    let beam = path("beam", overlays::cone(Ray::new(cell(spot), facing, reach)));
    (beam, standing(spot, "guard", figure)).into_any()
}

fn flag() -> AnyView {
    let cast = vec![agent([(0, 1), (1, 1), (1, 0), (2, 0)]), good(3, (2, 0))];
    garden(ladder(&[TRACK, TRACK], ((2, 0), NodeKind::Goal)), cast)
}

/// The player steps up to a guard who sees so far.
fn approach(reach: u32, verdict: AnyView) -> Vec<AnyView> {
    let guard = lookout((2, 0), Direction::W, reach, pieces::guard(Direction::W));
    vec![guard, agent([(0, 1), (1, 1), (1, 0), (1, 0)]), verdict]
}

fn watch() -> AnyView {
    garden(plain(), approach(1, bad(2, (1, 0))))
}

fn wall() -> AnyView {
    let ground = ladder(&[TRACK, Edge { blocked: true, ..TRACK }], NO_SPECIAL_STONE);
    garden(ground, approach(0, good(2, (1, 0))))
}

fn one_way() -> AnyView {
    let ground = ladder(&[Edge { directed: true, ..TRACK }, TRACK], NO_SPECIAL_STONE);
    garden(ground, vec![agent([(0, 0), (1, 0), (1, 0), (1, 0)]), bad(2, (0, 0))])
}

fn hound() -> AnyView {
    let dog = moving([(2, 0), (2, 0), (1, 0), (0, 0)], "guard", pieces::hound(true));
    garden(plain(), vec![dog, agent([(1, 1), (0, 1), (0, 1), (0, 1)])])
}

fn ice() -> AnyView {
    garden(ladder(&[ICE, ICE], NO_SPECIAL_STONE), vec![agent([(0, 1), (0, 0), (2, 0), (2, 0)])])
}

fn spikes() -> AnyView {
    let cast = vec![during(0..3, agent([(0, 1), (0, 0), (2, 0), (2, 0)])), bad(2, (2, 0))];
    garden(ladder(&[ICE, ICE], ((2, 0), NodeKind::Trap)), cast)
}

fn sentry() -> AnyView {
    let turns = [(Direction::E, 1), (Direction::S, 1), (Direction::W, 1), (Direction::N, 0)];
    let looks = turns.into_iter().enumerate().map(|(beat, (facing, reach))| {
        during(beat..beat + 1, lookout((1, 0), facing, reach, pieces::sentry(facing)))
    });
    garden(plain(), looks.chain([agent([(0, 0), (0, 1), (1, 1), (2, 1)])]).collect())
}

fn cracked() -> AnyView {
    let hole =
        standing((1, 0), "", vec![path("hole", "M-10-22l21 2 12 12-1 19-12 12-21-1-12-13 1-19z")]);
    let cast = vec![from(2, hole), agent([(0, 0), (1, 0), (2, 0), (2, 0)])];
    garden(ladder(&[TRACK, TRACK], ((1, 0), NodeKind::Breakable)), cast)
}

fn bridge() -> AnyView {
    let mut planks = Terrain::default();
    planks.edge(Ray::new(cell((1, 0)), Direction::E, 1), &Edge { breakable: true, ..TRACK });
    let ground = (during(0..3, planks.shapes().into_any()), ladder(&[TRACK], NO_SPECIAL_STONE));
    garden(ground.into_any(), vec![agent([(0, 0), (1, 0), (2, 0), (2, 0)])])
}

fn lever() -> AnyView {
    let ironwork = |is_pulled| {
        let gate = gates::gate(cell((1, 0)), cell((2, 0)), Gate::Shut);
        board::fixed_group(gates::class(is_pulled), vec![gate, gates::lever(cell((0, 0)))])
    };
    let cast =
        vec![changing(1, ironwork(false), ironwork(true)), agent([(0, 1), (0, 0), (1, 0), (2, 0)])];
    garden(ladder(&[TRACK, TRACK], ((0, 0), NodeKind::Lever)), cast)
}

fn spinner() -> AnyView {
    let cast = vec![agent([(0, 0), (1, 0), (1, 1), (1, 1)])];
    garden(ladder(&[TRACK, TRACK], ((1, 0), NodeKind::Redirector)), cast)
}

fn patrol() -> AnyView {
    let guard = lookout((0, 0), Direction::E, 0, pieces::guard(Direction::E));
    let cast = vec![
        moving([(0, 0), (1, 0), (2, 0), (2, 0)], "sketch-at-origin", vec![guard]),
        agent([(2, 1), (1, 1), (0, 1), (0, 1)]),
    ];
    garden(plain(), cast)
}
