//! What will happen if nothing is altered, found by running pulses on a copy.

use serde::{Deserialize, Serialize};

use super::elements::{Band, Carrier, Hazards, Quantity};
use super::level::Layout;
use super::state::{Cause, Loss, Outcome, Plant, Prop, Service};
use super::systems::{readiness, safety, sprinklers};
use super::{balance, pulse};
use crate::core::cell::Cell;

/// The forecasts for a plant. They do not depend on the robot, so walking leaves them alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub condition: Condition,
    /// Soonest first.
    pub forecasts: Vec<Forecast>,
    /// The cells on which the next pulse would destroy an unshielded robot.
    pub perils: Vec<Loss>,
}

/// How a level stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Condition {
    Stable,
    Caution,
    Critical,
    Ready,
    Lost,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forecast {
    /// How many pulses from now, from 1.
    pub pulse: u8,
    #[serde(flatten)]
    pub kind: ForecastKind,
    /// Left out where the player cannot see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ForecastKind {
    Loss {
        cause: Cause,
    },
    Ready,
    /// A consumer will lack a carrier that the level requires.
    Starved {
        carrier: Carrier,
    },
    /// A quantity will rise into a band, and be highest on this cell.
    Hazard {
        quantity: Quantity,
        band: Band,
    },
    /// A deadly charge will reach water that has none now.
    LiveWater,
    /// Using this valve would starve the consumer or reactor on the cell.
    PressureDrop {
        valve: Cell,
    },
    /// A worn pipe will give way.
    Leak,
}

impl Forecast {
    pub fn is_next_meltdown(&self) -> bool {
        self.pulse == 1 && self.kind == ForecastKind::Loss { cause: Cause::Meltdown }
    }
}

impl Assessment {
    /// Whether the next pulse brings a meltdown, if nothing is altered.
    pub fn melts(&self) -> bool {
        self.forecasts.iter().any(Forecast::is_next_meltdown)
    }

    pub fn of(layout: &Layout, plant: &Plant) -> Self {
        let mut forecasts = Vec::<Forecast>::new();
        let mut perils = Vec::new();
        let mut future = plant.clone();
        sprinklers::close_all(&mut future);
        // Most forecasts are told once, for the first pulse that brings them.
        let mut told = Vec::new();
        if readiness::ready(layout, plant).is_some() {
            told.push(ForecastKind::Ready);
        }
        for pulse in 1..=balance::FORECAST_HORIZON {
            if future.ending.is_some() {
                break;
            }
            let known_leaks = future.leaks.len();
            pulse::run(layout, &mut future, None, |_| {});
            let mut tell =
                |(kind, cell)| forecasts.push(Forecast { pulse, kind, cell: Some(cell) });
            for (kind, cell) in developments(layout, plant, &future) {
                if !told.contains(&kind) {
                    told.push(kind);
                    tell((kind, cell));
                }
            }
            for leak in &future.leaks[known_leaks..] {
                tell((ForecastKind::Leak, layout.networks[leak.carrier].cells()[leak.pipe]));
            }
            // Only the player changes what the networks carry, so one pulse tells all about them.
            if pulse == 1 {
                starved(layout, &future).chain(pressure_drops(layout, &future)).for_each(tell);
                perils = perils_of(layout, &future);
            }
        }
        Self { condition: condition(layout, plant, &forecasts), forecasts, perils }
    }
}

/// How the surface and the reactors of `future` differ from those of `now`.
fn developments(layout: &Layout, now: &Plant, future: &Plant) -> Vec<(ForecastKind, Cell)> {
    let worst_new = |quantity: Quantity, is_so: &dyn Fn(&Hazards) -> bool| {
        let cells = layout.floor.cells().iter().zip(now.surface.iter().zip(&future.surface));
        cells
            .filter(|(_, (before, after))| is_so(after) && !is_so(before))
            .map(|(&cell, (_, after))| (cell, after[quantity]))
            .reduce(|worst, next| if next.1 > worst.1 { next } else { worst })
            .map(|(cell, _)| cell)
    };
    let mut found = Vec::new();
    if let Some(Outcome::Lost(Loss { cell, cause })) = future.ending {
        found.push((ForecastKind::Loss { cause }, cell));
    }
    found.extend(readiness::ready(layout, future).map(|cell| (ForecastKind::Ready, cell)));
    let live = worst_new(Quantity::Electricity, &Hazards::is_live_water);
    found.extend(live.map(|cell| (ForecastKind::LiveWater, cell)));
    for band in [Band::Critical, Band::Caution] {
        for quantity in Quantity::ALL {
            let risen = worst_new(quantity, &|cell| cell.band(quantity) >= band);
            found.extend(risen.map(|cell| (ForecastKind::Hazard { quantity, band }, cell)));
        }
    }
    found
}

