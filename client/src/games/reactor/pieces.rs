//! The robot, the props and the leaks, each drawn from plain values so that any page can use them.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::systems::network::ratios;
use turnstone_shared::games::reactor::{
    Carrier, LeakView, PerCarrier, Prop, Quantity, Remedy, Service,
};

use super::hazards::middle;
use crate::kit::{Orientation, path, place};

// Emblems are strokes on the icons' 24 by 24 grid, so they serve as icons too.
const DROP: &str = "M12 3q7 8 7 12a7 6.5 0 0 1-14 0q0-4 7-12z";
const SNOWFLAKE: &str = "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3";
const BOLT: &str = "M14 2L5 14h6l-1 8 9-12h-6z";
const SHIELD: &str = "M12 3l8 3v6q0 6-8 9.5Q4 18 4 12V6z";
const FLAME: &str = "M13 1q-1 6 4 10t3 6a8 6 0 0 1-16 0q0-4 3-7 0 4 3 4-2-8 3-13z";
const WAVES: &str = "M2 8q5-6 10 0t10 0M2 17q5-6 10 0t10 0";
const POWER: &str = "M12 3v9M7 6.5a8 8 0 1 0 10 0";
const QUERY: &str = "M8 8a4 4 0 1 1 6 3.5q-2 1.2-2 3.5M12 20v.1";
const SLASH: &str = "M2 22L22 2";
const EYE: &str = "M1 12q11-14 22 0-11 14-22 0zM12 9.5a2.5 2.5 0 1 0 .01 0";

const DISC: &str = "M0-33a33 33 0 1 0 .1 0z";
const BED: &str = "M-32-40h64q8 0 8 8v64q0 8-8 8h-64q-8 0-8-8v-64q0-8 8-8z";
const CABINET: &str = "M-28-34h56q7 0 7 7v54q0 7-7 7h-56q-7 0-7-7v-54q0-7 7-7z";
const TREFOIL: &str = "M-4-7l-9-16a26 26 0 0 1 26 0l-9 16zM8 0h18a26 26 0 0 1-13 23l-9-16z\
                       M-8 0h-18a26 26 0 0 0 13 23l9-16zM0-4a4 4 0 1 0 .1 0z";
const RUPTURE: &str = "M0-26l6 15 17-9-8 16 15 8-17 3 4 17-14-11-11 14-2-17-18-2 14-11-9-14 17 4z";

pub fn emblem_of(remedy: Remedy) -> (&'static str, &'static str) {
    match remedy {
        Remedy::Fuel => ("fuel", DROP),
        Remedy::Coolant => ("coolant", SNOWFLAKE),
        Remedy::Electricity => ("electricity", BOLT),
        Remedy::Heat => ("heat", SHIELD),
    }
}

/// A carrier's class and emblem.
pub fn emblem_for(carrier: Carrier) -> (&'static str, &'static str) {
    emblem_of(carrier.spill().remedy())
}

pub fn emblem_of_hazard(quantity: Quantity) -> (&'static str, &'static str) {
    match quantity {
        Quantity::Heat => ("heat", FLAME),
        Quantity::Water => ("coolant", WAVES),
        Quantity::Fuel | Quantity::Electricity => emblem_of(quantity.remedy()),
    }
}

pub fn circle((x, y): (i32, i32), radius: i32) -> String {
    format!("M{x} {}a{radius} {radius} 0 1 0 .1 0z", y - radius)
}

/// Path data with a shape, written from a cell's middle on, on each of the cells.
pub fn stamp(shape: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(middle).fold(String::new(), |mut data, (x, y)| {
        _ = write!(data, "M{x} {y}{shape}");
        data
    })
}

/// An emblem `size` units across, with its middle at `x`, `y`.
pub fn emblem(
    (class, data): (&'static str, &'static str),
    (x, y): (i32, i32),
    size: i32,
) -> AnyView {
    let transform = format!("translate({x} {y})scale({})translate(-12 -12)", size as f32 / 24.0);
    view! { <path class=format!("emblem {class}") d=data transform=transform /> }.into_any()
}

pub fn label(class: &'static str, (x, y): (i32, i32), text: String) -> AnyView {
    view! { <text class=class x=x y=y>{text}</text> }.into_any()
}

/// Words on a pill, with their middle at `x`, `y`.
pub fn tag((x, y): (i32, i32), words: &str) -> Vec<AnyView> {
    let width = tag_width(words) - 32;
    let pill = format!(
        "M{} {}h{width}a16 16 0 0 1 0 32h-{width}a16 16 0 0 1 0-32z",
        x - width / 2,
        y - 16
    );
    vec![path("tag", pill), label("count", (x, y), words.to_owned())]
}

