//! All that changes during a run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::balance;
use super::elements::{Carrier, Hazards, Inventory, PerCarrier, Quantity, Remedy};
use super::forecast::Assessment;
use super::layer::Layer;
use crate::core::cell::Cell;
use crate::core::digest::Encoder;

/// Walking changes only the robot, so the rest is shared between states.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub robot: Robot,
    pub plant: Arc<Plant>,
    /// Follows from the plant.
    pub assessment: Arc<Assessment>,
    pub pulses: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Robot {
    #[serde(flatten)]
    pub cell: Cell,
    pub inventory: Inventory,
    /// The moves and pulses for which heat cannot hurt it.
    pub immunity: u8,
    /// Whether it has used a terminal, and so sees the underground from anywhere.
    pub linked: bool,
}

impl Robot {
    /// The robot after walking so many cells to `cell`.
    #[must_use]
    pub fn moved(self, cell: Cell, steps: usize) -> Self {
        let spent = u8::try_from(steps).unwrap_or(u8::MAX);
        Self { cell, immunity: self.immunity.saturating_sub(spent), ..self }
    }

    /// The robot after the shortest walk to `cell`, if there is one.
    pub fn arriving(self, floor: &Layer, cell: Cell) -> Option<Self> {
        Some(self.moved(cell, floor.path(self.cell, cell)?.len()))
    }

    pub fn encode(&self, encoder: &mut Encoder) {
        encoder.cell(self.cell);
        Remedy::ALL.into_iter().for_each(|remedy| encoder.u8(self.inventory[remedy]));
        encoder.u8(self.immunity);
        encoder.flag(self.linked);
    }
}

/// The machine: everything that a pulse acts on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plant {
    /// One for each floor cell.
    pub surface: Vec<Hazards>,
    /// One for each cell of each network.
    pub pipes: PerCarrier<Vec<Pipe>>,
    /// One for each site.
    pub props: Vec<Prop>,
    pub leaks: Vec<Leak>,
    pub blocks: Vec<Block>,
    pub ending: Option<Outcome>,
}

/// An underground cell of any network. For electricity, read cable and voltage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pipe {
    pub amount: f32,
    pub intensity: f32,
    pub integrity: f32,
    pub leaking: bool,
}

impl Pipe {
    pub const NEW: Self =
        Self { amount: 0.0, intensity: 0.0, integrity: balance::MAX_INTEGRITY, leaking: false };

    /// Whether anything at all arrives, which is enough for a reactor or a sprinkler.
    pub fn is_flowing(&self) -> bool {
        self.amount > 0.0 && self.intensity > 0.0
    }

    pub fn supplies_consumer(&self) -> bool {
        self.amount >= balance::CONSUMER_AMOUNT && self.intensity >= balance::CONSUMER_INTENSITY
    }
}

/// A prop, with all that can be seen of it from the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Prop {
    Source { carrier: Carrier, enabled: bool },
    Consumer { enabled: bool, service: PerCarrier<Service> },
    Junction { ways: u8, mode: u8 },
    Door { open: bool },
    Terminal,
    Supply { remedy: Remedy, depleted: bool },
    Sprinkler { discharging: bool },
    Reactor { fed: bool, ready: bool },
}

/// How a consumer stands with one carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Service {
    /// No such network runs beneath it, or it is switched off and so cannot tell.
    #[default]
    Unknown,
    Starved,
    /// Enough arrives, but no pulse has run on it yet.
    Supplied,
    Producing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leak {
    pub carrier: Carrier,
    pub pipe: usize,
    /// The floor cell on which it spills and from which it is repaired.
    pub access: usize,
    pub repaired: bool,
}

/// A neutralizer at work, keeping one element out of one floor cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub floor: usize,
    pub carrier: Carrier,
    pub pulses: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost(Loss),
}

/// A way to lose, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    #[serde(flatten)]
    pub cell: Cell,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Meltdown,
    Fuel,
    Electricity,
    LiveWater,
    Heat,
}

impl Plant {
    /// Whether every value is finite and on its scale.
    pub fn is_sound(&self) -> bool {
        let on_scale = |value: f32| (0.0..=balance::MAX_VALUE).contains(&value);
        let mut pipes = Carrier::ALL.into_iter().flat_map(|carrier| &self.pipes[carrier]);
        self.surface.iter().all(|cell| Quantity::ALL.into_iter().all(|it| on_scale(cell[it])))
            && pipes.all(|it| [it.amount, it.intensity, it.integrity].into_iter().all(on_scale))
    }

    /// Writes all that decides the future. What a pipe carries follows from the props.
    pub fn encode(&self, encoder: &mut Encoder) {
        for hazards in &self.surface {
            Quantity::ALL.into_iter().for_each(|it| encoder.u32(hazards[it].to_bits()));
        }
        for carrier in Carrier::ALL {
            self.pipes[carrier].iter().for_each(|pipe| encoder.u32(pipe.integrity.to_bits()));
        }
        self.props.iter().for_each(|prop| prop.encode(encoder));
        encoder.count(self.leaks.len());
        for leak in &self.leaks {
            encoder.u8(leak.carrier as u8);
            encoder.count(leak.pipe);
            encoder.flag(leak.repaired);
        }
        encoder.count(self.blocks.len());
        for block in &self.blocks {
            encoder.u8(block.carrier as u8);
            encoder.count(block.floor);
            encoder.u8(block.pulses);
        }
        encoder.u8(match self.ending {
            None => 0,
            Some(Outcome::Won) => 1,
            Some(Outcome::Lost(loss)) => 2 + loss.cause as u8,
        });
    }
}

impl Prop {
    /// Whether it is a source or a consumer that is switched off.
    pub(super) fn is_off(self) -> bool {
        matches!(self, Self::Source { enabled: false, .. } | Self::Consumer { enabled: false, .. })
    }

    fn encode(self, encoder: &mut Encoder) {
        match self {
            Self::Source { enabled: flag, .. }
            | Self::Door { open: flag }
            | Self::Supply { depleted: flag, .. }
            | Self::Sprinkler { discharging: flag }
            | Self::Reactor { ready: flag, .. } => encoder.flag(flag),
            Self::Consumer { enabled, service } => {
                encoder.flag(enabled);
                Carrier::ALL.into_iter().for_each(|carrier| encoder.u8(service[carrier] as u8));
            }
            Self::Junction { mode, .. } => encoder.u8(mode),
            Self::Terminal => {}
        }
    }
}
