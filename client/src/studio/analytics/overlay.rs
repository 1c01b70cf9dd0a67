//! A board with counts drawn on its cells.

use leptos::prelude::*;
use turnstone_shared::api::{Heat, LevelReport};
use turnstone_shared::core::cell::Cell;

use crate::games;
use crate::kit::translate;

const SMALLEST_RADIUS: f64 = 22.0;
const LARGEST_RADIUS: f64 = 46.0;

/// A disc's area grows with its count, which it also shows. `pick` is told of a click on one.
pub fn heat_map(
    report: &LevelReport,
    heat: &[Heat],
    pick: Option<RwSignal<Option<Cell>>>,
) -> AnyView {
    let most = heat.iter().map(|heat| heat.count).max().unwrap_or(1);
    let disc = |&Heat { cell, count }: &Heat| {
        let share = f64::from(count) / f64::from(most);
        let radius = SMALLEST_RADIUS + (LARGEST_RADIUS - SMALLEST_RADIUS) * share.sqrt();
        let choose = move |_| pick.iter().for_each(|pick| pick.set(Some(cell)));
        let figure = if count < 1000 { count.to_string() } else { format!("{}k", count / 1000) };
        view! {
            <g class="heat" class:hot={share > 0.5} class:pickable=pick.is_some() style:transform=translate(cell) on:click=choose>
                <circle r=(radius as u32).to_string() />
                <text>{figure}</text>
            </g>
        }
    };
    let discs = heat.iter().map(disc).collect_view().into_any();
    games::picture_under(&report.game, &report.picture.board, &report.picture.view, discs)
}
