//! A board with counts drawn on its cells.

use std::cmp::Reverse;

use leptos::prelude::*;
use turnstone_client_logic::geometry::Area;
use turnstone_shared::api::{Heat, LevelReport};
use turnstone_shared::core::cell::Cell;

use crate::games;
use crate::kit::translate;

const SMALLEST_RADIUS: f64 = 22.0;
const LARGEST_RADIUS: f64 = 46.0;
/// A picture that is at most so many cells across has room for a number in each.
const ROOMY_SIDE: f64 = 10.0;
/// A picture's width over its height.
const PICTURE_SHAPE: f64 = 1.25;
const MOST_PEAKS: usize = 8;

type Pick = Option<RwSignal<Option<Cell>>>;

/// A small board has a disc with its count on each cell. A large one is shaded, and has counts
/// only at its peaks, at a size that can be read. `pick` is told of a click on a cell.
pub fn heat_map(report: &LevelReport, heat: &[Heat], pick: Pick) -> AnyView {
    let LevelReport { game, picture, .. } = report;
    let most = heat.iter().map(|heat| heat.count).max().unwrap_or(1);
    let share = |heat: &Heat| f64::from(heat.count) / f64::from(most);
    let scale = games::area(game, &picture.board).map_or(1.0, crowding);
    let marks: Vec<_> = if scale <= 1.0 {
        heat.iter().map(|heat| disc(heat, share(heat), pick)).collect()
    } else {
        let shades = heat.iter().map(|heat| shade(heat, share(heat), pick));
        shades.chain(peaks(heat, scale).into_iter().map(|heat| label(heat, scale))).collect()
    };
    games::picture_under(game, &picture.board, &picture.view, marks.into_any())
}

/// How many times smaller its cells are drawn than those of a board with room for numbers.
pub fn crowding(area: Area) -> f64 {
    f64::from(area.w).max(f64::from(area.h) * PICTURE_SHAPE) / ROOMY_SIDE
}

/// The busiest cells that lie far enough apart for their labels.
fn peaks(heat: &[Heat], scale: f64) -> Vec<&Heat> {
    let mut busiest: Vec<_> = heat.iter().collect();
    busiest.sort_by_key(|heat| Reverse(heat.count));
    let mut peaks: Vec<&Heat> = Vec::new();
    for heat in busiest {
        let is_apart = |peak: &&Heat| {
            let distance = (peak.cell.x - heat.cell.x).abs().max((peak.cell.y - heat.cell.y).abs());
            f64::from(distance) > scale * 1.2
        };
        if peaks.len() < MOST_PEAKS && peaks.iter().all(is_apart) {
            peaks.push(heat);
        }
    }
    peaks
}

/// Its area grows with its count.
fn disc(heat: &Heat, share: f64, pick: Pick) -> AnyView {
    let radius = SMALLEST_RADIUS + (LARGEST_RADIUS - SMALLEST_RADIUS) * share.sqrt();
    let shape = view! {
        <circle r=(radius as u32).to_string() />
        <text>{figure(heat.count)}</text>
    };
    mark(heat, share, pick, shape.into_any())
}

fn shade(heat: &Heat, share: f64, pick: Pick) -> AnyView {
    let percent = (35.0 + 65.0 * share.sqrt()) as u32;
    let shape =
        view! { <rect x="-50" y="-50" width="100" height="100" opacity=format!("{percent}%") /> };
    mark(heat, share, pick, shape.into_any())
}

fn mark(&Heat { cell, .. }: &Heat, share: f64, pick: Pick, shape: AnyView) -> AnyView {
    let choose = move |_| pick.iter().for_each(|pick| pick.set(Some(cell)));
    view! {
        <g class="heat" class:hot={share > 0.5} class:pickable=pick.is_some() style:transform=translate(cell) on:click=choose>
            {shape}
        </g>
    }
    .into_any()
}

fn label(heat: &Heat, scale: f64) -> AnyView {
    let transform = format!("{} scale({}%)", translate(heat.cell), (scale * 100.0) as u32);
    view! { <g class="heat-peak" style:transform=transform><text>{figure(heat.count)}</text></g> }
        .into_any()
}

fn figure(count: u32) -> String {
    if count < 1000 { count.to_string() } else { format!("{}k", count / 1000) }
}
