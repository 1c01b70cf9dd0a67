//! Gates and levers. They are drawn once, as at the start, and the stylesheet swings them.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, Gate, Level, NodeKind};

use super::ray::Ray;
use crate::kit::{CELL, path, place};

/// A gate is drawn across a path that runs east, and each leaf hangs from the origin.
const LEAF: &str = "M-4.5 0h9v24h-9z";
const PICKETS: &str = "M-4.5 10h9m-9 7h9";
const POST: &str = "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0";
const HANDLE: &str = "M0 0v-27";
const KNOB: &str = "M-7-30a7 7 0 1 0 14 0a7 7 0 1 0-14 0";
const PIVOT: &str = "M-12 8a12 13 0 0 1 24 0z";

/// The class for a group of [`gates`] and [`levers`].
pub fn class(are_swapped: bool) -> &'static str {
    if are_swapped { "gates swapped" } else { "gates" }
}

pub fn gates(level: &Level) -> Vec<AnyView> {
    let gates = level.edges.iter().filter_map(|edge| {
        Some(gate(level[edge.from].cell, level[edge.to].cell, edge.gate.filter(|_| !edge.blocked)?))
    });
    gates.collect()
}

pub fn levers(level: &Level) -> Vec<AnyView> {
    let levers = level.nodes.iter().filter(|node| node.kind == NodeKind::Lever);
    levers.map(|node| lever(node.cell)).collect()
}

pub fn gate(from: Cell, to: Cell, at_start: Gate) -> AnyView {
    let (x, y) = Ray::between(from, to).middle();
    let degrees = 45 * Direction::between(from, to).map_or(0, Direction::index) as i32 - 90;
    let side = |mirror: i32| {
        let leaf = group("gate-leaf", String::new(), vec![path("", LEAF), path("", PICKETS)]);
        let hinge = format!("scale(1 {mirror}) translate(0 -{})", CELL / 4);
        group("", hinge, vec![leaf, path("gate-post", POST)])
    };
    let class = if at_start == Gate::Open { "starts-open" } else { "starts-shut" };
    group(class, format!("translate({x} {y}) rotate({degrees})"), vec![side(1), side(-1)])
}

/// The handle alone. Its plate is terrain.
pub fn lever(cell: Cell) -> AnyView {
    let arm = vec![path("lever-handle", HANDLE), path("lever-knob", KNOB)];
    place(cell, "", vec![group("lever-arm", String::new(), arm), path("lever-pivot", PIVOT)])
}

fn group(class: &'static str, transform: String, content: Vec<AnyView>) -> AnyView {
    let transform = Some(transform).filter(|it| !it.is_empty());
    view! { <g class=class transform=transform>{content}</g> }.into_any()
}
