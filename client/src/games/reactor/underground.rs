//! The three networks, as a terminal shows them.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::games::reactor::systems::network::ratios;
use turnstone_shared::games::reactor::{Board, Carrier, PipeView, Prop, View, balance};

use super::hazards::middle;
use super::pieces::{group, label};
use super::speech::decimal;
use crate::kit::{CELL, path, place};

/// The layer that is drawn strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    All,
    Surface,
    Network(Carrier),
}

impl Focus {
    pub const CHOICES: [(Self, &'static str); 5] = [
        (Self::All, "All"),
        (Self::Surface, "Surface"),
        (Self::Network(Carrier::Fuel), "Fuel"),
        (Self::Network(Carrier::Coolant), "Coolant"),
        (Self::Network(Carrier::Electricity), "Power"),
    ];

    /// The class of the surface under this focus.
    pub fn surface_class(self) -> &'static str {
        if matches!(self, Self::Network(_)) { "surface dimmed" } else { "surface" }
    }

    /// Networks that share cells run side by side, unless one is in focus.
    pub fn shift(self, carrier: Carrier) -> i32 {
        if self == Self::Network(carrier) { 0 } else { 17 * (carrier as i32 - 1) }
    }

    fn is_on(self, carrier: Carrier) -> bool {
        self == Self::All || self == Self::Network(carrier)
    }
}

/// One network's lines: bold where something flows. `pipes` is in reading order.
pub fn network(carrier: Carrier, pipes: &[PipeView], focus: Focus) -> AnyView {
    let mut flowing = String::new();
    let mut dry = String::new();
    let find = |cell| pipes.binary_search_by_key(&cell, |it| it.cell()).ok().map(|at| pipes[at]);
    let shift = focus.shift(carrier);
    for &pipe in pipes {
        let (x, y) = middle(pipe.cell());
        for (dx, dy) in [(0, 0), (1, 0), (0, 1)] {
            if let Some(next) = find(pipe.cell().offset((dx, dy))) {
                let is_flowing = pipe.intensity() > 0 && next.intensity() > 0;
                let data = if is_flowing { &mut flowing } else { &mut dry };
                _ = write!(data, "M{} {}l{} {}", x + shift, y + shift, dx * CELL, dy * CELL);
            }
        }
    }
    let lines = vec![
        path("dry edge", dry.clone()),
        path("dry", dry),
        path("pipe edge", flowing.clone()),
        path("pipe", flowing.clone()),
        path("current", flowing),
    ];
    group(
        if focus.is_on(carrier) { "network" } else { "network faint" },
        vec![group(carrier.name(), lines)],
    )
}

/// Cracks with their integrity, and on a network in focus, every cell's intensity.
pub fn readings(carrier: Carrier, pipes: &[PipeView], focus: Focus) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for &pipe in pipes.iter().filter(|_| focus.is_on(carrier)) {
        let mut figures = Vec::new();
        if f32::from(pipe.integrity()) < 10.0 * balance::MAX_INTEGRITY {
            figures
                .extend(["crack edge", "crack"].map(|class| path(class, "M-6-46l-8 12 12 6-8 12")));
            figures.push(label("figure worn", (24, -30), decimal(pipe.integrity())));
        }
        if focus != Focus::All {
            figures.push(label("figure", (24, 36), decimal(pipe.intensity())));
        }
        if !figures.is_empty() {
            shapes.push(place(pipe.cell(), carrier.name(), figures));
        }
    }
    shapes
}

/// Each junction's weights, at the outlets that they belong to.
pub fn weights(board: &Board, view: &View) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for (cell, sides) in view.underground.iter().flat_map(|it| &it.branches) {
        let Some(Prop::Junction { ways, mode }) = view.prop_at(board, *cell) else { continue };
        let weights = ratios(ways).get(usize::from(mode)).copied().unwrap_or_default();
        for (side, weight) in sides.iter().zip(weights) {
            let (x, y) = middle(*cell);
            let next = side.of(*cell);
            let at = (x + (next.x - cell.x) * 58, y + (next.y - cell.y) * 58);
            shapes.push(label("figure", at, weight.to_string()));
        }
    }
    shapes
}
