//! A level that passed its checks.

use super::elements::{Carrier, PerCarrier};
use super::layer::{Layer, Side};
use super::state::{Plant, Prop, Robot};
use crate::core::cell::Cell;

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub briefing: Vec<String>,
    pub layout: Layout,
    /// The plant and the robot as the file gives them.
    pub plant: Plant,
    pub robot: Robot,
}

/// All of a plant that play cannot change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Width and height.
    pub size: (i32, i32),
    pub floor: Layer,
    pub networks: PerCarrier<Layer>,
    /// Where each prop stands, in reading order. [`Plant::props`] has the same order.
    pub sites: Vec<Site>,
    pub required: PerCarrier<u32>,
    pub disabled: DisabledRules,
}

/// Rules that the solver switches off to learn whether a level needs them. No file can set one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisabledRules {
    pub junctions: bool,
    pub doors: bool,
    pub repair: bool,
    pub conduction: bool,
}

impl DisabledRules {
    pub fn jams(self, prop: Prop) -> bool {
        match prop {
            Prop::Junction { .. } => self.junctions,
            Prop::Door { .. } => self.doors,
            _ => false,
        }
    }
}

/// The place of a prop, and how it is joined to the layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub cell: Cell,
    pub floor: usize,
    /// The pipe of each network that runs beneath it.
    pub pipes: PerCarrier<Option<usize>>,
    /// The floor cells that a sprinkler waters.
    pub outlets: Vec<usize>,
    /// The sides by which a junction's flow leaves, clockwise from its inlet.
    pub branches: Vec<Side>,
}

impl Site {
    pub fn beneath(&self) -> impl Iterator<Item = (Carrier, usize)> {
        Carrier::ALL.into_iter().filter_map(|carrier| Some((carrier, self.pipes[carrier]?)))
    }
}

impl Layout {
    /// The index of the prop on a cell.
    pub fn site_at(&self, cell: Cell) -> Option<usize> {
        self.sites.binary_search_by_key(&cell, |site| site.cell).ok()
    }

    /// The floor cell on which a leak at `cell` would spill and be repaired, if it has one.
    /// Electricity leaves a wall by `face`, or else by the first side that has a floor.
    pub fn leak_access(&self, carrier: Carrier, cell: Cell, face: Option<Side>) -> Option<usize> {
        match (carrier, self.floor.index_of(cell)) {
            (Carrier::Electricity, Some(_)) => None,
            (Carrier::Electricity, None) => Side::ALL
                .into_iter()
                .filter(|&side| face.is_none_or(|face| face == side))
                .find_map(|side| self.floor.index_of(side.of(cell))),
            (_, above) => above.filter(|_| face.is_none()),
        }
    }
}