pub fn tag_width(words: &str) -> i32 {
    let letters = words.chars().map(|letter| if letter.is_ascii_lowercase() { 13 } else { 17 });
    22 + letters.sum::<i32>()
}

pub fn group(class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    view! { <g class=class>{shapes}</g> }.into_any()
}

pub fn robot() -> Vec<AnyView> {
    vec![
        path("shadow", "M-30 36a30 7 0 1 0 60 0a30 7 0 1 0-60 0"),
        path("bubble", "M0-48a48 48 0 1 0 .1 0z"),
        path("aerial", "M0-26v-12M0-41v.1M-24 8l-9 9M24 8l9 9"),
        path("tracks", "M-20 20h40a8 8 0 0 1 0 16h-40a8 8 0 0 1 0-16z"),
        path("hull", "M-12-28h24q13 0 13 13v28q0 9-9 9h-32q-9 0-9-9v-28q0-13 13-13z"),
        path("visor", "M-10-19h20a9 9 0 0 1 0 18h-20a9 9 0 0 1 0-18z"),
        path("eyes", "M-8-12v4M8-12v4"),
        path("vent", "M-9 10h18"),
    ]
}

/// `runs_east` says which way a door's corridor runs.
pub fn prop(cell: Cell, prop: Prop, runs_east: bool) -> AnyView {
    let (class, shapes) = match prop {
        Prop::Source { carrier, enabled } => source(carrier, enabled),
        Prop::Consumer { enabled, service } => consumer(enabled, service),
        Prop::Junction { ways, mode } => ("junction", junction(ways, mode)),
        Prop::Door { open } => (if runs_east { "door" } else { "door turned" }, door(open)),
        Prop::Terminal => ("terminal", terminal()),
        Prop::Supply { remedy, depleted } => supply(remedy, depleted),
        Prop::Sprinkler { discharging } => {
            (if discharging { "valve on" } else { "valve" }, valve())
        }
        Prop::Reactor { ready, .. } => (if ready { "core on" } else { "core" }, core()),
    };
    place(cell, class, shapes)
}

fn source(carrier: Carrier, enabled: bool) -> (&'static str, Vec<AnyView>) {
    let shapes = vec![
        path("bed", BED),
        path("bolts", "M-31-31v.1M31-31v.1M-31 31v.1M31 31v.1"),
        path("casing", DISC),
        path("rotor", "M0-26a26 26 0 1 0 .1 0z"),
    ];
    let shapes = vec![group(carrier.name(), shapes), emblem(emblem_for(carrier), (0, 0), 32)];
    (if enabled { "source on" } else { "source" }, shapes)
}

/// Its face shows an emblem for each carrier beneath it, struck through if starved.
fn consumer(enabled: bool, service: PerCarrier<Service>) -> (&'static str, Vec<AnyView>) {
    let known: Vec<_> =
        Carrier::ALL.into_iter().filter(|&it| service[it] != Service::Unknown).collect();
    let mut shapes = vec![
        path("piston", "M-20-32v-7h-4v-7h16v7h-4v7z"),
        path("piston offbeat", "M12-32v-7h-4v-7h16v7h-4v7z"),
        path("feet", "M-29 32h14v9h-14zM15 32h14v9h-14z"),
        path("casing", CABINET),
        path("lamp", "M-20-23h40"),
    ];
    if known.is_empty() {
        shapes.push(emblem(("idle", if enabled { QUERY } else { POWER }), (0, 8), 32));
    }
    let count = known.len() as i32;
    let mut class = if enabled { "consumer on" } else { "consumer" };
    let size = (60 / count.max(1)).min(36);
    for (index, carrier) in (0..).zip(known) {
        let at = ((2 * index + 1 - count) * size / 2, 8);
        shapes.push(emblem(emblem_for(carrier), at, size));
        if service[carrier] == Service::Starved {
            shapes.push(emblem(("strike", SLASH), at, size));
            class = "consumer starved";
        }
    }
    (class, shapes)
}

/// The share of a junction's flow that each outlet gets, in percent.
pub fn shares(ways: u8, mode: u8) -> Vec<u8> {
    let weights = ratios(ways).get(usize::from(mode)).copied().unwrap_or_default();
    let total = u32::from(weights.iter().sum::<u8>().max(1));
    weights.iter().map(|&weight| (100 * u32::from(weight) / total) as u8).collect()
}

