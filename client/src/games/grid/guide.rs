//! How to play, and the legend.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, Edge, Gate, NodeId, NodeKind};

use super::ray::Ray;
use super::terrain::Terrain;
use super::{board, gates, overlays, pieces};
use crate::kit::{CELL, legend, path, place};

const ORIGIN: Cell = Cell::new(0, 0);
const RULES: &str = "Follow the paths to the flag, one move a turn. Click a stone, swipe, or use the keys. \
    Only where a move ends counts: you can slide through a guard's sight, and right over the flag.";

pub fn guide() -> AnyView {
    let across = Ray::new(ORIGIN, Direction::E, 1).advanced(-CELL / 2);
    let edge = |change: fn(&mut Edge)| {
        let from = NodeId(0);
        let to = NodeId(1);
        let mut edge = Edge {
            from,
            to,
            directed: false,
            slippery: false,
            breakable: false,
            blocked: false,
            gate: None,
        };
        let mut terrain = Terrain::default();
        change(&mut edge);
        terrain.edge(across, &edge);
        terrain.shapes()
    };
    let node = |kind, redirect| {
        let mut terrain = Terrain::default();
        terrain.node(ORIGIN, kind, redirect);
        terrain.shapes()
    };
    let guard = || place(ORIGIN, "guard", pieces::guard(Direction::E));
    let torch = || path("beam", overlays::cone(Ray::new(ORIGIN, Direction::E, 0)));
    let mut route = String::new();
    overlays::footsteps(&mut route, across);

    let sentry = {
        let arrow = overlays::turning_arrow(ORIGIN, Direction::E, false);
        vec![
            torch(),
            path("bearing halo", arrow.clone()),
            path("bearing", arrow),
            place(ORIGIN, "guard", pieces::sentry(Direction::E)),
        ]
    };
    let lever = [node(NodeKind::Lever, None).into_any(), gates::lever(ORIGIN)];
    let gate = |at_start| {
        let leaves = gates::gate(ORIGIN.offset((-1, 0)), ORIGIN.offset((1, 0)), at_start);
        vec![edge(|_| {}).into_any(), leaves]
    };

    let entries = [
        (
            vec![place(ORIGIN, "agent", pieces::agent())],
            "You.",
            "With no path left to take, you lose.",
        ),
        (node(NodeKind::Goal, None), "Flag.", "End a move here to win, watched or not."),
        (vec![torch(), guard()], "Guard.", "Never touch one, or stop on a stone that it watches."),
        (
            vec![path("route", route), guard()],
            "Patrol.",
            "Takes a step after each of yours, then looks again.",
        ),
        (sentry, "Sentry.", "Looks, turns a quarter the way of its arrow, and looks again."),
        (
            vec![place(ORIGIN, "guard", pieces::hound(false))],
            "Hound.",
            "Takes two steps after each of yours, but only steps that bring it nearer: east or west \
             if it can, or else north or south. It shuns diagonals, spikes and spinners.",
        ),
        (
            lever.into(),
            "Lever.",
            "End a move here to open every shut gate, and shut every open one.",
        ),
        (gate(Gate::Shut), "Shut gate.", "Stops everyone, and stops sight."),
        (gate(Gate::Open), "Open gate.", "Stops nothing, until a lever shuts it."),
        (edge(|edge| edge.blocked = true), "Wall.", "Stops you, and stops sight."),
        (
            edge(|edge| edge.directed = true),
            "One-way path.",
            "Follow its arrow. Sight passes both ways.",
        ),
        (
            edge(|edge| edge.slippery = true),
            "Ice.",
            "You slide on for as long as the ice runs straight.",
        ),
        (
            edge(|edge| edge.breakable = true),
            "Bridge.",
            "Breaks once anyone has crossed it. Nobody sees across the gap.",
        ),
        (
            node(NodeKind::Breakable, None),
            "Cracked stone.",
            "Stops a slide, and collapses when you leave.",
        ),
        (
            node(NodeKind::Redirector, Some(Direction::NE)),
            "Spinner.",
            "Sends you on the way that it points.",
        ),
        (node(NodeKind::Trap, None), "Spikes.", "Reaching them loses, even in a slide."),
    ];
    let entries = entries.into_iter().map(|(shapes, name, meaning)| {
        let lawn = path("lawn", "M-20-20h140v140h-140z");
        (board::diorama(vec![lawn, board::fixed_group("specimen", shapes)]), name, meaning)
    });
    view! { <p>{RULES}</p> {legend(entries.collect())} }.into_any()
}
