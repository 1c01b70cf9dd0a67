//! The pieces' cards.

use leptos::prelude::*;
use turnstone_shared::games::reactor::{
    Carrier, LeakView, Patch, PerCarrier, Prop, Quantity, Reactor, Remedy, Service, View, balance,
};

use super::{hazards, pieces};
use crate::kit::sketch::{
    Spot, bad, cell, changing, during, from, good, line, moving, sketch, standing,
};
use crate::kit::{Card, CardOf, Gesture, Orientation, path};

pub const GESTURES: &[(Gesture, &str)] = &[
    (Gesture::Tap, "See a cell, and what you could do there"),
    (Gesture::TapAgain, "Walk there, and use what is on it"),
];

pub const CARDS: &[CardOf<Reactor>] = &[
    (
        Card {
            name: "Reactor",
            rule: "Light its lamps, then walk there and start it.",
            sketch: core,
        },
        |_, _| true,
    ),
    (
        Card { name: "Source", rule: "Switch it on, and it feeds a buried line.", sketch: source },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Source { .. })),
    ),
    (
        Card { name: "Consumer", rule: "It works once it is both on and fed.", sketch: consumer },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Consumer { .. })),
    ),
    (
        Card { name: "Terminal", rule: "Stand on it to see the buried lines.", sketch: terminal },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Terminal)),
    ),
    (
        Card {
            name: "Junction",
            rule: "Each use changes how it shares the flow.",
            sketch: junction,
        },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Junction { .. })),
    ),
    (
        Card {
            name: "Worn line",
            rule: "Under high pressure it weakens, and bursts.",
            sketch: wear,
        },
        |_, view| has_worn_line(view),
    ),
    (
        Card { name: "Leak", rule: "It spills at every pulse until you repair it.", sketch: leak },
        |_, view| !view.leaks.is_empty(),
    ),
    (
        Card { name: "Heat", rule: "It spreads, and sets spilt fuel alight.", sketch: fire },
        |_, view| has_hazard(view, Quantity::Heat),
    ),
    (
        Card { name: "Charge", rule: "It races through water. Never work there.", sketch: charge },
        |_, view| has_hazard(view, Quantity::Electricity),
    ),
    (
        Card { name: "Door", rule: "Closed, it stops every hazard, but never you.", sketch: door },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Door { .. })),
    ),
    (
        Card { name: "Sprinkler", rule: "Its valve waters its outlets once.", sketch: sprinkler },
        |_, view| has_prop(view, |prop| matches!(prop, Prop::Sprinkler { .. })),
    ),
    (
        Card { name: "Neutralizer", rule: "It keeps your cell clear for 3 pulses.", sketch: foam },
        |_, view| {
            has_prop(
                view,
                |it| matches!(it, Prop::Supply { remedy, .. } if *remedy != Remedy::Heat),
            )
        },
    ),
    (
        Card { name: "Heat shield", rule: "It lasts for 8 moves and pulses.", sketch: shield },
        |_, view| has_prop(view, |it| matches!(it, Prop::Supply { remedy: Remedy::Heat, .. })),
    ),
];

const TOP_ROW: &[Spot] = &[(0, 0), (2, 0)];
/// Tenths of fuel, water, electricity and heat.
const FUEL: [u8; 4] = [30, 0, 0, 0];
const WATER: [u8; 4] = [0, 30, 0, 0];
const HEAT: [u8; 4] = [0, 0, 0, 60];

pub fn pawn() -> AnyView {
    standing((0, 0), "robot", pieces::robot())
}

fn has_prop(view: &View, is_wanted: fn(&Prop) -> bool) -> bool {
    view.props.iter().any(is_wanted)
}

fn has_hazard(view: &View, quantity: Quantity) -> bool {
    view.surface.iter().any(|patch| patch.tenths(quantity) > 0)
}

fn has_worn_line(view: &View) -> bool {
    let networks = view.underground.iter().flat_map(|it| Carrier::ALL.map(|of| &it.networks[of]));
    networks.flatten().any(|pipe| f32::from(pipe.integrity()) < 10.0 * balance::MAX_INTEGRITY)
}

fn hall(cast: Vec<AnyView>) -> AnyView {
    let floor = path("sample", "M0 0h300v200H0z");
    sketch("0 0 300 200", vec![floor, path("sketch-seams", "M100 0v200M200 0v200M0 100h300")], cast)
}

fn robot(way: [Spot; 4]) -> AnyView {
    moving(way, "robot", pieces::robot())
}

/// The robot stands aside on its cell, so that what it uses there shows.
fn working(way: [Spot; 4]) -> AnyView {
    moving(way, "sketch-aside", vec![pieces::group("robot", pieces::robot())])
}

/// The robot comes to work in the middle of the upper row.
fn worker() -> AnyView {
    working([(1, 1), (1, 0), (1, 0), (1, 0)])
}

fn prop(spot: Spot, prop: Prop) -> AnyView {
    pieces::prop(cell(spot), prop, true)
}

fn pump(spot: Spot, enabled: bool) -> AnyView {
    prop(spot, Prop::Source { carrier: Carrier::Coolant, enabled })
}

fn machine(spot: Spot, enabled: bool) -> AnyView {
    let coolant = if enabled { Service::Producing } else { Service::Unknown };
    let service = PerCarrier { coolant, ..PerCarrier::default() };
    prop(spot, Prop::Consumer { enabled, service })
}

