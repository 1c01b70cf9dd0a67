//! Where a guard is drawn during a turn, in what mood, and which way he looks.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Charges, Event};

use super::turn::{GuardStep, Phase};
use super::{blast, pieces};
use crate::kit::{Frame, LiveGame, translate};

/// Built once, so that it glides from tile to tile.
pub fn live(game: LiveGame<Charges>, phase: Memo<Phase>, id: usize) -> AnyView {
    let pose = Memo::new(move |_| pose(&game.frame(), phase.get(), id));
    let cell = Memo::new(move |_| pose.get().0);
    let class = move || {
        let (cell, mood) = pose.get();
        let gaze = attention(&game.frame(), phase.get(), id).map_or("", |to| gaze(cell, to));
        format!("guard {mood} {gaze}")
    };
    // He falls when the blast gets to him.
    let lag = move || {
        let (cell, mood) = pose.get();
        if mood == "killed" { blast::lag_at(&game.frame().events, cell) } else { 0 }.to_string()
    };
    view! {
        <g class="glides" style:transform=move || translate(cell.get()) style=("--lag", lag)>
            <g class=class>{pieces::guard(game.frame_now().view.guards[id].kind)}</g>
        </g>
    }
    .into_any()
}

fn pose(frame: &Frame<Charges>, phase: Phase, id: usize) -> (Cell, &'static str) {
    let before = frame.before.guards[id];
    let after = frame.view.guards[id];
    let step = |nth| GuardStep::all_by(after.id, &frame.events).nth(nth);
    let hears = |event: &Event| matches!(*event, Event::Drawn { guard, noise: Some(_), .. } if guard == after.id);
    let heard_blast = after.memory.is_some_and(|memory| memory.turn == frame.view.turn);
    match phase {
        Phase::Listen if frame.events.iter().any(hears) => (before.cell(), "hearing"),
        Phase::Listen => (before.cell(), ""),
        Phase::Move => match step(0) {
            Some(GuardStep { is_blocked: true, .. }) => (before.cell(), "bumped"),
            Some(GuardStep { to, .. }) => (to, "walking"),
            None => (before.cell(), ""),
        },
        Phase::Dash if step(1).is_some_and(|it| it.is_blocked) => (after.cell(), "bumped"),
        Phase::Dash | Phase::Doors => (after.cell(), ""),
        _ if frame.view.kills.iter().any(|kill| kill.guard == after.id) => (after.cell(), "killed"),
        Phase::Blast if heard_blast => (after.cell(), "startled"),
        _ if after.memory.is_some() => (after.cell(), "remembering"),
        _ => (after.cell(), ""),
    }
}

/// What draws him until the blasts, and afterwards what he remembers.
fn attention(frame: &Frame<Charges>, phase: Phase, id: usize) -> Option<Cell> {
    let watcher = frame.view.guards[id];
    if phase >= Phase::Blast {
        return watcher.memory.map(|memory| memory.cell());
    }
    frame.events.iter().find_map(|event| match *event {
        Event::Drawn { guard, goal, .. } if guard == watcher.id => Some(goal),
        _ => None,
    })
}

fn gaze(from: Cell, to: Cell) -> &'static str {
    match (to.x - from.x, to.y - from.y) {
        (0, 0) => "",
        (across, down) if down > across.abs() => "looks-south",
        (across, down) if -down > across.abs() => "looks-north",
        (1.., _) => "looks-east",
        _ => "looks-west",
    }
}
