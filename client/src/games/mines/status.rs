//! The counters above the board, and the prompt below it.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Mines, Side, View};

use super::notes::Notes;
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

/// The prompt, and with clues the switch between moving and marking.
pub fn actions(game: LiveGame<Mines>, progress: TurnProgress, notes: Option<Notes>) -> AnyView {
    let switch = notes.map(|notes| {
        view! {
            <button
                type="button"
                class="button round marker"
                aria-label="Mark cells"
                title="Mark cells"
                aria-pressed=move || notes.is_marking.get().to_string()
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| notes.switch()
            >
                {Icon::PENCIL.view()}
            </button>
        }
    });
    (prompt(game, progress, notes), switch).into_any()
}

/// Whose turn it is or what is under the cursor, and how far there is to go.
fn prompt(
    game: LiveGame<Mines>,
    TurnProgress { phase, view }: TurnProgress,
    notes: Option<Notes>,
) -> AnyView {
    let is_marking = move || notes.is_some_and(|notes| notes.is_marking.get());
    let said = Memo::new(move |_| {
        let board = game.board();
        let view = view.read();
        let aim = game.cursor().filter(|_| phase.get() == Phase::Rest && game.can_act());
        let (class, words) = match aim.and_then(|cell| about(&board, &view, cell, notes)) {
            _ if is_marking() => ("prompt", "Marking cells"),
            Some(about) => return about,
            None if phase.get() == Phase::Lay => ("prompt miners", "Miner is digging"),
            None if view.to_move == Some(Side::Miner) => ("prompt miners", "Miner is thinking"),
            None if view.passes > 0 => ("prompt gamble", "Time ran out: you passed"),
            None => ("prompt", "Your move"),
        };
        (class, words.to_owned())
    });
    let outlook = move || {
        if is_marking() {
            return Some("Once: mine. Twice: safe".to_owned());
        }
        outlook(&game.board(), &view.read())
    };
    view! {
        <p class=move || said.read().0>
            <strong>{move || said.get().1}</strong>
            <span>{outlook}</span>
        </p>
    }
    .into_any()
}

/// The prompt's class and words for the cell under the cursor, if there is anything to say.
fn about(
    board: &Board,
    view: &View,
    cell: Cell,
    notes: Option<Notes>,
) -> Option<(&'static str, String)> {
    if let Some(note) = notes.and_then(|notes| notes.on(cell)) {
        return Some(("prompt", note.words().to_owned()));
    }
    match speech::preview(board, view, cell) {
        Some(preview) if view.is_gamble(board, cell) => Some(("prompt gamble", preview.to_owned())),
        Some(preview) => Some(("prompt", preview.to_owned())),
        None => Some(("prompt", speech::number(view.clue(cell).filter(|_| cell != view.scout)?))),
    }
}

fn outlook(board: &Board, view: &View) -> Option<String> {
    if view.passes > 0 {
        return Some("Twice in a row loses the game".to_owned());
    }
    let steps = view.steps_to_exit(board)?;
    let advice = match view.moves_left.map_or(0, |left| steps.saturating_sub(left)) {
        0 => " to the exit".to_owned(),
        drags if board.clues && 2 * drags <= steps => format!(": find {}", count(drags, "drag")),
        _ if board.clues => ": too far to go".to_owned(),
        _ => ": you must drag".to_owned(),
    };
    Some(count(steps, "step") + &advice)
}
