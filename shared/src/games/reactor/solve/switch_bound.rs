//! How many switches stand between a plant and readiness.
//!
//! Hazards and leaks never change what a network carries, so this can be worked out from the
//! props alone, and no win takes fewer pulses.

use crate::games::reactor::elements::{Carrier, PerCarrier};
use crate::games::reactor::level::{Layout, Site};
use crate::games::reactor::state::{Plant, Prop};
use crate::games::reactor::systems::network;

/// A network with more settings than this is assumed to serve every consumer as it stands.
const MOST_SETTINGS: usize = 2048;
/// One switch, in units that divide evenly among one, two or three carriers.
const WHOLE: u32 = 6;

pub struct SwitchBound {
    required: PerCarrier<u32>,
    /// The settings of each network under which a reactor could be ready.
    settings: PerCarrier<Vec<Setting>>,
}

struct Setting {
    /// The site of each source and junction, and the position that it is in.
    controls: Vec<(usize, u8)>,
    /// The site of each consumer that is supplied, and this carrier's share of switching it on.
    /// Cheapest first.
    consumers: Vec<(usize, u32)>,
}

impl SwitchBound {
    pub fn new(layout: &Layout, plant: &Plant) -> Self {
        let settings = PerCarrier::from_fn(|carrier| workable_settings(layout, plant, carrier));
        Self { required: layout.required, settings }
    }

    /// `None` if no setting of some network will do.
    pub fn fewest_switches(&self, props: &[Prop]) -> Option<u32> {
        let cheapest = |carrier: Carrier| {
            let costs = self.settings[carrier].iter();
            costs.map(|setting| setting.cost(props, self.required[carrier])).min()
        };
        Some(Carrier::ALL.into_iter().map(cheapest).sum::<Option<u32>>()?.div_ceil(WHOLE))
    }
}

impl Setting {
    fn cost(&self, props: &[Prop], required: u32) -> u32 {
        let turns = self.controls.iter().map(|&(site, wanted)| {
            let (position, positions) = switch_position(props[site]);
            u32::from((wanted + positions - position) % positions)
        });
        let off = || {
            let consumers = self.consumers.iter();
            consumers
                .filter(|&&(site, _)| matches!(props[site], Prop::Consumer { enabled: false, .. }))
        };
        let missing = (required as usize).saturating_sub(self.consumers.len() - off().count());
        WHOLE * turns.sum::<u32>() + off().take(missing).map(|&(_, share)| share).sum::<u32>()
    }
}

/// The position of a source or junction, and how many it has.
fn switch_position(prop: Prop) -> (u8, u8) {
    match prop {
        Prop::Source { enabled, .. } => (enabled.into(), 2),
        Prop::Junction { ways, mode } => (mode, network::ratios(ways).len() as u8),
        _ => (0, 1),
    }
}

fn workable_settings(layout: &Layout, plant: &Plant, carrier: Carrier) -> Vec<Setting> {
    let is_control = |&site: &usize| match plant.props[site] {
        Prop::Source { carrier: fed, .. } => fed == carrier,
        Prop::Junction { .. } => {
            layout.sites[site].pipes[carrier].is_some() && !layout.disabled.junctions
        }
        _ => false,
    };
    let controls: Vec<_> = (0..plant.props.len()).filter(is_control).collect();
    let positions = |site: usize| usize::from(switch_position(plant.props[site]).1);
    let count = controls.iter().fold(1, |count: usize, &it| count.saturating_mul(positions(it)));
    if count > MOST_SETTINGS {
        let consumers = consumers(layout, plant, |site| site.pipes[carrier].is_some());
        return vec![Setting { controls: Vec::new(), consumers }];
    }
    let mut trial = plant.clone();
    let settings = (0..count).filter_map(|mut number| {
        for &site in &controls {
            let position = (number % positions(site)) as u8;
            number /= positions(site);
            match &mut trial.props[site] {
                Prop::Source { enabled, .. } => *enabled = position == 1,
                Prop::Junction { mode, .. } => *mode = position,
                _ => {}
            }
        }
        network::propagate(layout, &mut trial);
        let pipe = |site: &Site| site.pipes[carrier].map(|pipe| trial.pipes[carrier][pipe]);
        let consumers =
            consumers(layout, plant, |site| pipe(site).is_some_and(|it| it.supplies_consumer()));
        let feeds_a_reactor = layout.sites.iter().zip(&plant.props).any(|(site, prop)| {
            matches!(prop, Prop::Reactor { .. }) && pipe(site).is_none_or(|it| it.is_flowing())
        });
        let controls =
            controls.iter().map(|&site| (site, switch_position(trial.props[site]).0)).collect();
        (feeds_a_reactor && consumers.len() >= layout.required[carrier] as usize)
            .then_some(Setting { controls, consumers })
    });
    settings.collect()
}

fn consumers(layout: &Layout, plant: &Plant, is_fed: impl Fn(&Site) -> bool) -> Vec<(usize, u32)> {
    let sites = layout.sites.iter().zip(&plant.props).enumerate();
    let mut found: Vec<_> = sites
        .filter(|(_, (site, prop))| matches!(prop, Prop::Consumer { .. }) && is_fed(site))
        .map(|(index, (site, _))| {
            let served = site.beneath().filter(|&(it, _)| layout.required[it] > 0).count();
            (index, WHOLE / served.max(1) as u32)
        })
        .collect();
    found.sort_by_key(|&(_, share)| share);
    found
}
