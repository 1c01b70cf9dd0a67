//! The counters above the board, and the prompt below it.

use leptos::prelude::*;
use turnstone_shared::games::mines::{Mines, Side};

use super::speech;
use super::turn::{Phase, TurnProgress};
use crate::kit::{LiveGame, chip};
use crate::ui::{Icon, count};

const MOON: Icon = Icon::drawn("M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z");
const MINE: Icon = Icon::drawn(
    "M12 6.5a5.5 5.5 0 1 0 .01 0M12 3v3M12 18v3M3 12h3M18 12h3M5.5 5.5L8 8M16 16l2.5 2.5M18.5 5.5L16 8M8 16l-2.5 2.5",
);

pub fn counters(game: LiveGame<Mines>, TurnProgress { view, .. }: TurnProgress) -> AnyView {
    let moves = Signal::derive(move || format!("{} left", view.read().moves_left.unwrap_or(0)));
    let mine = Signal::derive(move || match view.read().moves_until_mine {
        _ if view.read().ending.is_some() => "–".to_owned(),
        0 => "now".to_owned(),
        moves => format!("in {moves}"),
    });
    let points = Signal::derive(move || view.read().scout_points.to_string());
    let mut chips = Vec::new();
    chips.extend(game.board().moonset.map(|_| chip(MOON, "Moves until moonset", moves)));
    chips.extend([chip(MINE, "Next mine", mine), chip(Icon::STAR, "Points", points)]);
    chips.into_any()
}

/// Whose turn it is or what the move under the cursor would be, and how far there is to go.
pub fn prompt(game: LiveGame<Mines>, TurnProgress { phase, view }: TurnProgress) -> AnyView {
    let said = Memo::new(move |_| {
        let board = game.board();
        let view = view.read();
        let aim = game.cursor().filter(|_| phase.get() == Phase::Rest && game.can_act());
        match aim.and_then(|to| Some((to, speech::preview(&board, &view, to)?))) {
            Some((to, preview)) if view.is_gamble(&board, to) => ("prompt gamble", preview),
            Some((_, preview)) => ("prompt", preview),
            None if phase.get() == Phase::Lay => ("prompt miners", "Miner is digging"),
            None if view.to_move == Some(Side::Miner) => ("prompt miners", "Miner is thinking"),
            None if view.passes > 0 => ("prompt gamble", "Time ran out: you passed"),
            None => ("prompt", "Your move"),
        }
    });
    let outlook = move || {
        let view = view.read();
        if view.passes > 0 {
            return Some("Twice in a row loses the game".to_owned());
        }
        let steps = view.steps_to_exit(&game.board())?;
        let must_drag = view.moves_left.is_some_and(|left| left < steps);
        let advice = if must_drag { ": you must drag" } else { " to the exit" };
        Some(count(steps, "step") + advice)
    };
    view! {
        <p class=move || said.get().0>
            <strong>{move || said.get().1}</strong>
            <span>{outlook}</span>
        </p>
    }
    .into_any()
}
