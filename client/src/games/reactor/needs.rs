//! What a reactor needs: as lamps and a heat gauge on its casing, and in words.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::systems::consumers;
use turnstone_shared::games::reactor::{
    Board, Carrier, Patch, Prop, Quantity, Service, View, balance,
};

use super::changes::Changes;
use super::pieces::{circle, emblem, emblem_for, group, label};
use crate::kit::{Orientation, path, place};
use crate::ui::count;

const PLUG: &str = "M8 2v6M16 2v6M5 8h14v4a7 7 0 0 1-14 0zM12 19v4";
/// If more consumers than this are required, each carrier has one lamp and a count.
const MOST_CONSUMER_LAMPS: u32 = 4;
/// Where lamps sit on the casing, from left to right. An odd count takes the even places.
const SOCKETS: [(i32, i32); 9] = [
    (-48, -2),
    (-44, -19),
    (-33, -35),
    (-18, -45),
    (0, -48),
    (18, -45),
    (33, -35),
    (44, -19),
    (48, -2),
];
/// Clockwise from the top. It is 200 long.
const HEAT_RING: &str = "M0-31.8a31.8 31.8 0 1 1-.01 0";

pub const MELTDOWN_TENTHS: u8 = (balance::MELTDOWN_HEAT * 10.0) as u8;

/// The consumers of one carrier.
#[derive(Clone, Copy)]
pub struct Need {
    pub carrier: Carrier,
    pub running: u32,
    pub required: u32,
}

impl Need {
    pub fn all(board: &Board, props: &[Prop]) -> Vec<Self> {
        let need = |carrier| {
            let count = |service| consumers::count(props, carrier, service);
            let running = count(Service::Producing) + count(Service::Supplied);
            Self { carrier, running, required: board.required[carrier] }
        };
        Carrier::ALL.into_iter().map(need).filter(|need| need.required > 0).collect()
    }

    pub fn lacking(self) -> u32 {
        self.required.saturating_sub(self.running)
    }
}

pub fn is_any_fed(props: &[Prop]) -> bool {
    props.iter().any(|prop| matches!(prop, Prop::Reactor { fed: true, .. }))
}

/// What is still missing, in a sentence. With several reactors, it goes by the best fed.
pub fn missing(board: &Board, view: &View) -> String {
    if view.props.iter().any(|prop| matches!(prop, Prop::Reactor { ready: true, .. })) {
        return "Every lamp is lit. Activate the reactor.".to_owned();
    }
    let needs = Need::all(board, &view.props).into_iter().filter(|need| need.lacking() > 0);
    let mut parts: Vec<_> =
        needs.map(|it| count(it.lacking(), &format!("more {} consumer", it.carrier))).collect();
    if !is_any_fed(&view.props) {
        parts.push("its own supply".to_owned());
    }
    match parts.split_last() {
        None => "The reactor has what it needs, and waits for a pulse.".to_owned(),
        Some((only, [])) => format!("The reactor needs {only}."),
        Some((last, rest)) => format!("The reactor needs {} and {last}.", rest.join(", ")),
    }
}

struct Lamp {
    emblem: (&'static str, &'static str),
    is_lit: bool,
    /// How many consumers are lacking, if it stands for several.
    lacking: Option<u32>,
}

/// One for the reactor's own supply, and then one for each required consumer.
fn lamps_of(board: &Board, props: &[Prop], is_fed: bool) -> Vec<Lamp> {
    let mut lamps = vec![Lamp { emblem: ("plug", PLUG), is_lit: is_fed, lacking: None }];
    let needs = Need::all(board, props);
    let are_many = needs.iter().map(|need| need.required).sum::<u32>() > MOST_CONSUMER_LAMPS;
    for need in needs {
        let emblem = emblem_for(need.carrier);
        if are_many {
            let lacking = Some(need.lacking()).filter(|&lacking| lacking > 0);
            lamps.push(Lamp { emblem, is_lit: lacking.is_none(), lacking });
        } else {
            let lamp = |index| Lamp { emblem, is_lit: index < need.running, lacking: None };
            lamps.extend((0..need.required).map(lamp));
        }
    }
    lamps
}

/// Every reactor's lamps. Those that the previewed pulse would light or put out are ringed.
pub fn lamps(
    board: &Board,
    view: &View,
    changes: Option<Changes>,
    orientation: Orientation,
) -> AnyView {
    let props_after = changes.map_or_else(|| view.props.clone(), Changes::props);
    let mut shapes = Vec::new();
    for ((site, &prop), &after) in board.sites.iter().zip(&view.props).zip(&props_after) {
        if let (Prop::Reactor { fed, .. }, Prop::Reactor { fed: fed_after, .. }) = (prop, after) {
            let now = lamps_of(board, &view.props, fed);
            let next = lamps_of(board, &props_after, fed_after);
            let sockets = SOCKETS.iter().skip(5 - now.len()).step_by(2);
            let drawn = now.iter().zip(next).zip(sockets);
            let drawn = drawn.map(|((lamp, next), &at)| draw(lamp, next.is_lit, at));
            shapes.push(place(orientation.cell(site.cell), "need-lamps", drawn.collect()));
        }
    }
    shapes.into_any()
}

fn draw(lamp: &Lamp, will_be_lit: bool, at: (i32, i32)) -> AnyView {
    let class = match (lamp.is_lit, will_be_lit) {
        (true, true) => "need-lamp lit",
        (true, false) => "need-lamp lit going",
        (false, true) => "need-lamp coming",
        (false, false) => "need-lamp",
    };
    let face = match lamp.lacking {
        Some(lacking) => label("lacking", at, lacking.to_string()),
        None => emblem(lamp.emblem, at, 21),
    };
    let shapes = vec![path("aura", circle(at, 22)), path("bulb", circle(at, 16)), face];
    group(lamp.emblem.0, vec![group(class, shapes)])
}

/// Each reactor's cell, and its heat in tenths.
pub fn heats(board: &Board, props: &[Prop], surface: &[Patch]) -> Vec<(Cell, u8)> {
    let sites = board.sites.iter().zip(props);
    let reactors = sites.filter(|(_, prop)| matches!(prop, Prop::Reactor { .. }));
    let heat_at = |cell| {
        let patch = surface.iter().find(|patch| patch.cell() == cell);
        patch.map_or(0, |patch| patch.tenths(Quantity::Heat))
    };
    reactors.map(|(site, _)| (site.cell, heat_at(site.cell))).collect()
}

/// A ring around the core, which closes as it comes to a meltdown.
pub fn heat_gauge(cell: Cell, tenths: u8) -> AnyView {
    let length = 200 * u32::from(tenths.min(MELTDOWN_TENTHS)) / u32::from(MELTDOWN_TENTHS);
    let ring = view! { <path d=HEAT_RING stroke-dasharray=format!("{length} 200") /> };
    place(cell, "heat-gauge", vec![ring.into_any()])
}
