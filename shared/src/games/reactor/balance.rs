//! Every number of the simulation. A change here alters outcomes, so it raises the rules version.

use super::elements::{Hazards, PerCarrier};

/// The top of the scale for surface hazards and for what a pipe carries.
pub const MAX_VALUE: f32 = 10.0;
/// Steps in every pulse, whatever set it off.
pub const STEPS_PER_PULSE: u8 = 6;
/// How many pulses a forecast looks ahead.
pub const FORECAST_HORIZON: u8 = 5;
/// A meltdown at most this many pulses away makes the level critical.
pub const IMMINENT_PULSES: u8 = 3;

// Networks

/// What an enabled source puts into the pipe beneath it.
pub const SOURCE_AMOUNT: f32 = 10.0;
/// The pressure or voltage at an enabled source.
pub const SOURCE_INTENSITY: f32 = 10.0;
/// Amount lost from one pipe cell to the next.
pub const AMOUNT_FALLOFF: f32 = 0.2;
/// Intensity lost from one pipe cell to the next.
pub const INTENSITY_FALLOFF: f32 = 0.25;
/// The modes of a junction with two outlets: their weights, clockwise from the inlet.
pub const TWO_WAY_RATIOS: &[&[u8]] = &[&[1, 0], &[3, 1], &[1, 1], &[1, 3], &[0, 1]];
/// The modes of a junction with three outlets.
pub const THREE_WAY_RATIOS: &[&[u8]] = &[&[1, 0, 0], &[0, 1, 0], &[0, 0, 1], &[1, 1, 1]];
/// The least amount that supplies a consumer.
pub const CONSUMER_AMOUNT: f32 = 2.0;
/// The least intensity that supplies a consumer.
pub const CONSUMER_INTENSITY: f32 = 2.0;

// Structural integrity

/// A pipe this sound bears any intensity.
pub const MAX_INTEGRITY: f32 = 10.0;
/// Intensity above this wears a pipe that is already damaged.
pub const HIGH_INTENSITY: f32 = 5.0;
/// Integrity lost in a pulse for each unit of intensity above that.
pub const DAMAGE_SCALE: f32 = 0.25;
/// At or below this integrity, any intensity opens a leak.
pub const LEAK_INTEGRITY: f32 = 2.0;

// Leaks and sprinklers

/// What a leak spills in a pulse, as a share of its pipe's amount or its cable's voltage.
pub const LEAK_SHARE: PerCarrier<f32> = PerCarrier { fuel: 0.5, coolant: 0.8, electricity: 0.8 };
/// The water that each outlet of a valve gives in a pulse.
pub const SPRINKLER_WATER: f32 = 6.0;
/// The pressure that a discharge takes from its own pipe cell and all downstream of it.
pub const PRESSURE_DROP: f32 = 8.0;
/// How much of that drop fades with each cell upstream.
pub const PRESSURE_DROP_FADE: f32 = 2.0;

// The surface, per step

/// Where each caution band begins.
pub const CAUTION: Hazards = Hazards { fuel: 2.0, water: 2.0, electricity: 2.0, heat: 2.0 };
/// Where each critical band begins.
pub const CRITICAL: Hazards = Hazards { fuel: 5.0, water: 5.0, electricity: 5.0, heat: 5.0 };
/// The share of the difference between two cells that flows. Under a quarter, so that four
/// neighbours never take more than a cell holds.
pub const FLOW: Hazards = Hazards { fuel: 0.15, water: 0.15, electricity: 0.06, heat: 0.2 };
/// How many times faster electricity flows through water. The product stays under a quarter.
pub const CONDUCTION: f32 = 4.0;
/// The most fuel that water washes away.
pub const DILUTE: f32 = 0.4;
/// The most heat that water quenches.
pub const QUENCH: f32 = 0.5;
/// The heat that smouldering fuel adds.
pub const WARM: f32 = 0.1;
/// The most fuel that one ignition burns.
pub const IGNITE_FUEL: f32 = 0.8;
/// The heat from each unit of fuel burnt.
pub const IGNITE_HEAT: f32 = 3.0;
/// Water that evaporates even from a cold floor.
pub const AMBIENT_EVAPORATION: f32 = 0.04;
/// Further water that evaporates for each unit of heat.
pub const HEAT_EVAPORATION: f32 = 0.06;
/// The heat that each unit of evaporated water takes with it.
pub const EVAPORATION_COOLING: f32 = 1.0;

// The robot and the reactor

/// Fuel that destroys the robot.
pub const FATAL_FUEL: f32 = 5.0;
/// Electricity that destroys the robot on a dry floor.
pub const FATAL_ELECTRICITY: f32 = 5.0;
/// The least water in which a small charge is deadly. Any trace of water conducts.
pub const WET: f32 = 0.5;
/// Electricity that destroys the robot on a wet floor.
pub const FATAL_WET_ELECTRICITY: f32 = 1.0;
/// Heat that destroys an unshielded robot.
pub const FATAL_HEAT: f32 = 5.0;
/// Heat on a reactor's cell that makes the level critical.
pub const NEAR_MELTDOWN_HEAT: f32 = 4.0;
/// Heat on a reactor's cell that loses the level.
pub const MELTDOWN_HEAT: f32 = 5.0;
/// How many of each remedy the robot can carry.
pub const INVENTORY_CAPACITY: u8 = 2;
/// The pulses for which a neutralizer keeps its element out, counting its own.
pub const BLOCK_PULSES: u8 = 3;
/// A heat shield's charge. Each move and each pulse spends one, its own pulse included.
pub const SHIELD_CHARGE: u8 = 8;

// Warnings

/// How far from an outlet, in cells, a sprinkler counts as useful.
pub const SPRINKLER_REACH: u32 = 3;
/// How far from a hazard, in cells, a door counts as a way to let it out.
pub const DOOR_REACH: u32 = 3;