/// The consumers that lack a required carrier.
pub fn starved<'a>(
    layout: &'a Layout,
    plant: &'a Plant,
) -> impl Iterator<Item = (ForecastKind, Cell)> {
    layout.sites.iter().zip(&plant.props).flat_map(move |(site, prop)| {
        let lacks = move |&carrier: &Carrier| {
            layout.required[carrier] > 0
                && matches!(prop, Prop::Consumer { service, .. } if service[carrier] == Service::Starved)
        };
        Carrier::ALL.into_iter().filter(lacks).map(|carrier| (ForecastKind::Starved { carrier }, site.cell))
    })
}

/// For each valve, the first consumer or reactor that its discharge would starve.
fn pressure_drops<'a>(
    layout: &'a Layout,
    plant: &'a Plant,
) -> impl Iterator<Item = (ForecastKind, Cell)> {
    let network = &layout.networks.coolant;
    let pipes = &plant.pipes.coolant;
    let sites = layout.sites.iter().zip(&plant.props);
    sites.filter(|(_, prop)| matches!(prop, Prop::Sprinkler { .. })).filter_map(move |(site, _)| {
        sprinklers::drain(network, pipes, site.pipes.coolant?).find_map(|(index, drained)| {
            let cell = network.cells()[index];
            let is_starved = match plant.props[layout.site_at(cell)?] {
                Prop::Consumer { enabled: true, .. } => {
                    pipes[index].supplies_consumer() && !drained.supplies_consumer()
                }
                Prop::Reactor { .. } => !drained.is_flowing(),
                _ => false,
            };
            is_starved.then_some((ForecastKind::PressureDrop { valve: site.cell }, cell))
        })
    })
}

fn perils_of(layout: &Layout, plant: &Plant) -> Vec<Loss> {
    let cells = layout.floor.cells().iter().zip(&plant.surface);
    cells.filter_map(|(&cell, on)| Some(Loss { cell, cause: safety::danger(on)? })).collect()
}

fn condition(layout: &Layout, plant: &Plant, forecasts: &[Forecast]) -> Condition {
    let heat = readiness::hottest(layout, plant).map_or(0.0, |(_, heat)| heat);
    let is_imminent = |forecast: &Forecast| {
        matches!(forecast.kind, ForecastKind::Loss { .. })
            && forecast.pulse <= balance::IMMINENT_PULSES
    };
    let is_worsening =
        |it: &Forecast| !matches!(it.kind, ForecastKind::Ready | ForecastKind::PressureDrop { .. });
    let will_be_ready = forecasts.iter().any(|forecast| forecast.kind == ForecastKind::Ready);
    let is_out_of_service = |prop: &Prop| match prop {
        Prop::Consumer { enabled, service } => {
            !enabled || Carrier::ALL.into_iter().any(|carrier| service[carrier] == Service::Starved)
        }
        _ => false,
    };
    match plant.ending {
        Some(Outcome::Won) => Condition::Won,
        Some(Outcome::Lost(_)) => Condition::Lost,
        None if readiness::ready(layout, plant).is_some() => Condition::Ready,
        None if heat >= balance::NEAR_MELTDOWN_HEAT || forecasts.iter().any(is_imminent) => {
            Condition::Critical
        }
        None if !will_be_ready
            || Quantity::Heat.band(heat) > Band::Safe
            || forecasts.iter().any(is_worsening)
            || plant.props.iter().any(is_out_of_service) =>
        {
            Condition::Caution
        }
        None => Condition::Stable,
    }
}
