//! The edges and the nodes, each kind of mark merged into one path.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, Edge, EdgeId, Level, NodeKind, Position};

use super::ray::{Ray, stamp};
use crate::kit::path;

pub const DISC: &str = "m-18 0a18 18 0 1 0 36 0a18 18 0 1 0-36 0";
const WIDE_DISC: &str = "m-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0";
const RING: &str = "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0";
const SLAB: &str = "m-9-21h18l12 12v18l-12 12h-18l-12-12v-18z";
const CRACKS: &str = "m-4-21l5 11-5 9 8 7-2 15m2-15l9-3 8 4m-25-8l-9 3-8-4";
const HOLE: &str = "m-8-18l9 3 8-3 9 10-2 8 3 8-10 10-8-3-9 3-10-10 2-8-2-9z";
const PIT: &str = "m-21-17q0-4 4-4h34q4 0 4 4v34q0 4-4 4h-34q-4 0-4-4z";
const SPIKES: &str = "m-15-1l5-15 5 15zm10 0l5-15 5 15zm10 0l5-15 5 15zm-20 16l5-15 5 15zm10 0l5-15 5 15zm10 0l5-15 5 15z";
const PLATE: &str = "m-22 0l11-19h22l11 19-11 19h-22z";
const FLAGPOLE: &str = "v-42";
const PENNANT: &str = "m1-42l24 8-24 9z";
const PLANK_PITCH: usize = 11;
/// Along a very long edge, only the middle has planks.
const MOST_PLANKS_REACH: i32 = 300;

/// The kinds of mark, from the bottom up. Each is a class of the stylesheet.
#[derive(Clone, Copy)]
enum Layer {
    Remains,
    IceBank,
    Ice,
    Glint,
    Track,
    Rope,
    PlankSide,
    Plank,
    Arrow,
    WallSide,
    Wall,
    Hole,
    Rim,
    Stone,
    Start,
    Goal,
    Slab,
    Crack,
    Spinner,
    Pointer,
    Pit,
    Spikes,
    Plate,
    Flagpole,
    Pennant,
}

const CLASSES: [&str; Layer::Pennant as usize + 1] = [
    "remains",
    "ice-bank",
    "ice",
    "glint",
    "track",
    "rope",
    "plank-side",
    "plank",
    "arrow",
    "wall-side",
    "wall",
    "hole",
    "rim",
    "stone",
    "start",
    "goal",
    "slab",
    "crack",
    "spinner",
    "pointer",
    "pit",
    "spikes",
    "lever-plate",
    "flagpole",
    "pennant",
];

#[derive(Default)]
pub struct Terrain([String; CLASSES.len()]);

impl Terrain {
    pub fn of(level: &Level, position: &Position) -> Self {
        let mut terrain = Self::default();
        let is_gone = |node| position.broken_nodes.contains(node);
        for (id, edge) in (0..).map(EdgeId).zip(&level.edges) {
            let ray = Ray::between(level[edge.from].cell, level[edge.to].cell);
            if position.broken_edges.contains(id) || is_gone(edge.from) || is_gone(edge.to) {
                ray.line(terrain.layer(Layer::Remains), 24);
            } else {
                terrain.edge(ray, edge);
            }
        }
        for (id, node) in level.node_ids().zip(&level.nodes) {
            if is_gone(id) {
                terrain.stamp(node.cell, &[(Layer::Hole, HOLE)]);
            } else {
                terrain.node(node.cell, node.kind, node.redirect);
            }
        }
        terrain
    }

    pub fn edge(&mut self, ray: Ray, edge: &Edge) {
        let middle = ray.second_half();
        if edge.slippery {
            ray.line(self.layer(Layer::IceBank), 0);
            ray.line(self.layer(Layer::Ice), 0);
            for along in [-20, -12, 16] {
                middle.trace(self.layer(Layer::Glint), &[(along - 3, 6), (along + 3, -6)]);
            }
        }
        if edge.breakable {
            for side in [-7, 7] {
                ray.trace(self.layer(Layer::Rope), &[(0, side), (ray.length, side)]);
            }
            let pitch = PLANK_PITCH as i32;
            let reach = (middle.length - 24).min(MOST_PLANKS_REACH) / pitch * pitch;
            let half = if edge.slippery { 7 } else { 12 };
            for along in (-reach..=reach).step_by(PLANK_PITCH) {
                for layer in [Layer::PlankSide, Layer::Plank] {
                    middle.trace(self.layer(layer), &[(along, -half), (along, half)]);
                }
            }
        } else if !edge.slippery {
            ray.line(self.layer(Layer::Track), 0);
        }
        if edge.blocked {
            for layer in [Layer::WallSide, Layer::Wall] {
                middle.polygon(self.layer(layer), &[(-6, -25), (6, -25), (6, 25), (-6, 25)]);
            }
        } else if edge.directed {
            middle.polygon(self.layer(Layer::Arrow), &[(14, 0), (-11, 14), (-5, 0), (-11, -14)]);
        }
    }

    pub fn node(&mut self, cell: Cell, kind: NodeKind, redirect: Option<Direction>) {
        use Layer::*;
        self.stamp(
            cell,
            match kind {
                NodeKind::Normal => &[(Rim, DISC), (Stone, DISC)],
                NodeKind::Start => &[(Rim, DISC), (Stone, DISC), (Start, RING)],
                NodeKind::Goal => {
                    &[(Rim, WIDE_DISC), (Goal, WIDE_DISC), (Flagpole, FLAGPOLE), (Pennant, PENNANT)]
                }
                NodeKind::Breakable => &[(Rim, SLAB), (Slab, SLAB), (Crack, CRACKS)],
                NodeKind::Redirector => &[(Rim, WIDE_DISC), (Spinner, WIDE_DISC)],
                NodeKind::Trap => &[(Pit, PIT), (Spikes, SPIKES)],
                NodeKind::Lever => &[(Rim, PLATE), (Plate, PLATE)],
            },
        );
        if let Some(direction) = redirect {
            let arrow = [(16, 0), (1, 13), (1, 5), (-13, 5), (-13, -5), (1, -5), (1, -13)];
            Ray::new(cell, direction, 0).polygon(self.layer(Pointer), &arrow);
        }
    }

    pub fn shapes(self) -> Vec<AnyView> {
        let layers = CLASSES.into_iter().zip(self.0);
        layers.filter(|(_, data)| !data.is_empty()).map(|(class, data)| path(class, data)).collect()
    }

    fn stamp(&mut self, cell: Cell, marks: &[(Layer, &str)]) {
        for &(layer, shape) in marks {
            stamp(self.layer(layer), cell, shape);
        }
    }

    fn layer(&mut self, layer: Layer) -> &mut String {
        &mut self.0[layer as usize]
    }
}

/// Whether a node's face has nothing on it that a player must see.
pub fn is_bare(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::Normal | NodeKind::Start)
}
