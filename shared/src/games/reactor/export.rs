//! Writing a plant back as a level file: a level's normal form, or a run at any moment.

use super::balance;
use super::draft::{
    BlockDraft, ConsumerDraft, DoorDraft, Draft, FLOOR, HazardDraft, JunctionDraft, LeakDraft,
    NO_PIPE, PIPE, Required, SourceDraft, SprinklerDraft, SupplyDraft, WALL, WearDraft,
};
use super::elements::{Carrier, Hazards, PerCarrier};
use super::layer::Side;
use super::level::{Layout, Level};
use super::state::{Plant, Prop, Robot};
use crate::core::cell::Cell;

/// The level that starts from this plant and robot. The link to the terminals belongs to a run,
/// and is left out.
pub fn draft(level: &Level, plant: &Plant, robot: &Robot) -> Draft {
    let layout = &level.layout;
    let PerCarrier { fuel, coolant, electricity } = layout.required;
    let mut draft = Draft {
        briefing: level.briefing.clone(),
        tiles: layout.floor.rows(layout.size, FLOOR, WALL),
        robot: Some(robot.cell),
        inventory: robot.inventory,
        immunity: robot.immunity,
        required: Required { fuel, coolant, electricity },
        leaks: leaks(layout, plant),
        hazards: hazards(layout, plant),
        blocks: blocks(layout, plant),
        ..Draft::default()
    };
    for carrier in Carrier::ALL {
        let network = &layout.networks[carrier];
        if !network.cells().is_empty() {
            *draft.network_mut(carrier) = network.rows(layout.size, PIPE, NO_PIPE);
        }
        for (&Cell { x, y }, pipe) in network.cells().iter().zip(&plant.pipes[carrier]) {
            if pipe.integrity < balance::MAX_INTEGRITY {
                draft.wear.push(WearDraft { x, y, carrier, integrity: pipe.integrity });
            }
        }
    }
    add_props(layout, plant, &mut draft);
    draft
}

fn add_props(layout: &Layout, plant: &Plant, draft: &mut Draft) {
    for (site, &prop) in layout.sites.iter().zip(&plant.props) {
        let Cell { x, y } = site.cell;
        match prop {
            Prop::Source { carrier, enabled } => {
                draft.sources.push(SourceDraft { x, y, carrier, enabled });
            }
            Prop::Consumer { enabled, .. } => draft.consumers.push(ConsumerDraft { x, y, enabled }),
            Prop::Junction { mode, .. } => draft.junctions.push(JunctionDraft { x, y, mode }),
            Prop::Door { open } => draft.doors.push(DoorDraft { x, y, open }),
            Prop::Terminal => draft.terminals.push(site.cell),
            Prop::Supply { remedy, depleted } => {
                draft.supplies.push(SupplyDraft { x, y, remedy, depleted });
            }
            Prop::Sprinkler { .. } => {
                let outlets = site.outlets.iter().map(|&at| layout.floor.cells()[at]).collect();
                draft.sprinklers.push(SprinklerDraft { x, y, outlets });
            }
            Prop::Reactor { .. } => draft.reactors.push(site.cell),
        }
    }
}

fn leaks(layout: &Layout, plant: &Plant) -> Vec<LeakDraft> {
    let leaks = plant.leaks.iter().map(|leak| {
        let cell = layout.networks[leak.carrier].cells()[leak.pipe];
        let access = layout.floor.cells()[leak.access];
        let face = Side::ALL.into_iter().find(|side| side.of(cell) == access);
        LeakDraft { x: cell.x, y: cell.y, carrier: leak.carrier, face, repaired: leak.repaired }
    });
    leaks.collect()
}

fn hazards(layout: &Layout, plant: &Plant) -> Vec<HazardDraft> {
    let cells = layout.floor.cells().iter().zip(&plant.surface);
    cells
        .filter(|(_, on)| **on != Hazards::NONE)
        .map(|(&Cell { x, y }, &Hazards { fuel, water, electricity, heat })| HazardDraft {
            x,
            y,
            fuel,
            water,
            electricity,
            heat,
        })
        .collect()
}

pub fn blocks(layout: &Layout, plant: &Plant) -> Vec<BlockDraft> {
    let blocks = plant.blocks.iter().map(|block| {
        let Cell { x, y } = layout.floor.cells()[block.floor];
        BlockDraft { x, y, carrier: block.carrier, pulses: block.pulses }
    });
    blocks.collect()
}
