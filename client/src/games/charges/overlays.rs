//! What is drawn over the floor to explain a turn: blasts, sound and intent.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Bomb, EXPLOSION_NOISE, Event, Timer, View};

use super::turn::GuardStep;
use crate::kit::{CELL, line_through, path, place};

/// Each is a layer for the browser to blend, so fronts this far apart share one.
const MOST_RIPPLES: usize = 8;

/// A blast's two arms, as far as they are on the board.
pub fn cross(board: &Board, origin: Cell, tiles: &[Cell]) -> String {
    let arm = |on_arm: &dyn Fn(&Cell) -> bool| {
        let cells =
            || tiles.iter().copied().filter(|&cell| on_arm(&cell) && board.bounds.contains(cell));
        line_through(cells().min().into_iter().chain(cells().max()))
    };
    arm(&|cell| cell.y == origin.y) + &arm(&|cell| cell.x == origin.x)
}

/// Wavefronts that spread along the corridors, as far as any guard can hear. The stylesheet
/// lights each in turn, more boldly for a louder noise.
pub fn ripples(board: &Board, view: &View, bomb: Bomb) -> AnyView {
    let noise = if bomb.timer == Timer::Red { EXPLOSION_NOISE } else { bomb.timer.noise() };
    let reach = view.guards.iter().map(|guard| guard.earshot()).max().unwrap_or(0);
    let field: BTreeMap<Cell, u32> =
        board.sound_field(view, bomb.cell(), reach).into_iter().collect();
    let farthest = field.values().max().map_or(0, |&farthest| farthest as usize);
    let mut fronts = vec![String::new(); farthest.min(MOST_RIPPLES)];
    for (&cell, &distance) in field.iter().filter(|&(_, &distance)| distance > 0) {
        let is_nearer =
            |(dx, dy): &(i32, i32)| field.get(&cell.offset((-dx, -dy))) == Some(&(distance - 1));
        let heading = Cell::ORTHOGONAL
            .into_iter()
            .filter(is_nearer)
            .fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
        wavefront(&mut fronts[(distance as usize - 1) % MOST_RIPPLES], cell, heading, noise);
    }
    let steps = fronts.len();
    let front = |(step, data): (usize, String)| view! { <path d=data style=("--percent", (100 * step / steps).to_string()) /> };
    let class = format!("ripples noise-{noise}");
    view! { <g class=class>{fronts.into_iter().enumerate().map(front).collect_view()}</g> }
        .into_any()
}

/// An arc across a cell that bulges the way that the sound is going.
fn wavefront(data: &mut String, cell: Cell, (dx, dy): (i32, i32), noise: u8) {
    let (x, y) = (cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2);
    let span = 16 + 4 * i32::from(noise);
    let half = if dx != 0 && dy != 0 { span * 3 / 4 } else { span };
    let across = (-dy * half, dx * half);
    let along = (dx * half, dy * half);
    _ = write!(
        data,
        "M{} {}Q{} {} {} {}",
        x - across.0,
        y - across.1,
        x + along.0,
        y + along.1,
        x + across.0,
        y + across.1
    );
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

/// The blast lines that reached a guard, which stay frozen on a lost board.
pub fn killing_lines(board: &Board, view: &View, events: &[Event]) -> Vec<AnyView> {
    let line = |guard: u32, bomb: Cell| {
        let data = line_through([bomb, view.guards.get(guard as usize)?.cell()]);
        let burst = "M0-44l11 22 23-11-8 24 20 11-23 9 6 25-21-13-10 22-9-23-23 10 9-23-21-11 23-9-7-24 22 12z";
        let tiles = blast_in(events, bomb).unwrap_or_else(|| board.blast(view, bomb));
        Some([
            path("reach imminent", cross(board, bomb, &tiles)),
            path("kill-line", data.clone()),
            path("kill-core", data),
            place(bomb, "kill-burst", vec![path("", burst)]),
        ])
    };
    view.kills.iter().filter_map(|kill| line(kill.guard, kill.bomb)).flatten().collect()
}
