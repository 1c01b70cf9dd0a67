//! One step of the floor: what spills on it, reacts on it and spreads across it.

use super::pair_table::{Reaction, reaction, verb};
use crate::games::reactor::balance;
use crate::games::reactor::elements::{Carrier, Hazards, Quantity, lesser, on_scale};
use crate::games::reactor::layer::{Layer, Side};
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Plant, Prop};

/// Runs the steps of one pulse. All its memory is set aside first, so a step allocates nothing.
pub struct Stepper<'a> {
    floor: &'a Layer,
    conducts: bool,
    cells: Vec<CellScratch>,
}

/// What a step knows of one floor cell. The first three stay the same for a whole pulse.
#[derive(Clone, Copy, Default)]
struct CellScratch {
    /// What leaks and sprinklers add in each step.
    inflow: Hazards,
    /// The quantities that a neutralizer keeps out.
    blocked: [bool; 4],
    /// Whether this is a closed door.
    shut: bool,
    reacted: Hazards,
    /// What flows to the east neighbour, or from it when negative.
    eastward: Hazards,
    southward: Hazards,
}

impl<'a> Stepper<'a> {
    pub fn new(layout: &'a Layout, plant: &Plant) -> Self {
        let steps = f32::from(balance::STEPS_PER_PULSE);
        let mut cells = vec![CellScratch::default(); plant.surface.len()];
        for leak in plant.leaks.iter().filter(|leak| !leak.repaired) {
            let pipe = plant.pipes[leak.carrier][leak.pipe];
            let force =
                if leak.carrier == Carrier::Electricity { pipe.intensity } else { pipe.amount };
            cells[leak.access].inflow[leak.carrier.spill()] +=
                force * balance::LEAK_SHARE[leak.carrier] / steps;
        }
        for (site, prop) in layout.sites.iter().zip(&plant.props) {
            cells[site.floor].shut = *prop == Prop::Door { open: false };
            if *prop == (Prop::Sprinkler { discharging: true }) {
                for &outlet in &site.outlets {
                    cells[outlet].inflow.water += balance::SPRINKLER_WATER / steps;
                }
            }
        }
        for block in &plant.blocks {
            let cell = &mut cells[block.floor];
            let quantity = block.carrier.spill();
            cell.blocked[quantity as usize] = true;
            cell.inflow[quantity] = 0.0;
        }
        Self { floor: &layout.floor, conducts: !layout.disabled.conduction, cells }
    }

    pub fn step(&mut self, surface: &mut [Hazards]) {
        for (hazards, cell) in surface.iter_mut().zip(&mut self.cells) {
            inject(hazards, &cell.inflow);
            mitigate(hazards);
            evaporate(hazards);
            cell.reacted = react(hazards);
        }
        self.evaluate_flows(surface);
        self.apply_deltas(surface);
        surface.iter_mut().for_each(clamp);
    }

    /// Visits each pair of adjacent cells once.
    fn evaluate_flows(&mut self, surface: &[Hazards]) {
        for index in 0..surface.len() {
            self.cells[index].eastward = self.flow_across(surface, index, Side::East);
            self.cells[index].southward = self.flow_across(surface, index, Side::South);
        }
    }

    fn flow_across(&self, surface: &[Hazards], index: usize, side: Side) -> Hazards {
        let Some(next) = self.floor.beside(index, side) else { return Hazards::NONE };
        let here = &self.cells[index];
        let there = &self.cells[next];
        let a = &surface[index];
        let b = &surface[next];
        if here.shut || there.shut || a == b {
            return Hazards::NONE;
        }
        let is_conducting = self.conducts && conducts(a, b);
        Hazards::from_fn(|quantity| {
            // Fuel that burns in this step is not there to flow.
            let left = |at: usize, cell: &CellScratch| {
                surface[at][quantity] + lesser(cell.reacted[quantity], 0.0)
            };
            let excess = left(index, here) - left(next, there);
            let receiver = if excess > 0.0 { there } else { here };
            if receiver.blocked[quantity as usize] {
                return 0.0;
            }
            excess * flow_rate(quantity, a, b, is_conducting)
        })
    }

    /// Reactions first, then flows. Opposite sides are summed in pairs, so that a mirrored level
    /// rounds the same way.
    fn apply_deltas(&self, surface: &mut [Hazards]) {
        for (index, (hazards, cell)) in surface.iter_mut().zip(&self.cells).enumerate() {
            let beside = |side| self.floor.beside(index, side).map(|next| &self.cells[next]);
            let from_west = beside(Side::West).map_or(Hazards::NONE, |west| west.eastward);
            let from_north = beside(Side::North).map_or(Hazards::NONE, |north| north.southward);
            *hazards = Hazards::from_fn(|it| {
                let flowed =
                    (from_west[it] - cell.eastward[it]) + (from_north[it] - cell.southward[it]);
                hazards[it] + cell.reacted[it] + flowed
            });
        }
    }
}

fn inject(cell: &mut Hazards, inflow: &Hazards) {
    *cell = Hazards::from_fn(|quantity| cell[quantity] + inflow[quantity]);
}

/// Water washes fuel away and quenches heat before either can ignite.
fn mitigate(cell: &mut Hazards) {
    if reaction(cell, Quantity::Fuel, Quantity::Water) == Reaction::Dilute {
        cell.fuel -= lesser(balance::DILUTE, lesser(cell.fuel, cell.water));
    }
    if reaction(cell, Quantity::Water, Quantity::Heat) == Reaction::Quench {
        cell.heat -= lesser(balance::QUENCH, lesser(cell.heat, cell.water));
    }
}

fn evaporate(cell: &mut Hazards) {
    let rate = balance::AMBIENT_EVAPORATION + cell.heat * balance::HEAT_EVAPORATION;
    let evaporated = lesser(rate, cell.water);
    cell.water -= evaporated;
    cell.heat -= lesser(evaporated * balance::EVAPORATION_COOLING, cell.heat);
}

/// What fuel does with the electricity and the heat on its own cell, as a change to the cell.
fn react(cell: &Hazards) -> Hazards {
    let mut delta = Hazards::NONE;
    for spark in [Quantity::Electricity, Quantity::Heat] {
        match reaction(cell, Quantity::Fuel, spark) {
            Reaction::Warm => delta.heat += balance::WARM,
            Reaction::Ignite => {
                let burnt = lesser(balance::IGNITE_FUEL, cell.fuel + delta.fuel);
                delta.fuel -= burnt;
                delta.heat += burnt * balance::IGNITE_HEAT;
            }
            _ => {}
        }
    }
    delta
}

#[inline]
fn flow_rate(quantity: Quantity, a: &Hazards, b: &Hazards, is_conducting: bool) -> f32 {
    if quantity == Quantity::Electricity && is_conducting {
        balance::FLOW.electricity * balance::CONDUCTION
    } else if verb((quantity, a.band(quantity)), (quantity, b.band(quantity))) == Reaction::Flow {
        balance::FLOW[quantity]
    } else {
        0.0
    }
}

/// Whether the more charged of two wet cells conducts into the other.
fn conducts(a: &Hazards, b: &Hazards) -> bool {
    let (from, to) = if a.electricity > b.electricity { (a, b) } else { (b, a) };
    to.water > 0.0 && reaction(from, Quantity::Water, Quantity::Electricity) == Reaction::Conduct
}

fn clamp(cell: &mut Hazards) {
    *cell = Hazards::from_fn(|quantity| on_scale(cell[quantity]));
}
