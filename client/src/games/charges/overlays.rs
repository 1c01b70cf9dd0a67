//! What is drawn over the floor to explain a turn: blasts and intent.

use std::collections::BTreeSet;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Event, View};

use super::turn::GuardStep;
use crate::kit::{line_through, path, place};

/// A blast's two arms, as far as they are on the board.
pub fn cross(board: &Board, origin: Cell, tiles: &[Cell]) -> String {
    let arm = |on_arm: &dyn Fn(&Cell) -> bool| {
        let cells =
            || tiles.iter().copied().filter(|&cell| on_arm(&cell) && board.bounds.contains(cell));
        line_through(cells().min().into_iter().chain(cells().max()))
    };
    arm(&|cell| cell.y == origin.y) + &arm(&|cell| cell.x == origin.x)
}

/// For each guard that is drawn somewhere: a thin line to its goal, and an arrow for each step.
pub fn intents(view: &View, events: &[Event]) -> Vec<AnyView> {
    let mut routes = String::new();
    let mut arrows = Vec::new();
    let mut drawn = BTreeSet::new();
    for event in events {
        let Event::Drawn { guard, path: route, .. } = event else { continue };
        let Some(mut here) = view.guards.get(*guard as usize).map(|guard| guard.cell()) else {
            continue;
        };
        // Routes to one goal run together, and a stretch is drawn once.
        let cells: Vec<_> = [here].iter().chain(route).copied().collect();
        for run in cells.chunk_by(|&from, &to| drawn.insert((from, to))).filter(|run| run.len() > 1)
        {
            routes += &line_through(run.iter().copied());
        }
        for GuardStep { to, is_blocked, .. } in GuardStep::all_by(*guard, events) {
            let head = if is_blocked { "intent-head blocked" } else { "intent-head" };
            arrows
                .extend([path("intent step", line_through([here, to])), arrowhead(here, to, head)]);
            here = if is_blocked { here } else { to };
        }
    }
    arrows.extend((!routes.is_empty()).then(|| path("intent", routes)));
    arrows
}

fn arrowhead(from: Cell, to: Cell, class: &'static str) -> AnyView {
    const HEADS: [&str; 4] = [
        "M-17 12L0-16l17 28z",
        "M-12-17L16 0l-28 17z",
        "M-17-12L0 16l17-28z",
        "M12-17L-16 0l28 17z",
    ];
    let towards = from.neighbours().iter().position(|&next| next == to).unwrap_or(0);
    place(to, class, vec![path("", HEADS[towards])])
}

/// Marks the crates that a turn would push, the doors it would move and the bombs it would set off.
pub fn knock_ons(events: &[Event]) -> Vec<AnyView> {
    let ring = |x, y, class| place(Cell::new(x, y), class, vec![path("", "M-46-46h92v92h-92z")]);
    let mark = |event: &Event| match *event {
        Event::CratePushed { from, x, y } => {
            vec![ring(x, y, "landing"), arrowhead(from, Cell::new(x, y), "push-head")]
        }
        Event::DoorOpened { x, y } | Event::DoorClosed { x, y } => vec![ring(x, y, "stirring")],
        Event::Chained { x, y } => {
            let sparks =
                "M0-48v10M0 48V38M-48 0h10M48 0H38M-36-36l8 8M36 36l-8-8M-36 36l8-8M36-36l-8 8";
            vec![place(Cell::new(x, y), "sparks", vec![path("", sparks)])]
        }
        _ => Vec::new(),
    };
    events.iter().flat_map(mark).collect()
}

/// The tiles that the bomb on `origin` hit, if it exploded in these events.
pub fn blast_in(events: &[Event], origin: Cell) -> Option<Vec<Cell>> {
    events.iter().find_map(|event| match event {
        Event::Exploded { x, y, tiles } if Cell::new(*x, *y) == origin => Some(tiles.clone()),
        _ => None,
    })
}
