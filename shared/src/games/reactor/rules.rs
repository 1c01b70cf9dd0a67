//! From an action to the next state.

use std::sync::Arc;

use super::action::{Action, Event, Refusal};
use super::elements::{Carrier, Remedy};
use super::forecast::Assessment;
use super::layer::Layer;
use super::level::{Layout, Level};
use super::state::{Outcome, Plant, Prop, Robot, State};
use super::systems::surface::Stepper;
use super::systems::{integrity, network, readiness, remedies, sprinklers};
use super::view::Patch;
use super::{balance, pulse};
use crate::core::cell::Cell;

pub fn start(level: &Level) -> State {
    let mut plant = level.plant.clone();
    pulse::settle(&level.layout, &mut plant);
    with_forecasts(&level.layout, level.robot, plant, 0)
}

pub fn apply(
    layout: &Layout,
    state: &State,
    action: Action,
) -> Result<(State, Vec<Event>), Refusal> {
    if let Some(to) = destination(&state.robot, action) {
        let (robot, walked) = walk(&layout.floor, state.robot, to)?;
        return Ok((State { robot, ..state.clone() }, vec![walked]));
    }
    let mut plant = Plant::clone(&state.plant);
    let mut robot = state.robot;
    let done = intervene(layout, &mut plant, &mut robot, action)?;
    let (state, answer) = answer(layout, state, plant, robot);
    Ok((state, [done].into_iter().chain(answer).collect()))
}

/// A pulse that no action set off, which only tools may ask for.
pub fn idle_pulse(layout: &Layout, state: &State) -> (State, Vec<Event>) {
    let mut plant = Plant::clone(&state.plant);
    sprinklers::close_all(&mut plant);
    answer(layout, state, plant, state.robot)
}

/// One step of the floor and no more: nothing wears, runs down or is judged.
pub fn idle_step(layout: &Layout, state: &State) -> (State, Vec<Event>) {
    let mut plant = Plant::clone(&state.plant);
    sprinklers::close_all(&mut plant);
    network::propagate(layout, &mut plant);
    Stepper::new(layout, &plant).step(&mut plant.surface);
    let stepped = Event::Stepped { surface: Patch::all(&layout.floor, &plant.surface) };
    (with_forecasts(layout, state.robot, plant, state.pulses), vec![stepped])
}

/// Where a quick action leads.
pub fn destination(robot: &Robot, action: Action) -> Option<Cell> {
    match action {
        Action::Move { direction } => Some(direction.of(robot.cell)),
        Action::Walk { x, y } => Some(Cell::new(x, y)),
        _ => None,
    }
}

pub fn walk(floor: &Layer, robot: Robot, to: Cell) -> Result<(Robot, Event), Refusal> {
    let path = floor.path(robot.cell, to).ok_or(Refusal::NoWay)?;
    Ok((robot.moved(to, path.len()), Event::Walked { x: to.x, y: to.y, path }))
}

/// Each lengthy action but the shield, with the floor cell to do it on. Some may be refused.
pub fn interventions(layout: &Layout, plant: &Plant, robot: &Robot) -> Vec<(usize, Action)> {
    let props = layout.sites.iter().zip(&plant.props).map(|(site, prop)| match prop {
        Prop::Reactor { .. } => (site.floor, Action::Activate {}),
        _ => (site.floor, Action::Interact {}),
    });
    let leaks = || plant.leaks.iter().filter(|leak| !leak.repaired);
    let mut found: Vec<_> = props.collect();
    found.extend(leaks().map(|it| (it.access, Action::Repair { carrier: it.carrier })));
    for carrier in Carrier::ALL {
        if robot.inventory[carrier.spill().remedy()] > 0 {
            let targets = (0..plant.surface.len()).filter(|&floor| {
                plant.surface[floor][carrier.spill()] > 0.0
                    || leaks().any(|leak| (leak.carrier, leak.access) == (carrier, floor))
            });
            found.extend(targets.map(|floor| (floor, Action::Neutralize { carrier })));
        }
    }
    found
}