/// Its face has a sight glass for each outlet, filled to that outlet's share.
fn junction(ways: u8, mode: u8) -> Vec<AnyView> {
    let mut glasses = String::new();
    let mut levels = String::new();
    for (index, share) in (0..).zip(shares(ways, mode)) {
        let x = 18 * index - 9 * i32::from(ways) + 2;
        _ = write!(glasses, "M{x} 22h14v-32h-14z");
        _ = write!(levels, "M{x} 22h14v-{}h-14z", 32 * u32::from(share) / 100);
    }
    vec![
        path("casing", "M-17-38h34l21 21v34l-21 21h-34l-21-21v-34z"),
        path("fork", "M0-31v7l-10 8M0-24l10 8"),
        path("glasses", glasses),
        path("levels", levels),
    ]
}

/// Each leaf slides into its own wall.
fn door(open: bool) -> Vec<AnyView> {
    let leaf = |class| {
        let stripes = path("stripes", "M-9-32l18-10M-9-12l18-10");
        group(class, vec![group("leaf", vec![path("casing", "M-13-50h26v50h-26z"), stripes])])
    };
    let leaves = vec![leaf(""), leaf("opposite")];
    vec![
        path("sill", "M-13-50v100M13-50v100"),
        group(if open { "open" } else { "" }, leaves),
        path("jambs", "M-19-56h38v12h-38zM-19 44h38v12h-38z"),
    ]
}

fn terminal() -> Vec<AnyView> {
    vec![
        path(
            "casing",
            "M-31-33h62q6 0 6 6v42q0 6-6 6h-23v7h12v7h-40v-7h12v-7h-23q-6 0-6-6v-42q0-6 6-6z",
        ),
        emblem(("sight", EYE), (0, -6), 52),
    ]
}

fn supply(remedy: Remedy, depleted: bool) -> (&'static str, Vec<AnyView>) {
    let shapes = vec![
        path("handle", "M-11-20v-10h22v10"),
        path("case", "M-26-20h52q5 0 5 5v40q0 5-5 5h-52q-5 0-5-5v-40q0-5 5-5z"),
        emblem(emblem_of(remedy), (0, 5), 34),
    ];
    (if depleted { "supply depleted" } else { "supply" }, shapes)
}

fn valve() -> Vec<AnyView> {
    let wheel = "M0-23a23 23 0 1 0 .1 0zM0-23v46M-20-11.5l40 23M-20 11.5l40-23";
    vec![path("bed", BED), path("casing", DISC), path("wheel", wheel)]
}

fn core() -> Vec<AnyView> {
    vec![
        path("glow", circle((0, 0), 66)),
        path("casing", circle((0, 0), 51)),
        path("warning-band", circle((0, 0), 45)),
        path("ring", circle((0, 0), 32)),
        path("well", circle((0, 0), 27)),
        path("trefoil", TREFOIL),
        path("fissure", "M-8-50l12 22-14 14 16 16-10 18 8 30M6 2l22-6 20 12M-10-14l-20 4-18-10"),
    ]
}

/// A leak in the cells of the screen.
pub fn shown(leak: LeakView, orientation: Orientation) -> LeakView {
    LeakView { cell: orientation.cell(leak.cell), access: orientation.cell(leak.access), ..leak }
}

pub fn outlet(cell: Cell) -> AnyView {
    let nozzle = "M0-6a6 6 0 1 0 .1 0zM0-14v-8M0 14v8M-14 0h-8M14 0h8M10 10l5 5M-10 10l-5 5M10-10l5-5M-10-10l-5-5";
    place(cell, "outlet", vec![path("", nozzle)])
}

/// A cable's leak sits on the face of its wall.
pub fn leak(leak: LeakView) -> AnyView {
    let class = match (leak.cell.x - leak.access.x, leak.cell.y - leak.access.y) {
        (0, 0) => "leak",
        (0, -1) => "leak north",
        (1, 0) => "leak east",
        (0, _) => "leak south",
        _ => "leak west",
    };
    let shapes = if leak.repaired {
        vec![path("plate", "M-17-17h34v34h-34z"), path("rivets", "M-9-9v.1M9-9v.1M-9 9v.1M9 9v.1")]
    } else {
        let rupture = group(leak.carrier.name(), vec![path("rupture", RUPTURE)]);
        vec![rupture, emblem(emblem_for(leak.carrier), (0, 0), 19)]
    };
    place(leak.access, class, shapes)
}

/// A neutralizer at work, and the pulses that it has left.
pub fn block(cell: Cell, carrier: Carrier, pulses: u8) -> AnyView {
    let foam =
        vec![path("foam", "M-42-42h84v84h-84z"), label("figure", (-28, -26), pulses.to_string())];
    place(cell, carrier.name(), foam)
}
