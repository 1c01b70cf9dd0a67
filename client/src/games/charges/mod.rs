//! Silent Charges on screen. It teaches by its levels alone, so it shows no words.

mod board;
mod furniture;
mod guards;
mod hint;
mod input;
mod overlays;
mod pieces;
mod plan;
mod speech;
mod tools;
mod turn;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::charges::{Board, Bounds, Charges, View};

use self::input::Input;
use crate::kit::{Area, Beat, Frame, GameUi, LiveGame, Scene, chip};
use crate::ui::{Icon, icon_button};

const TARGET_ICON: Icon = Icon::drawn("M4 5h16v11H4zM9 20h6M12 16v4");
const BOMB_ICON: Icon = Icon::drawn("M11 7a7 7 0 1 0 .01 0M16 9l2-2q1-2 3-2");
const VOLLEY_ICON: Icon =
    Icon::drawn("M6 11a4.5 4.5 0 1 0 .01 0M18 11a4.5 4.5 0 1 0 .01 0M6 11q0-4 3-5M18 11q0-4 3-5");

impl GameUi for Charges {
    const TAGLINE: &'static str = "Destroy every target. Harm no guard.";
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrows", "Move the cursor"),
        ("Enter", "Place a bomb, or change its timer"),
        ("1 2 3", "Set a timer"),
        ("Delete", "Lift a bomb"),
        ("Space", "End the turn"),
    ];
    const GUIDE: Option<fn() -> AnyView> = None;

    fn area(board: &Board) -> Area {
        let Bounds { x, y, w, h } = board.bounds;
        Area { x, y, w, h }
    }

    fn picture(board: &Board, view: &View) -> AnyView {
        board::still(board, view)
    }

    fn scene(game: LiveGame<Self>) -> Scene {
        let input = Input::new(game);
        let can_act = Signal::derive(move || game.can_act());
        let end_turn =
            icon_button(Icon::END_TURN, "End turn", "primary main", can_act, move || {
                input.end_turn()
            });
        let beckons = move || !input.plan().is_empty();
        let is_hinted = move || hint::is_staged(game, &input.plan());
        let actions =
            view! { <span class:beckoning=beckons class:hinted-end=is_hinted>{end_turn}</span> };
        hint::announce_moves(game, move || input.plan());
        Scene {
            board: board::live(game, input),
            status: Some(counters(game, input)),
            panel: None,
            actions: Some(actions.into_any()),
            controller: Arc::new(input),
        }
    }

    fn beats(frame: &Frame<Self>, _: Seat) -> Vec<Beat> {
        turn::beats(&frame.events)
    }

    fn turns_in(view: &View) -> u32 {
        view.turn
    }

    fn narrate(frame: &Frame<Self>, _: Seat) -> String {
        speech::narrate(frame)
    }
}

/// The targets left; the bombs left, if there is a budget; and those that this turn may still place,
/// if it may place several.
fn counters(game: LiveGame<Charges>, input: Input) -> AnyView {
    let board = game.board();
    let unstaged = move |allowed: u32| {
        allowed.saturating_sub(input.plan().new_bombs().count() as u32).to_string()
    };
    let targets = Signal::derive(move || game.frame().view.targets.len().to_string());
    let bombs =
        Signal::derive(move || unstaged(game.board().bombs_left(&game.frame().view).unwrap_or(0)));
    let volley = Signal::derive(move || unstaged(game.board().max_per_turn));
    let chips = [
        Some(chip(TARGET_ICON, "Targets left", targets)),
        board.budget.map(|_| chip(BOMB_ICON, "Bombs left", bombs)),
        (board.max_per_turn > 1).then(|| chip(VOLLEY_ICON, "Bombs this turn", volley)),
    ];
    chips.into_iter().flatten().collect::<Vec<_>>().into_any()
}
