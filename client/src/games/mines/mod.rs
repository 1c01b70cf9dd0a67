//! Moonlit Mines on screen: a field at night, under a moon that sinks with every move.

mod board;
mod cards;
mod finale;
mod guide;
mod input;
mod notes;
mod numbers;
mod pieces;
mod scenery;
mod speech;
mod status;
mod tools;
mod turn;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::mines::{Board, Mines, View};

use self::input::Input;
use self::notes::Notes;
use self::turn::TurnProgress;
use crate::kit::{Area, Beat, CardOf, Frame, GameUi, Gesture, LiveGame, Scene};

impl GameUi for Mines {
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrows", "Aim a step or a drag"),
        ("Enter", "Go there"),
        ("W A S D", "Step at once"),
        ("M", "Mark a cell, on a board with numbers"),
    ];
    const GESTURES: &'static [(Gesture, &'static str)] = cards::GESTURES;
    const CARDS: &'static [CardOf<Self>] = cards::CARDS;
    const PAWN: fn() -> AnyView = cards::pawn;
    const GUIDE: Option<fn() -> AnyView> = Some(guide::guide);

    /// The field, and a row of sky above it.
    fn area(board: &Board) -> Area {
        Area { x: 0, y: -1, w: board.width, h: board.height + 1 }
    }

    fn picture(board: &Board, view: &View) -> AnyView {
        board::still(board, view)
    }

    fn scene(game: LiveGame<Self>) -> Scene {
        let progress = TurnProgress::new(game);
        let notes = Notes::new(game);
        Scene {
            board: board::live(game, progress, notes),
            status: Some(status::counters(game, progress)),
            panel: None,
            actions: Some(status::actions(game, progress, notes)),
            controller: Arc::new(Input { game, notes }),
        }
    }

    fn beats(frame: &Frame<Self>, _: Seat) -> Vec<Beat> {
        turn::beats(&frame.events)
    }

    fn turns_in(view: &View) -> u32 {
        view.move_count
    }

    fn narrate(frame: &Frame<Self>, _: Seat) -> String {
        speech::narrate(frame)
    }

    fn verdict(frame: &Frame<Self>, _: Seat) -> Option<String> {
        speech::verdict(&frame.view)
    }
}