/// Makes the change that a lengthy action asks for. After a refusal, discard both arguments.
pub fn intervene(
    layout: &Layout,
    plant: &mut Plant,
    robot: &mut Robot,
    action: Action,
) -> Result<Event, Refusal> {
    sprinklers::close_all(plant);
    let Cell { x, y } = robot.cell;
    let floor = layout.floor.index_of(robot.cell).ok_or(Refusal::NoWay)?;
    let prop = layout.site_at(robot.cell).map(|site| &mut plant.props[site]);
    match action {
        Action::Move { .. } | Action::Walk { .. } => Err(Refusal::NothingToUse),
        Action::Interact {} => {
            let prop = prop.filter(|prop| !layout.disabled.jams(**prop));
            let prop = prop.ok_or(Refusal::NothingToUse)?;
            operate(prop, robot)?;
            Ok(Event::Used { x, y, prop: *prop })
        }
        Action::Repair { carrier } => {
            let leak = integrity::open_leak(plant, carrier, floor);
            let leak = leak.filter(|_| !layout.disabled.repair).ok_or(Refusal::NoLeak)?;
            integrity::repair(plant, leak);
            Ok(Event::Repaired { x, y, carrier })
        }
        Action::Neutralize { carrier } => {
            spend(robot, carrier.spill().remedy())?;
            let is_spilt = plant.surface[floor][carrier.spill()] > 0.0;
            if !is_spilt && integrity::open_leak(plant, carrier, floor).is_none() {
                return Err(Refusal::NothingToNeutralize);
            }
            remedies::neutralize(plant, carrier, floor);
            Ok(Event::Neutralized { x, y, carrier })
        }
        Action::Shield {} => {
            spend(robot, Remedy::Heat)?;
            robot.immunity = balance::SHIELD_CHARGE;
            Ok(Event::Shielded { x, y })
        }
        Action::Activate {} => match prop {
            Some(Prop::Reactor { ready: true, .. }) => {
                plant.ending = Some(Outcome::Won);
                Ok(Event::Activated { x, y })
            }
            Some(Prop::Reactor { .. }) => Err(Refusal::NotReady),
            _ => Err(Refusal::NoReactor),
        },
    }
}

/// Uses a prop, or refuses and changes nothing.
pub fn operate(prop: &mut Prop, robot: &mut Robot) -> Result<(), Refusal> {
    match prop {
        Prop::Source { enabled: switch, .. }
        | Prop::Consumer { enabled: switch, .. }
        | Prop::Door { open: switch } => *switch = !*switch,
        Prop::Junction { ways, mode } => {
            let is_last = usize::from(*mode) + 1 == network::ratios(*ways).len();
            *mode = if is_last { 0 } else { *mode + 1 };
        }
        Prop::Terminal if robot.linked => return Err(Refusal::AlreadyLinked),
        Prop::Terminal => robot.linked = true,
        Prop::Supply { depleted: true, .. } => return Err(Refusal::SupplyDepleted),
        Prop::Supply { remedy, depleted } => {
            if robot.inventory[*remedy] >= balance::INVENTORY_CAPACITY {
                return Err(Refusal::InventoryFull);
            }
            robot.inventory[*remedy] += 1;
            *depleted = true;
        }
        Prop::Sprinkler { discharging } => *discharging = true,
        Prop::Reactor { .. } => return Err(Refusal::NothingToUse),
    }
    Ok(())
}

fn spend(robot: &mut Robot, remedy: Remedy) -> Result<(), Refusal> {
    robot.inventory[remedy] = robot.inventory[remedy].checked_sub(1).ok_or(Refusal::NoRemedy)?;
    Ok(())
}

/// Runs the pulse, and tells what it did that `before` did not show.
fn answer(
    layout: &Layout,
    before: &State,
    mut plant: Plant,
    mut robot: Robot,
) -> (State, Vec<Event>) {
    let mut frames = vec![Patch::all(&layout.floor, &before.plant.surface)];
    pulse::run(layout, &mut plant, Some(&mut robot), |surface| {
        frames.push(Patch::all(&layout.floor, surface));
    });
    frames.dedup();

    let bursts = plant.leaks[before.plant.leaks.len()..].iter().map(|leak| {
        let Cell { x, y } = layout.floor.cells()[leak.access];
        Event::Burst { x, y, carrier: leak.carrier }
    });
    let steps = frames.into_iter().skip(1).map(|surface| Event::Stepped { surface });
    let verdict = match plant.ending {
        Some(Outcome::Lost(loss)) => Some(Event::Lost(loss)),
        None if readiness::ready(layout, &before.plant).is_none() => {
            readiness::ready(layout, &plant).map(|Cell { x, y }| Event::Ready { x, y })
        }
        _ => None,
    };
    let events = bursts.chain(steps).chain(verdict).collect();
    (with_forecasts(layout, robot, plant, before.pulses + 1), events)
}

fn with_forecasts(layout: &Layout, robot: Robot, plant: Plant, pulses: u32) -> State {
    let assessment = Arc::new(Assessment::of(layout, &plant));
    State { robot, plant: Arc::new(plant), assessment, pulses }
}
