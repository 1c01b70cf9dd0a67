//! From a draft to a level, reporting every fault on the way.

mod damage;
mod junctions;
mod layers;
mod props;
mod warnings;

use super::balance;
use super::draft::{Draft, Required};
use super::elements::{Carrier, PerCarrier, Remedy};
use super::level::{Layout, Level};
use super::state::{Plant, Prop, Robot};
use crate::core::cell::Cell;
use crate::core::problem::{Findings, Problem};

pub fn level(draft: &Draft, findings: &mut Findings) -> Option<Level> {
    let mut layout = layers::read(draft, findings)?;
    let Required { fuel, coolant, electricity } = draft.required;
    layout.required = PerCarrier { fuel, coolant, electricity };
    let mut plant = Plant::default();
    let paths = props::place(draft, &mut layout, &mut plant, findings);
    junctions::orient(&mut layout, &mut plant, &paths, findings);
    damage::read(draft, &layout, &mut plant, findings);
    check_required(&layout, &plant, findings);
    let robot = robot(draft, &layout, findings)?;
    if findings.has_errors() {
        return None;
    }
    let level = Level { briefing: draft.briefing.clone(), layout, plant, robot };
    warnings::report(&level, &paths, findings);
    Some(level)
}

fn check_required(layout: &Layout, plant: &Plant, findings: &mut Findings) {
    for carrier in Carrier::ALL {
        let sites = layout.sites.iter().zip(&plant.props);
        let consumers = sites.filter(|(_, prop)| matches!(prop, Prop::Consumer { .. }));
        let present: u32 = consumers.map(|(it, _)| u32::from(it.pipes[carrier].is_some())).sum();
        let required = layout.required[carrier];
        if required > present {
            findings.error(Problem::at(
                format!("/required/{carrier}"),
                format!(
                    "The level requires more {carrier} consumers ({required}) than stand on that \
                     network ({present})."
                ),
            ));
        }
    }
}

fn robot(draft: &Draft, layout: &Layout, findings: &mut Findings) -> Option<Robot> {
    let Some(cell) = draft.robot else {
        findings.error(Problem::at(
            "/robot",
            "A level needs `robot`, the cell where the robot starts.",
        ));
        return None;
    };
    floor_under(layout, cell, "The robot", "/robot", findings)?;
    let mut inventory = draft.inventory;
    for remedy in Remedy::ALL {
        inventory[remedy] = inventory[remedy].min(balance::INVENTORY_CAPACITY);
    }
    let immunity = draft.immunity.min(balance::SHIELD_CHARGE);
    Some(Robot { cell, inventory, immunity, linked: false })
}

/// The floor cell that `what` is on, or an error that says where it is instead.
fn floor_under(
    layout: &Layout,
    cell: Cell,
    what: &str,
    path: &str,
    findings: &mut Findings,
) -> Option<usize> {
    let floor = layout.floor.index_of(cell);
    if floor.is_none() {
        let (width, height) = layout.size;
        let is_inside = (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
        let place = if is_inside { "in a wall" } else { "off the board" };
        findings.error(fault(path, cell, format!("{what} must be on a floor, but is {place}.")));
    }
    floor
}

fn fault(path: &str, cell: Cell, message: impl Into<String>) -> Problem {
    Problem::at(path, message).in_cell(cell)
}
