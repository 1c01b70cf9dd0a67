//! Neutralizers, and how they and the heat shield run out.

use crate::games::reactor::balance;
use crate::games::reactor::elements::Carrier;
use crate::games::reactor::state::{Block, Plant, Robot};

/// Clears one element from a floor cell, and keeps it out for a while.
pub fn neutralize(plant: &mut Plant, carrier: Carrier, floor: usize) {
    plant.surface[floor][carrier.spill()] = 0.0;
    plant.blocks.retain(|block| (block.floor, block.carrier) != (floor, carrier));
    plant.blocks.push(Block { floor, carrier, pulses: balance::BLOCK_PULSES });
}

pub fn run_down(plant: &mut Plant, robot: Option<&mut Robot>) {
    plant.blocks.retain_mut(|block| {
        block.pulses = block.pulses.saturating_sub(1);
        block.pulses > 0
    });
    if let Some(robot) = robot {
        robot.immunity = robot.immunity.saturating_sub(1);
    }
}
