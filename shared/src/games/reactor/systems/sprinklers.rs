//! Sprinkler valves, which pay for their water with coolant pressure.

use std::collections::{BTreeMap, VecDeque};

use crate::games::reactor::balance;
use crate::games::reactor::elements::on_scale;
use crate::games::reactor::layer::Layer;
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Pipe, Plant, Prop};

/// A valve discharges for one pulse, so the last one used closes before anything else happens.
pub fn close_all(plant: &mut Plant) {
    for prop in &mut plant.props {
        if let Prop::Sprinkler { discharging } = prop {
            *discharging = false;
        }
    }
}

/// Lowers the pressure around each open valve. A valve that no coolant reaches gives nothing.
pub fn draw_pressure(layout: &Layout, plant: &mut Plant) {
    let pipes = &mut plant.pipes.coolant;
    for (site, prop) in layout.sites.iter().zip(&mut plant.props) {
        if let (Prop::Sprinkler { discharging }, Some(valve)) = (prop, site.pipes.coolant) {
            *discharging &= pipes[valve].is_flowing();
            if *discharging {
                for (index, drained) in drain(&layout.networks.coolant, pipes, valve) {
                    pipes[index] = drained;
                }
            }
        }
    }
}

/// The pipes that a discharge at `valve` affects, as it would leave them. The drop is carried
/// whole downstream, and fades upstream.
pub fn drain(
    network: &Layer,
    pipes: &[Pipe],
    valve: usize,
) -> impl Iterator<Item = (usize, Pipe)> + use<> {
    let mut drops = BTreeMap::new();
    let mut queue = VecDeque::from([(valve, balance::PRESSURE_DROP)]);
    while let Some((index, drop)) = queue.pop_front() {
        let deepest = drops.get(&index).map_or(0.0, |&(deepest, _)| deepest);
        if drop <= deepest || !pipes[index].is_flowing() {
            continue;
        }
        drops.insert(index, (drop, pipes[index]));
        queue.extend(network.neighbours(index).map(|next| {
            let downstream = pipes[next].intensity < pipes[index].intensity;
            (next, if downstream { drop } else { drop - balance::PRESSURE_DROP_FADE })
        }));
    }
    drops.into_iter().map(|(index, (drop, pipe))| {
        (index, Pipe { intensity: on_scale(pipe.intensity - drop), ..pipe })
    })
}
