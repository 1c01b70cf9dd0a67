//! The ideas that a level can be solved without, to learn whether it needs them.

use crate::engine::search::Mechanic;
use crate::games::reactor::elements::{Carrier, Remedy};
use crate::games::reactor::level::{DisabledRules, Level};
use crate::games::reactor::state::Prop;
use crate::games::reactor::{Reactor, balance};

pub const ALL: &[Mechanic<Reactor>] = &[
    Mechanic {
        name: "sources",
        effect: "There are no sources.",
        switch_off: |level| without_props(level, |prop| matches!(prop, Prop::Source { .. })),
    },
    Mechanic {
        name: "consumers",
        effect: "There are no consumers.",
        switch_off: |level| without_props(level, |prop| matches!(prop, Prop::Consumer { .. })),
    },
    Mechanic {
        name: "junctions",
        effect: "Junctions keep the ratio that they start with.",
        switch_off: |level| {
            disabling(level, DisabledRules { junctions: true, ..level.layout.disabled })
        },
    },
    Mechanic {
        name: "repair",
        effect: "Leaks cannot be repaired.",
        switch_off: |level| {
            disabling(level, DisabledRules { repair: true, ..level.layout.disabled })
        },
    },
    Mechanic {
        name: "doors",
        effect: "Doors stay as they start.",
        switch_off: |level| {
            disabling(level, DisabledRules { doors: true, ..level.layout.disabled })
        },
    },
    Mechanic {
        name: "sprinklers",
        effect: "There are no sprinkler valves.",
        switch_off: |level| without_props(level, |prop| matches!(prop, Prop::Sprinkler { .. })),
    },
    Mechanic {
        name: "conduction",
        effect: "Water does not speed electricity on.",
        switch_off: |level| {
            disabling(level, DisabledRules { conduction: true, ..level.layout.disabled })
        },
    },
    Mechanic {
        name: "neutralizers",
        effect: "There are no neutralizers to carry or pick up.",
        switch_off: |level| without_remedies(level, |remedy| remedy != Remedy::Heat),
    },
    Mechanic {
        name: "shield",
        effect: "There are no heat shields to carry or pick up.",
        switch_off: |level| without_remedies(level, |remedy| remedy == Remedy::Heat),
    },
    Mechanic {
        name: "wear",
        effect: "Every pipe starts at full integrity, so none gives way.",
        switch_off: |level| {
            let mut level = level.clone();
            for carrier in Carrier::ALL {
                let pipes = level.plant.pipes[carrier].iter_mut();
                pipes.for_each(|pipe| pipe.integrity = balance::MAX_INTEGRITY);
            }
            level
        },
    },
];

fn disabling(level: &Level, disabled: DisabledRules) -> Level {
    let mut level = level.clone();
    level.layout.disabled = disabled;
    level
}

fn without_props(level: &Level, is_gone: impl Fn(&Prop) -> bool) -> Level {
    let mut level = level.clone();
    let sites = level.layout.sites.drain(..).zip(level.plant.props.drain(..));
    (level.layout.sites, level.plant.props) = sites.filter(|(_, prop)| !is_gone(prop)).unzip();
    level
}

fn without_remedies(level: &Level, is_gone: fn(Remedy) -> bool) -> Level {
    let mut level = without_props(
        level,
        |prop| matches!(prop, Prop::Supply { remedy, .. } if is_gone(*remedy)),
    );
    let carried = &mut level.robot.inventory;
    Remedy::ALL.into_iter().filter(|&it| is_gone(it)).for_each(|remedy| carried[remedy] = 0);
    level
}
