//! Where a guard is drawn during a turn, and in what mood.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Charges, Event};

use super::pieces;
use super::turn::{GuardStep, Phase};
use crate::kit::{Frame, LiveGame, translate};

/// Built once, so that it glides from tile to tile.
pub fn live(game: LiveGame<Charges>, phase: Memo<Phase>, id: usize) -> AnyView {
    let look = Memo::new(move |_| look(&game.frame(), phase.get(), id));
    let cell = Memo::new(move |_| look.get().0);
    view! {
        <g class="glides" style:transform=move || translate(cell.get())>
            <g class=move || look.get().1>{pieces::guard(game.frame_now().view.guards[id].kind)}</g>
        </g>
    }
    .into_any()
}

fn look(frame: &Frame<Charges>, phase: Phase, id: usize) -> (Cell, &'static str) {
    let before = frame.before.guards[id];
    let after = frame.view.guards[id];
    let step = |nth| GuardStep::all_by(after.id, &frame.events).nth(nth);
    let hears = |event: &Event| matches!(*event, Event::Drawn { guard, noise: Some(_), .. } if guard == after.id);
    match phase {
        Phase::Listen if frame.events.iter().any(hears) => (before.cell(), "guard hearing"),
        Phase::Listen => (before.cell(), "guard"),
        Phase::Move => match step(0) {
            Some(GuardStep { is_blocked: true, .. }) => (before.cell(), "guard bumped"),
            first => (first.map_or(before.cell(), |step| step.to), "guard"),
        },
        Phase::Dash if step(1).is_some_and(|it| it.is_blocked) => (after.cell(), "guard bumped"),
        Phase::Dash | Phase::Doors => (after.cell(), "guard"),
        _ if frame.view.kills.iter().any(|kill| kill.guard == after.id) => {
            (after.cell(), "guard killed")
        }
        _ if after.memory.is_some() => (after.cell(), "guard remembering"),
        _ => (after.cell(), "guard"),
    }
}
