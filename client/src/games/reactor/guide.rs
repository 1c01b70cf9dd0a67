//! How to play, and the legend.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{
    Carrier, LeakView, Patch, PerCarrier, Prop, Remedy, Service,
};

use super::{hazards, pieces};
use crate::kit::{Orientation, cells_path, legend, path, place};

const HERE: Cell = Cell::new(0, 0);

pub fn guide() -> AnyView {
    view! {
        <p>
            "Make the reactor ready, walk to it and activate it. Walking and looking are free. "
            "Anything else sends a "<strong>"pulse"</strong>
            " through the plant: leaks spill, fires spread and worn lines weaken. Signs on the board "
            "count the pulses until something happens there, if you change nothing. A win is scored "
            "in pulses. "<strong>"Numbers"</strong>" shows every reading."
        </p>
        <h3>"The plant"</h3>
        {legend(plant())}
        <h3>"Hazards"</h3>
        <p>"One mark is safe, two are caution and three are critical."</p>
        {legend(dangers())}
    }
    .into_any()
}

fn tile(shapes: Vec<AnyView>) -> AnyView {
    vec![path("sample", cells_path([HERE])), shapes.into_any()].into_any()
}

fn plant() -> Vec<(AnyView, &'static str, &'static str)> {
    let prop = |prop| tile(vec![pieces::prop(HERE, prop, true)]);
    let service = PerCarrier { fuel: Service::Producing, ..PerCarrier::default() };
    vec![
        (
            tile(vec![place(HERE, "robot", pieces::robot())]),
            "You.",
            "Choose a cell, and choose it again to use what is on it.",
        ),
        (
            prop(Prop::Reactor { fed: true, ready: false }),
            "Reactor.",
            "Ready once its lamps are lit: the plug for its own supply, and one for each consumer \
             that it needs. It melts down when heat closes the ring.",
        ),
        (
            prop(Prop::Source { carrier: Carrier::Coolant, enabled: true }),
            "Source.",
            "Feeds a buried fuel, coolant or electricity line. Pressure fades with distance, and the \
             line thins.",
        ),
        (
            prop(Prop::Consumer { enabled: true, service }),
            "Consumer.",
            "When on, it produces from each line beneath it that has a pressure of 2 or more.",
        ),
        (
            prop(Prop::Junction { ways: 2, mode: 1 }),
            "Junction.",
            "Divides a line's flow, as its glasses show. Each use turns it to the next split.",
        ),
        (
            prop(Prop::Terminal),
            "Terminal.",
            "Stand on it to see the lines, and point at any prop to preview what using it would \
             change. Both are free. Use it to keep that view.",
        ),
        (
            prop(Prop::Door { open: false }),
            "Door.",
            "When closed it stops every hazard, but never you.",
        ),
        (
            prop(Prop::Sprinkler { discharging: false }),
            "Sprinkler valve.",
            "Waters its outlets once, and takes the coolant pressure for that pulse.",
        ),
        (
            prop(Prop::Supply { remedy: Remedy::Heat, depleted: false }),
            "Supply.",
            "A neutralizer clears its element from your cell for 3 pulses. A shield stops heat \
             for 8 moves and pulses.",
        ),
    ]
}

fn dangers() -> Vec<(AnyView, &'static str, &'static str)> {
    let spill = |tenths| {
        let surface = [Patch(0, 0, tenths)];
        tile(vec![hazards::stains(&surface), hazards::marks(&surface, Orientation::Upright)])
    };
    let leak = LeakView { cell: HERE, carrier: Carrier::Fuel, access: HERE, repaired: false };
    vec![
        (
            tile(vec![pieces::leak(leak)]),
            "Leak.",
            "Spills while its line flows. A worn line weakens above pressure 5, and bursts at \
             integrity 2. Only then can it be repaired, which makes it as good as new.",
        ),
        (
            spill([25, 0, 0, 0]),
            "Fuel.",
            "With heat or electricity it smoulders, and burns once both reach caution.",
        ),
        (spill([0, 0, 0, 60]), "Heat.", "Spreads into cooler bands, and only water takes it away."),
        (spill([0, 25, 0, 0]), "Water.", "Washes fuel away and quenches heat, then dries."),
        (
            spill([0, 0, 30, 0]),
            "Electricity.",
            "Never fades. It races through water, where even a little is deadly.",
        ),
        (
            tile(vec![hazards::perils([HERE].into_iter())]),
            "Deadly.",
            "Working here would leave you in live water, or in critical fuel, heat or \
             electricity. Cross it freely. A red button marks each action that would lose.",
        ),
    ]
}
