//! Where props may stand.

use super::{fault, floor_under};
use crate::core::cell::Cell;
use crate::core::problem::{Findings, Problem};
use crate::games::reactor::draft::Draft;
use crate::games::reactor::elements::PerCarrier;
use crate::games::reactor::level::{Layout, Site};
use crate::games::reactor::state::{Plant, Prop};

/// A prop from any of the draft's lists.
struct Entry<'a> {
    path: String,
    cell: Cell,
    prop: Prop,
    outlets: &'a [Cell],
}

/// Fills in the sites and their props, and returns where in the file each was written.
pub fn place(
    draft: &Draft,
    layout: &mut Layout,
    plant: &mut Plant,
    findings: &mut Findings,
) -> Vec<String> {
    if draft.reactors.is_empty() {
        findings.error(Problem::at("/reactors", "A level needs at least one of `reactors`."));
    }
    let mut paths: Vec<String> = Vec::new();
    for Entry { path, cell, prop, outlets } in entries(draft) {
        let Some(floor) = floor_under(layout, cell, "A prop", &path, findings) else { continue };
        if layout.sites.last().is_some_and(|site| site.cell == cell) {
            findings.error(fault(&path, cell, "Two props cannot share a cell."));
            continue;
        }
        let pipes = PerCarrier::from_fn(|carrier| layout.networks[carrier].index_of(cell));
        let mut site = Site { cell, floor, pipes, outlets: Vec::new(), branches: Vec::new() };
        if let Some(message) = misfit(layout, &site, prop) {
            findings.error(fault(&path, cell, message));
        }
        if matches!(prop, Prop::Sprinkler { .. }) {
            site.outlets = read_outlets(layout, outlets, &path, cell, findings);
        }
        layout.sites.push(site);
        plant.props.push(prop);
        paths.push(path);
    }
    paths
}

/// Every prop, in reading order.
fn entries(draft: &Draft) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let mut add = |list: &str, index: usize, (x, y), prop, outlets| {
        let path = format!("/{list}/{index}");
        let cell = Cell::new(x, y);
        entries.push(Entry { path, cell, prop, outlets });
    };
    let none: &[Cell] = &[];
    for (index, it) in draft.reactors.iter().enumerate() {
        add("reactors", index, (it.x, it.y), Prop::Reactor { fed: false, ready: false }, none);
    }
    for (index, it) in draft.sources.iter().enumerate() {
        let prop = Prop::Source { carrier: it.carrier, enabled: it.enabled };
        add("sources", index, (it.x, it.y), prop, none);
    }
    for (index, it) in draft.consumers.iter().enumerate() {
        let prop = Prop::Consumer { enabled: it.enabled, service: PerCarrier::default() };
        add("consumers", index, (it.x, it.y), prop, none);
    }
    for (index, it) in draft.junctions.iter().enumerate() {
        add("junctions", index, (it.x, it.y), Prop::Junction { ways: 0, mode: it.mode }, none);
    }
    for (index, it) in draft.doors.iter().enumerate() {
        add("doors", index, (it.x, it.y), Prop::Door { open: it.open }, none);
    }
    for (index, it) in draft.sprinklers.iter().enumerate() {
        add("sprinklers", index, (it.x, it.y), Prop::Sprinkler { discharging: false }, &it.outlets);
    }
    for (index, it) in draft.terminals.iter().enumerate() {
        add("terminals", index, (it.x, it.y), Prop::Terminal, none);
    }
    for (index, it) in draft.supplies.iter().enumerate() {
        let prop = Prop::Supply { remedy: it.remedy, depleted: it.depleted };
        add("supplies", index, (it.x, it.y), prop, none);
    }
    entries.sort_by_key(|entry| entry.cell);
    entries
}

/// Why this kind of prop cannot stand on this floor cell.
fn misfit(layout: &Layout, site: &Site, prop: Prop) -> Option<String> {
    match prop {
        Prop::Source { carrier, .. } if site.pipes[carrier].is_none() => {
            Some(format!("This source has no {carrier} network beneath it."))
        }
        Prop::Sprinkler { .. } if site.pipes.coolant.is_none() => {
            Some("This sprinkler valve has no coolant network beneath it.".to_owned())
        }
        Prop::Door { .. } => {
            let [north, east, south, west] =
                site.cell.neighbours().map(|cell| !layout.floor.contains(cell));
            ((north && south) == (east && west))
                .then(|| "A door needs walls on exactly one pair of opposite sides.".to_owned())
        }
        _ => None,
    }
}

fn read_outlets(
    layout: &Layout,
    outlets: &[Cell],
    path: &str,
    valve: Cell,
    findings: &mut Findings,
) -> Vec<usize> {
    if outlets.is_empty() {
        findings.error(fault(path, valve, "A sprinkler valve needs at least one outlet."));
    }
    let mut floors = Vec::new();
    for (index, &cell) in outlets.iter().enumerate() {
        let path = format!("{path}/outlets/{index}");
        match floor_under(layout, cell, "An outlet", &path, findings) {
            Some(floor) if floors.contains(&floor) => {
                findings.error(fault(&path, cell, "This outlet is listed twice."));
            }
            floor => floors.extend(floor),
        }
    }
    floors.sort_unstable();
    floors
}
