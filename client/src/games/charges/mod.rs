//! Silent Charges on screen. It teaches by its levels alone, so it shows no words.

mod blast;
mod board;
mod cards;
mod coach;
mod foresight;
mod furniture;
mod guards;
mod hint;
mod input;
mod lessons;
mod overlays;
mod pieces;
mod plan;
mod ripples;
mod room;
mod speech;
mod tools;
mod turn;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::charges::{Board, Bounds, Charges, View};

use self::coach::Coach;
use self::input::Input;
use crate::kit::{Area, Beat, CardOf, Frame, GameUi, Gesture, LiveGame, Scene, Scenery, chip};
use crate::ui::{Icon, icon_button, live};

const TARGET_ICON: Icon = Icon::drawn("M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6");
const BOMB_ICON: Icon = Icon::drawn("M11 7a7 7 0 1 0 .01 0M16 9l2-2q1-2 3-2");
const VOLLEY_ICON: Icon =
    Icon::drawn("M6 11a4.5 4.5 0 1 0 .01 0M18 11a4.5 4.5 0 1 0 .01 0M6 11q0-4 3-5M18 11q0-4 3-5");

impl GameUi for Charges {
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrows", "Move the cursor"),
        ("Enter", "Place a bomb, or change its timer"),
        ("1 2 3", "Set a timer"),
        ("Delete", "Lift a bomb"),
        ("Space", "End the turn"),
    ];
    const GESTURES: &'static [(Gesture, &'static str)] = cards::GESTURES;
    const CARDS: &'static [CardOf<Self>] = cards::CARDS;
    const PAWN: fn() -> AnyView = cards::pawn;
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
        let coach = Coach::new(game, input);
        let setting = game.board().setting;
        game.take_place_in(Scenery::of(setting), room::ambience(setting));
        hint::announce_moves(game, move || input.plan());
        Scene {
            board: board::live(game, input, coach),
            status: Some(counters(game, input)),
            panel: None,
            actions: Some(end_turn(game, input, coach)),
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

/// The button is plain while ending the turn would do nothing, and beckons once a bomb is down.
fn end_turn(game: LiveGame<Charges>, input: Input, coach: Coach) -> AnyView {
    let can_act = Signal::derive(move || game.can_act());
    let button =
        icon_button(Icon::END_TURN, "End turn", "primary main", can_act, move || input.end_turn());
    let beckons = move || !input.plan().is_empty();
    let is_calm = move || {
        let view = &game.frame().view;
        !beckons() && view.bombs.is_empty() && view.guards.iter().all(|it| it.memory.is_none())
    };
    let is_hinted = move || hint::is_staged(game, &input.plan());
    view! {
        <span class="end-turn" class:calm=is_calm class:beckoning=beckons class:hinted-end=is_hinted>
            {button}
            {live(move || coach.on_end_turn())}
        </span>
    }
    .into_any()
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
