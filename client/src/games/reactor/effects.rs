//! What a pulse looks like as it happens, and the start-up or meltdown that ends a level.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Board, Cause, Event, Prop};

use super::pieces::{group, stamp};
use super::scenery::Hall;
use super::turn::Finale;
use crate::kit::effects::{particles, shock_ring, wave};
use crate::kit::{Orientation, cells_path, place};

const SPARK: &str = "M0-2h16v4h-16z";
const DROPLET: &str = "M0-6a6 6 0 1 0 .1 0z";
const PUFF: &str = "M0-20a20 20 0 1 0 .1 0z";
const SHRAPNEL: &str = "M-9-7l17-3 4 12-14 9z";
/// From a cell's middle.
const PLATE: &str = "m-46-46h92v92h-92z";

/// On the floor: a pulse goes out through the plant from where the robot works.
pub fn ripple(hall: &Hall, event: &Event, from: Cell) -> Option<AnyView> {
    let is_deed = matches!(
        event,
        Event::Used { .. }
            | Event::Repaired { .. }
            | Event::Neutralized { .. }
            | Event::Shielded { .. }
    );
    is_deed.then(|| wave("pulse", from, &hall.floor(), &|cells| stamp(PLATE, cells)))
}

/// Over everything: what flies from the place of an event.
pub fn spray(board: &Board, event: &Event, orientation: Orientation) -> Vec<AnyView> {
    let at = |cell, class, shapes| place(orientation.cell(cell), class, shapes);
    let (x, y, class, flying) = match *event {
        Event::Used { x, y, prop: Prop::Sprinkler { .. } } => {
            let valves = board.sites.iter().filter(|site| site.cell == Cell::new(x, y));
            let shower = |&cell: &Cell| at(cell, "coolant", vec![particles("drops", DROPLET, 12)]);
            return valves.flat_map(|site| &site.outlets).map(shower).collect();
        }
        Event::Used { x, y, .. } | Event::Shielded { x, y } | Event::Activated { x, y } => {
            (x, y, "signal", None)
        }
        Event::Ready { x, y } => (x, y, "go", Some(particles("sparks", SPARK, 14))),
        Event::Repaired { x, y, .. } => (x, y, "electricity", Some(particles("sparks", SPARK, 14))),
        Event::Neutralized { x, y, .. } => (x, y, "signal", Some(particles("steam", PUFF, 10))),
        Event::Burst { x, y, carrier } => {
            (x, y, carrier.name(), Some(particles("drops", DROPLET, 18)))
        }
        Event::Lost(loss) if loss.cause != Cause::Meltdown => {
            (loss.cell.x, loss.cell.y, "heat", Some(particles("wreckage", SHRAPNEL, 12)))
        }
        _ => return Vec::new(),
    };
    vec![at(Cell::new(x, y), class, flying.into_iter().chain([shock_ring()]).collect())]
}

/// On the floor, and there to stay: the lights come on, or the fire sweeps through.
pub fn aftermath(hall: &Hall, finale: Finale, reactor: Cell) -> AnyView {
    let floor = hall.floor();
    let waves = match finale {
        Finale::StartUp => vec![
            wave("powered", reactor, &floor, &cells_path),
            wave("lamplight", reactor, &floor, &|cells| hall.beams(cells)),
        ],
        Finale::Meltdown => vec![
            wave("scorched", reactor, &floor, &cells_path),
            wave("fire", reactor, &floor, &cells_path),
        ],
    };
    group("aftermath", waves)
}

/// Over everything: what bursts from the reactor.
pub fn eruption(finale: Finale, reactor: Cell) -> AnyView {
    let mut shapes = vec![shock_ring(), group("inner", vec![shock_ring()])];
    let class = match finale {
        Finale::StartUp => {
            shapes.push(particles("sparks", SPARK, 22));
            "eruption go"
        }
        Finale::Meltdown => {
            shapes.push(particles("smoke", PUFF, 10));
            shapes.push(particles("fireball", PUFF, 9));
            shapes.push(particles("wreckage", SHRAPNEL, 18));
            "eruption heat"
        }
    };
    place(reactor, class, shapes)
}
