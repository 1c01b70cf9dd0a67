//! The plant's answer to an action.

use super::balance;
use super::elements::Hazards;
use super::level::Layout;
use super::state::{Plant, Robot, Service};
use super::systems::surface::Stepper;
use super::systems::{consumers, integrity, network, readiness, remedies, safety, sprinklers};

/// Runs one pulse on a plant that the action has already changed, showing `watch` the floor after
/// each step. A forecast runs it with no robot.
pub fn run(
    layout: &Layout,
    plant: &mut Plant,
    robot: Option<&mut Robot>,
    mut watch: impl FnMut(&[Hazards]),
) {
    debug_assert!(plant.is_sound(), "a level's checks and each step's clamp keep values in range");
    network::propagate(layout, plant);
    sprinklers::draw_pressure(layout, plant);
    consumers::resolve(layout, plant, Service::Producing);
    integrity::resolve(layout, plant);
    let mut stepper = Stepper::new(layout, plant);
    for _ in 0..balance::STEPS_PER_PULSE {
        stepper.step(&mut plant.surface);
        watch(&plant.surface);
    }
    if let Some(robot) = &robot {
        safety::resolve(layout, plant, robot);
    }
    readiness::resolve(layout, plant);
    remedies::run_down(plant, robot);
}

/// Works out a plant's networks, consumers and reactors with no time passing, as a run begins.
pub fn settle(layout: &Layout, plant: &mut Plant) {
    network::propagate(layout, plant);
    consumers::resolve(layout, plant, Service::Supplied);
    readiness::resolve(layout, plant);
}
