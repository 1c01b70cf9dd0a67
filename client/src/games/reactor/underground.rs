//! The three networks, as a terminal shows them.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Board, Carrier, PerCarrier, PipeView, Prop, View, balance};

use super::hazards::middle;
use super::pieces::{self, circle, group, label};
use super::speech::{self, decimal};
use crate::kit::{CELL, Orientation, path, place};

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

    /// How far a network is drawn off the cells' middles. Those that run along each other go side
    /// by side, unless one is in focus.
    pub fn shift(self, networks: &Networks, carrier: Carrier) -> i32 {
        let runs_along = |other: Carrier| {
            stretches(&networks[carrier]).any(|(from, to)| {
                [from, to].iter().all(|pipe| find(&networks[other], pipe.cell()).is_some())
            })
        };
        let is_shared = Carrier::ALL.into_iter().any(|other| other != carrier && runs_along(other));
        if is_shared && self != Self::Network(carrier) { 19 * (carrier as i32 - 1) } else { 0 }
    }

    fn is_on(self, carrier: Carrier) -> bool {
        self == Self::All || self == Self::Network(carrier)
    }
}

/// Each network's pipes, in reading order.
pub type Networks = PerCarrier<Vec<PipeView>>;

fn find(pipes: &[PipeView], cell: Cell) -> Option<PipeView> {
    pipes.binary_search_by_key(&cell, |pipe| pipe.cell()).ok().map(|index| pipes[index])
}

/// Every two pipes that join, the one with more in it first.
fn stretches(pipes: &[PipeView]) -> impl Iterator<Item = (PipeView, PipeView)> {
    pipes.iter().flat_map(move |&pipe| {
        let beside = [(1, 0), (0, 1)].map(|step| find(pipes, pipe.cell().offset(step)));
        let downstream =
            move |next| if amount(next) > amount(pipe) { (next, pipe) } else { (pipe, next) };
        beside.into_iter().flatten().map(downstream)
    })
}

/// Unlike pressure, it falls all the way from the source even while a valve is open.
fn amount(pipe: PipeView) -> u8 {
    pipe.2[0]
}

pub fn networks(networks: &Networks, focus: Focus) -> AnyView {
    let lines = Carrier::ALL.map(|carrier| {
        let class = if focus.is_on(carrier) { "network" } else { "network faint" };
        let shapes = lines(&networks[carrier], focus.shift(networks, carrier));
        group(class, vec![group(carrier.name(), shapes)])
    });
    group("underground", lines.into())
}

/// A line is thin if it is too weak for a consumer, and thick if it would wear a damaged pipe.
/// Each stretch is drawn downstream, which is the way that its dashes move.
fn lines(pipes: &[PipeView], shift: i32) -> Vec<AnyView> {
    const STRENGTHS: [&str; 4] = ["dry", "weak", "steady", "strong"];
    let mut data: [String; 4] = Default::default();
    let lone = pipes
        .iter()
        .filter(|pipe| pipe.cell().neighbours().iter().all(|&cell| find(pipes, cell).is_none()));
    for (from, to) in stretches(pipes).chain(lone.map(|&pipe| (pipe, pipe))) {
        let intensity = f32::from(from.intensity().min(to.intensity())) / 10.0;
        let strength = usize::from(intensity > 0.0)
            + usize::from(intensity >= balance::CONSUMER_INTENSITY)
            + usize::from(intensity > balance::HIGH_INTENSITY);
        let (x, y) = middle(from.cell());
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        _ = write!(data[strength], "M{} {}l{} {}", x + shift, y + shift, dx * CELL, dy * CELL);
    }
    let coat = |class| {
        let paths = STRENGTHS.into_iter().zip(&data).map(|(strength, data)| path(strength, data));
        group(class, paths.collect())
    };
    vec![coat("sleeve"), coat("pipe"), coat("current")]
}

/// Cracks with their integrity, and on a network in focus, every cell's intensity.
pub fn readings(
    carrier: Carrier,
    pipes: &[PipeView],
    focus: Focus,
    orientation: Orientation,
) -> Vec<AnyView> {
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
            shapes.push(place(orientation.cell(pipe.cell()), carrier.name(), figures));
        }
    }
    shapes
}

/// Each junction's shares, on its outlets. Where `props` differs from the view, as in a preview,
/// the share is the one to come.
pub fn shares(
    board: &Board,
    view: &View,
    props: &[Prop],
    orientation: Orientation,
) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for (cell, sides) in view.underground.iter().flat_map(|it| &it.branches) {
        let Some(site) = board.sites.iter().position(|site| site.cell == *cell) else { continue };
        let Prop::Junction { ways, mode } = props[site] else { continue };
        let class = if props[site] == view.props[site] { "share" } else { "share next" };
        let here = orientation.cell(*cell);
        for (side, share) in sides.iter().zip(pieces::shares(ways, mode)) {
            let next = orientation.cell(side.of(*cell));
            let (x, y) = ((next.x - here.x) * 60, (next.y - here.y) * 60);
            let face = match share {
                0 => path("shut", format!("M{x} {y}m-8-8l16 16m0-16l-16 16")),
                100 => label("all", (x, y), "all".to_owned()),
                _ => label("", (x, y), speech::share(share).to_owned()),
            };
            shapes.push(place(here, class, vec![path("dial", circle((x, y), 21)), face]));
        }
    }
    shapes
}
