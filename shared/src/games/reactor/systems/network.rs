//! What reaches each underground cell from the enabled sources.

use std::collections::VecDeque;

use crate::games::reactor::balance;
use crate::games::reactor::elements::{Carrier, on_scale};
use crate::games::reactor::layer::Side;
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Pipe, Plant, Prop};

/// The modes of a junction with so many outlets, each a weight for every outlet.
pub fn ratios(ways: u8) -> &'static [&'static [u8]] {
    if ways == 2 { balance::TWO_WAY_RATIOS } else { balance::THREE_WAY_RATIOS }
}

pub fn propagate(layout: &Layout, plant: &mut Plant) {
    for carrier in Carrier::ALL {
        flow(layout, &plant.props, carrier, &mut plant.pipes[carrier]);
    }
}

/// A cell is passed on again only when it improves, and falloff ends every path within a fixed
/// length, so the work is linear in the cells.
fn flow(layout: &Layout, props: &[Prop], carrier: Carrier, pipes: &mut [Pipe]) {
    for pipe in pipes.iter_mut() {
        pipe.amount = 0.0;
        pipe.intensity = 0.0;
    }
    let mut shares = vec![[1.0; 4]; pipes.len()];
    let mut queue = VecDeque::new();
    for (site, &prop) in layout.sites.iter().zip(props) {
        match (site.pipes[carrier], prop) {
            (Some(index), Prop::Source { carrier: fed, enabled: true }) if fed == carrier => {
                pipes[index].amount = on_scale(balance::SOURCE_AMOUNT);
                pipes[index].intensity = on_scale(balance::SOURCE_INTENSITY);
                queue.push_back(index);
            }
            (Some(index), Prop::Junction { ways, mode }) => {
                shares[index] = divide(&site.branches, ratios(ways)[usize::from(mode)]);
            }
            _ => {}
        }
    }
    while let Some(index) = queue.pop_front() {
        let from = pipes[index];
        for side in Side::ALL {
            let Some(next) = layout.networks[carrier].beside(index, side) else { continue };
            let share = shares[index][side as usize];
            let amount = (from.amount - balance::AMOUNT_FALLOFF) * share;
            let intensity = (from.intensity - balance::INTENSITY_FALLOFF) * share;
            let to = &mut pipes[next];
            if raise(&mut to.amount, amount) | raise(&mut to.intensity, intensity) {
                queue.push_back(next);
            }
        }
    }
}

/// The share of a junction's flow that leaves by each side.
fn divide(branches: &[Side], weights: &[u8]) -> [f32; 4] {
    let total = f32::from(weights.iter().sum::<u8>());
    let mut shares = [0.0; 4];
    for (&side, &weight) in branches.iter().zip(weights) {
        shares[side as usize] = f32::from(weight) / total;
    }
    shares
}

fn raise(best: &mut f32, offered: f32) -> bool {
    let better = offered > *best;
    if better {
        *best = offered;
    }
    better
}