/// A coolant line, which flows from this beat on.
fn pipe(beat: usize, way: &[Spot]) -> AnyView {
    (line("sketch-pipe", way), from(beat, flow(way))).into_any()
}

fn flow(way: &[Spot]) -> AnyView {
    (line("sketch-pipe sketch-full", way), line("sketch-flow", way)).into_any()
}

fn spill((x, y): Spot, tenths: [u8; 4]) -> AnyView {
    let surface = [Patch(x, y, tenths)];
    (hazards::stains(&surface), hazards::marks(&surface, Orientation::Upright)).into_any()
}

fn rupture(carrier: Carrier, repaired: bool) -> AnyView {
    pieces::leak(LeakView { cell: cell((1, 0)), carrier, access: cell((1, 0)), repaired })
}

fn core() -> AnyView {
    let core = |ready| prop((2, 0), Prop::Reactor { fed: ready, ready });
    hall(vec![
        pipe(1, TOP_ROW),
        changing(1, pump((0, 0), false), pump((0, 0), true)),
        changing(2, core(false), core(true)),
        working([(0, 0), (0, 0), (1, 0), (2, 0)]),
        good(3, (2, 0)),
    ])
}

fn source() -> AnyView {
    let way = &[(1, 0), (2, 0), (2, 2)];
    hall(vec![pipe(2, way), changing(2, pump((1, 0), false), pump((1, 0), true)), worker()])
}

fn consumer() -> AnyView {
    hall(vec![
        pipe(0, &[(0, 0), (1, 0)]),
        pump((0, 0), true),
        changing(2, machine((1, 0), false), machine((1, 0), true)),
        worker(),
        good(2, (1, 0)),
    ])
}

fn terminal() -> AnyView {
    hall(vec![
        from(2, flow(&[(0, 0), (2, 0), (2, 1)])),
        pump((0, 0), true),
        machine((2, 1), true),
        prop((1, 1), Prop::Terminal),
        working([(0, 1), (0, 1), (1, 1), (1, 1)]),
    ])
}

fn junction() -> AnyView {
    let dial = |mode| prop((1, 0), Prop::Junction { ways: 2, mode });
    hall(vec![
        pipe(0, &[(-1, 0), (3, 0)]),
        pipe(2, &[(1, 0), (1, 2)]),
        changing(2, dial(0), dial(2)),
        worker(),
    ])
}

fn wear() -> AnyView {
    hall(vec![
        pipe(1, &[(-1, 0), (3, 0)]),
        standing((1, 0), "", vec![path("sketch-crack", "M4-22l-10 14 12 10-9 20")]),
        from(3, spill((1, 1), WATER)),
        from(2, (spill((1, 0), WATER), rupture(Carrier::Coolant, false)).into_any()),
    ])
}

fn leak() -> AnyView {
    hall(vec![
        spill((1, 0), FUEL),
        from(1, spill((2, 0), FUEL)),
        changing(3, rupture(Carrier::Fuel, false), rupture(Carrier::Fuel, true)),
        working([(0, 1), (1, 1), (1, 0), (1, 0)]),
        good(3, (1, 0)),
    ])
}

fn fire() -> AnyView {
    let burning = |beat, spot| changing(beat, spill(spot, FUEL), spill(spot, HEAT));
    hall(vec![spill((0, 0), HEAT), burning(1, (1, 0)), burning(2, (2, 0)), burning(3, (2, 1))])
}

fn charge() -> AnyView {
    let live = |beat, spot| changing(beat, spill(spot, WATER), spill(spot, [0, 30, 60, 0]));
    hall(vec![
        spill((0, 0), [0, 0, 60, 0]),
        live(1, (1, 0)),
        live(2, (2, 0)),
        live(2, (2, 1)),
        robot([(2, 1); 4]),
        bad(2, (2, 1)),
    ])
}

fn door() -> AnyView {
    let door = |open| prop((1, 0), Prop::Door { open });
    hall(vec![
        path("wall", "M107 107h86v100h-86z"),
        spill((0, 1), HEAT),
        from(2, spill((0, 0), HEAT)),
        changing(1, door(true), door(false)),
        robot([(2, 0); 4]),
        good(2, (2, 0)),
    ])
}

fn sprinkler() -> AnyView {
    let outlet = |spot| {
        (changing(2, spill(spot, HEAT), spill(spot, WATER)), pieces::outlet(cell(spot))).into_any()
    };
    let valve = prop((1, 0), Prop::Sprinkler { discharging: false });
    hall(vec![outlet((2, 0)), outlet((2, 1)), valve, worker()])
}

fn supply(remedy: Remedy) -> AnyView {
    let case = |depleted| prop((1, 1), Prop::Supply { remedy, depleted });
    changing(1, case(false), case(true))
}

fn foam() -> AnyView {
    hall(vec![
        spill((2, 0), FUEL),
        changing(3, spill((2, 1), FUEL), pieces::block(cell((2, 1)), Carrier::Fuel, 3)),
        supply(Remedy::Fuel),
        working([(0, 1), (1, 1), (2, 1), (2, 1)]),
    ])
}

fn shield() -> AnyView {
    let way = [(0, 1), (1, 1), (2, 1), (2, 0)];
    hall(vec![
        spill((2, 0), HEAT),
        spill((2, 1), HEAT),
        supply(Remedy::Heat),
        during(0..2, robot(way)),
        from(2, moving(way, "robot shielded", pieces::robot())),
    ])
}
