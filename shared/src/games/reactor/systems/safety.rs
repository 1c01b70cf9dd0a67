//! What destroys the robot.

use crate::games::reactor::balance;
use crate::games::reactor::elements::Hazards;
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Cause, Loss, Outcome, Plant, Robot};

/// What would destroy an unshielded robot on this cell. Heat comes last, since a shield stops
/// nothing else.
pub fn danger(cell: &Hazards) -> Option<Cause> {
    if cell.is_live_water() {
        Some(Cause::LiveWater)
    } else if cell.electricity >= balance::FATAL_ELECTRICITY {
        Some(Cause::Electricity)
    } else if cell.fuel >= balance::FATAL_FUEL {
        Some(Cause::Fuel)
    } else {
        (cell.heat >= balance::FATAL_HEAT).then_some(Cause::Heat)
    }
}

pub fn hurts(cause: Cause, robot: &Robot) -> bool {
    cause != Cause::Heat || robot.immunity == 0
}

pub fn resolve(layout: &Layout, plant: &mut Plant, robot: &Robot) {
    let underfoot = layout.floor.index_of(robot.cell).map(|floor| &plant.surface[floor]);
    if let Some(cause) = underfoot.and_then(danger).filter(|&cause| hurts(cause, robot)) {
        plant.ending.get_or_insert(Outcome::Lost(Loss { cell: robot.cell, cause }));
    }
}
