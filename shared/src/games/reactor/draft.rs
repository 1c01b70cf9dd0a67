//! A level file as written. It can hold a plant at any moment of a run, not only an untouched one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::balance::{BLOCK_PULSES, MAX_INTEGRITY, MAX_VALUE, SHIELD_CHARGE};
use super::elements::{Carrier, Inventory, Remedy};
use super::layer::Side;
use crate::core::cell::Cell;

pub const WALL: char = '#';
pub const FLOOR: char = '.';
pub const PIPE: char = '+';
pub const NO_PIPE: char = '.';

/// The most props of one kind.
const PROPS: usize = 256;
/// The most outlets of one valve.
pub const OUTLETS: usize = 16;
const BRIEFING_CHARS: usize = 160;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Draft {
    /// Up to two lines that the player reads before starting.
    #[schemars(length(max = 2), inner(length(max = BRIEFING_CHARS)))]
    pub briefing: Vec<String>,
    /// The surface, a row a line: `#` is a wall and `.` a floor.
    pub tiles: Vec<String>,
    /// The fuel network, in rows the size of `tiles`: `+` is a pipe and `.` is none.
    pub fuel: Vec<String>,
    /// The coolant network, in rows like `fuel`.
    pub coolant: Vec<String>,
    /// The electricity network, in rows like `fuel`.
    pub electricity: Vec<String>,
    /// Where the robot starts.
    pub robot: Option<Cell>,
    /// The remedies that it starts with.
    pub inventory: Inventory,
    /// The moves and pulses for which it starts immune to heat.
    #[schemars(range(max = SHIELD_CHARGE))]
    pub immunity: u8,
    /// How many consumers of each carrier must be producing for a reactor to be ready.
    pub required: Required,
    /// Reactor controls. Activating any one wins.
    #[schemars(length(max = PROPS))]
    pub reactors: Vec<Cell>,
    /// Flow props, each feeding the network beneath it.
    #[schemars(length(max = PROPS))]
    pub sources: Vec<SourceDraft>,
    /// Consumers, each served by every network beneath it.
    #[schemars(length(max = PROPS))]
    pub consumers: Vec<ConsumerDraft>,
    /// Junctions, each dividing the one network beneath it.
    #[schemars(length(max = PROPS))]
    pub junctions: Vec<JunctionDraft>,
    /// Doors, each between one pair of opposite walls.
    #[schemars(length(max = PROPS))]
    pub doors: Vec<DoorDraft>,
    /// Sprinkler valves, each over a coolant pipe.
    #[schemars(length(max = PROPS))]
    pub sprinklers: Vec<SprinklerDraft>,
    /// All-seeing-eye terminals.
    #[schemars(length(max = PROPS))]
    pub terminals: Vec<Cell>,
    /// Remedies to pick up.
    #[schemars(length(max = PROPS))]
    pub supplies: Vec<SupplyDraft>,
    /// Pipes and cables that leak, or once did.
    pub leaks: Vec<LeakDraft>,
    /// Pipes and cables below full integrity.
    pub wear: Vec<WearDraft>,
    /// What already lies on the floor.
    pub hazards: Vec<HazardDraft>,
    /// Neutralizers that are still at work.
    pub blocks: Vec<BlockDraft>,
}

impl Draft {
    pub fn network(&self, carrier: Carrier) -> &Vec<String> {
        match carrier {
            Carrier::Fuel => &self.fuel,
            Carrier::Coolant => &self.coolant,
            Carrier::Electricity => &self.electricity,
        }
    }

    pub fn network_mut(&mut self, carrier: Carrier) -> &mut Vec<String> {
        match carrier {
            Carrier::Fuel => &mut self.fuel,
            Carrier::Coolant => &mut self.coolant,
            Carrier::Electricity => &mut self.electricity,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Required {
    /// Producing fuel consumers.
    #[schemars(range(max = PROPS))]
    pub fuel: u32,
    /// Producing coolant consumers.
    #[schemars(range(max = PROPS))]
    pub coolant: u32,
    /// Producing electricity consumers.
    #[schemars(range(max = PROPS))]
    pub electricity: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceDraft {
    pub x: i32,
    pub y: i32,
    /// The network that it feeds.
    pub carrier: Carrier,
    /// Whether it starts switched on.
    #[serde(default)]
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ConsumerDraft {
    pub x: i32,
    pub y: i32,
    /// Whether it starts switched on.
    #[serde(default)]
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct JunctionDraft {
    pub x: i32,
    pub y: i32,
    /// Its ratio. With two outlets: 1:0, 3:1, 1:1, 1:3, 0:1. With three: each alone, then all.
    #[serde(default)]
    #[schemars(range(max = 4))]
    pub mode: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DoorDraft {
    pub x: i32,
    pub y: i32,
    /// Whether it starts open.
    #[serde(default)]
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SprinklerDraft {
    pub x: i32,
    pub y: i32,
    /// The floor cells that it waters.
    #[serde(default)]
    #[schemars(length(max = OUTLETS))]
    pub outlets: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SupplyDraft {
    pub x: i32,
    pub y: i32,
    /// What it gives: a neutralizer for one element, or for `heat` a shield.
    pub remedy: Remedy,
    /// Whether it has been taken already.
    #[serde(default)]
    pub depleted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LeakDraft {
    pub x: i32,
    pub y: i32,
    /// The network that leaks. Fuel and coolant leak under a floor, electricity in a wall.
    pub carrier: Carrier,
    /// The side of its wall that electricity comes out of: the first with a floor, if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub face: Option<Side>,
    /// Whether it has been repaired already.
    #[serde(default)]
    pub repaired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WearDraft {
    pub x: i32,
    pub y: i32,
    /// The network that is worn.
    pub carrier: Carrier,
    /// How sound it still is.
    #[schemars(range(min = 0, max = MAX_INTEGRITY))]
    pub integrity: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HazardDraft {
    pub x: i32,
    pub y: i32,
    /// Leaked fuel.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_VALUE))]
    pub fuel: f32,
    /// Sprinkler water.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_VALUE))]
    pub water: f32,
    /// Leaked electricity.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_VALUE))]
    pub electricity: f32,
    /// Heat.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_VALUE))]
    pub heat: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BlockDraft {
    pub x: i32,
    pub y: i32,
    /// The element that is kept out of the cell.
    pub carrier: Carrier,
    /// For how many more pulses.
    #[schemars(range(min = 1, max = BLOCK_PULSES))]
    pub pulses: u8,
}
