//! Reactor Maintenance on screen.

mod board;
mod cards;
mod changes;
mod commentary;
mod effects;
mod guide;
mod hazards;
mod input;
mod inspector;
mod needs;
mod offers;
mod omens;
mod panel;
mod pieces;
mod preview;
mod scenery;
mod speech;
mod status;
mod tools;
mod turn;
mod underground;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::reactor::{Board, Reactor, View};

use self::input::Input;
use crate::kit::{Area, Beat, CardOf, Frame, GameUi, Gesture, LiveGame, Scene};

impl GameUi for Reactor {
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrows", "Walk; so do W, A, S and D"),
        ("Space", "Use what is here"),
        ("F", "Repair a leak"),
        ("1 2 3", "Neutralize fuel, water or electricity"),
        ("4", "Raise a heat shield"),
        ("L", "Show the next layer, at a terminal"),
        ("N", "Show or hide the numbers"),
        ("Enter", "Inspect and preview with a cursor, then walk to it"),
        ("Esc", "Put the cursor away"),
    ];
    const GESTURES: &'static [(Gesture, &'static str)] = cards::GESTURES;
    const CARDS: &'static [CardOf<Self>] = cards::CARDS;
    const PAWN: fn() -> AnyView = cards::pawn;
    const GUIDE: Option<fn() -> AnyView> = Some(guide::guide);
    const TURN: &'static str = "Pulse";

    fn area(board: &Board) -> Area {
        let width = board.tiles.first().map_or(0, String::len);
        Area { x: 0, y: 0, w: width as i32, h: board.tiles.len() as i32 }
    }

    fn picture(board: &Board, view: &View) -> AnyView {
        board::still(board, view)
    }

    fn scene(game: LiveGame<Self>) -> Scene {
        game.camera.allow_turning();
        let input = Input::new(game);
        Scene {
            board: board::live(input),
            status: Some(status::status(input)),
            panel: Some(panel::panel(input)),
            actions: Some(status::actions(input)),
            controller: Arc::new(input),
        }
    }

    fn beats(frame: &Frame<Self>, _: Seat) -> Vec<Beat> {
        turn::beats(frame)
    }

    fn turns_in(view: &View) -> u32 {
        view.pulses
    }

    fn narrate(frame: &Frame<Self>, _: Seat) -> String {
        speech::narrate(frame)
    }

    fn verdict(frame: &Frame<Self>, _: Seat) -> Option<String> {
        frame.view.loss.map(|loss| speech::loss(loss.cause).to_owned())
    }
}
