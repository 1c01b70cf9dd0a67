//! Which way the flow runs through each junction.
//!
//! Every source counts, enabled or not, so no switch that a player throws can make a junction
//! ambiguous during a run.

use super::fault;
use crate::core::problem::Findings;
use crate::games::reactor::elements::Carrier;
use crate::games::reactor::layer::Side;
use crate::games::reactor::level::{Layout, Site};
use crate::games::reactor::state::{Plant, Prop};
use crate::games::reactor::systems::network;

#[derive(Debug, thiserror::Error)]
enum Misfit {
    #[error("A junction needs exactly one network beneath it, not {0}.")]
    Carriers(usize),
    #[error("A junction needs one pipe in and two or three out, but {0} meet here.")]
    Branches(usize),
    #[error("The network loops from one branch of this junction to another.")]
    Loop,
    #[error("The flow through this junction is ambiguous: no branch leads to a source.")]
    NoSource,
    #[error(
        "The flow through this junction is ambiguous: two branches lead to equally near sources."
    )]
    EqualSources,
    #[error("The flow through this junction is ambiguous: more than one branch leads to a source.")]
    SeveralSources,
    #[error("The modes of this junction run from 0 to {0}.")]
    Mode(usize),
}

pub fn orient(layout: &mut Layout, plant: &mut Plant, paths: &[String], findings: &mut Findings) {
    for (index, path) in paths.iter().enumerate() {
        let Prop::Junction { mode, .. } = plant.props[index] else { continue };
        match outlets(layout, plant, &layout.sites[index], mode) {
            Ok(branches) => {
                plant.props[index] = Prop::Junction { ways: branches.len() as u8, mode };
                layout.sites[index].branches = branches;
            }
            Err(misfit) => {
                findings.error(fault(path, layout.sites[index].cell, misfit.to_string()));
            }
        }
    }
}

/// The pipes that have a source of their own carrier on them.
pub fn sources(layout: &Layout, plant: &Plant, of: Carrier) -> Vec<usize> {
    let sites = layout.sites.iter().zip(&plant.props);
    sites
        .filter(|(_, prop)| matches!(prop, Prop::Source { carrier, .. } if *carrier == of))
        .filter_map(|(site, _)| site.pipes[of])
        .collect()
}

fn outlets(layout: &Layout, plant: &Plant, site: &Site, mode: u8) -> Result<Vec<Side>, Misfit> {
    let beneath: Vec<_> = site.beneath().collect();
    let &[(carrier, centre)] = beneath.as_slice() else {
        return Err(Misfit::Carriers(beneath.len()));
    };
    let pipes = &layout.networks[carrier];
    let mut branches: Vec<_> = Side::ALL
        .into_iter()
        .filter_map(|side| Some((side, pipes.beside(centre, side)?)))
        .collect();
    if branches.len() < 3 {
        return Err(Misfit::Branches(branches.len()));
    }
    let sources = sources(layout, plant, carrier);
    let mut inlets = Vec::new();
    for (index, &(_, first)) in branches.iter().enumerate() {
        let distances = pipes.distances([first], Some(centre));
        if branches.iter().any(|&(_, other)| other != first && distances[other].is_some()) {
            return Err(Misfit::Loop);
        }
        let nearest = sources.iter().filter_map(|&source| distances[source]).min();
        inlets.extend(nearest.map(|distance| (distance, index)));
    }
    inlets.sort_unstable();
    match inlets[..] {
        [] => return Err(Misfit::NoSource),
        [(_, inlet)] => branches.rotate_left(inlet),
        [(first, _), (second, _), ..] if first == second => return Err(Misfit::EqualSources),
        _ => return Err(Misfit::SeveralSources),
    }
    let outlets: Vec<_> = branches[1..].iter().map(|&(side, _)| side).collect();
    let modes = network::ratios(outlets.len() as u8).len();
    if usize::from(mode) < modes { Ok(outlets) } else { Err(Misfit::Mode(modes - 1)) }
}
