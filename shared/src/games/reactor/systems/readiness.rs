//! Whether a reactor can be activated, or has melted down.

use super::consumers;
use crate::core::cell::Cell;
use crate::games::reactor::balance;
use crate::games::reactor::elements::Carrier;
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Cause, Loss, Outcome, Plant, Prop, Service};

pub fn resolve(layout: &Layout, plant: &mut Plant) {
    let served = Carrier::ALL.into_iter().all(|carrier| {
        consumers::count(&plant.props, carrier, Service::Producing) >= layout.required[carrier]
    });
    let meltdown = hottest(layout, plant).filter(|&(_, heat)| heat >= balance::MELTDOWN_HEAT);
    if let Some((cell, _)) = meltdown {
        plant.ending.get_or_insert(Outcome::Lost(Loss { cell, cause: Cause::Meltdown }));
    }
    for (site, prop) in layout.sites.iter().zip(&mut plant.props) {
        if let Prop::Reactor { fed, ready } = prop {
            *fed = site.beneath().all(|(carrier, pipe)| plant.pipes[carrier][pipe].is_flowing());
            *ready = *fed && served && meltdown.is_none();
        }
    }
}

/// The hottest reactor and its heat; the first in reading order among equals.
pub fn hottest(layout: &Layout, plant: &Plant) -> Option<(Cell, f32)> {
    let sites = layout.sites.iter().zip(&plant.props);
    sites
        .filter(|(_, prop)| matches!(prop, Prop::Reactor { .. }))
        .map(|(site, _)| (site.cell, plant.surface[site.floor].heat))
        .reduce(|hottest, next| if next.1 > hottest.1 { next } else { hottest })
}

/// The first reactor that is ready.
pub fn ready(layout: &Layout, plant: &Plant) -> Option<Cell> {
    let index =
        plant.props.iter().position(|it| matches!(it, Prop::Reactor { ready: true, .. }))?;
    Some(layout.sites[index].cell)
}
