//! Sound, drawn as wavefronts that spread along the corridors.

use std::collections::BTreeMap;
use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Bomb, EXPLOSION_NOISE, Timer, View};

use crate::kit::{CELL, path};

/// Each is a layer for the browser to blend, so fronts this far apart share one.
const MOST_FRONTS: usize = 8;
/// A layer costs by its area, so only the fronts on about this many tiles move. That is all of them
/// at the usual hearing, even on open floor.
const MOST_RIPPLING_TILES: usize = 150;

/// What is heard of a bomb before anything explodes. Only where bombs have timers does a red one tick.
pub fn noise_of(board: &Board, bomb: Bomb) -> u8 {
    let ticks = board.timers_allowed || bomb.timer != Timer::Red;
    if ticks { bomb.timer.noise() } else { EXPLOSION_NOISE }
}

/// The style sheet lights each front in turn. Where guards hear farther than the fronts go, a still
/// one marks the limit.
pub fn ripples(board: &Board, view: &View, origin: Cell, noise: u8) -> AnyView {
    let reach = view.guards.iter().map(|guard| guard.earshot()).max().unwrap_or(0);
    let mut field = board.sound_field(view, origin, reach);
    let rippling = field.get(MOST_RIPPLING_TILES).map_or(reach, |&(_, distance)| distance - 1);
    field.retain(|&(_, distance)| distance <= rippling || distance + 1 >= reach);
    let field: BTreeMap<Cell, u32> = field.into_iter().collect();

    let mut fronts = Vec::new();
    let mut limit = String::new();
    for (&cell, &distance) in field.iter().filter(|&(_, &distance)| distance > 0) {
        let is_nearer =
            |(dx, dy): &(i32, i32)| field.get(&cell.offset((-dx, -dy))) == Some(&(distance - 1));
        let heading = Cell::ORTHOGONAL
            .into_iter()
            .filter(is_nearer)
            .fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
        if distance <= rippling {
            let index = (distance as usize - 1) % MOST_FRONTS;
            fronts.resize(fronts.len().max(index + 1), String::new());
            wavefront(&mut fronts[index], cell, heading, noise);
        } else if distance == reach {
            wavefront(&mut limit, cell, heading, noise);
        }
    }
    let steps = fronts.len();
    let front = |(step, data): (usize, String)| {
        let percent = (100 * step / steps).to_string();
        view! { <path class="front" d=data style=("--percent", percent) /> }.into_any()
    };
    let mut shapes: Vec<_> = fronts.into_iter().enumerate().map(front).collect();
    shapes.extend((!limit.is_empty()).then(|| path("earshot", limit)));
    view! { <g class=format!("ripples noise-{noise}")>{shapes}</g> }.into_any()
}

/// Arcs across a cell that bulge the way that the sound is going: one for each level of a tick's
/// noise, and a single broad one for an explosion.
fn wavefront(data: &mut String, cell: Cell, (dx, dy): (i32, i32), noise: u8) {
    // For each arc, how far ahead of the cell's middle it is, and half of its span.
    let arcs: &[(i32, i32)] = match noise {
        1 => &[(0, 20)],
        2 => &[(-10, 17), (4, 25)],
        3 => &[(-20, 13), (-7, 22), (6, 31)],
        _ => &[(0, 32)],
    };
    let straighten = |length: i32| if dx != 0 && dy != 0 { length * 3 / 4 } else { length };
    for &(ahead, half) in arcs {
        let x = cell.x * CELL + CELL / 2 + dx * straighten(ahead);
        let y = cell.y * CELL + CELL / 2 + dy * straighten(ahead);
        let (along_x, along_y) = (dx * straighten(half), dy * straighten(half));
        _ = write!(
            data,
            "M{} {}Q{} {} {} {}",
            x + along_y,
            y - along_x,
            x + along_x,
            y + along_y,
            x - along_y,
            y + along_x
        );
    }
}
