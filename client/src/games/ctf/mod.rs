//! Backyard CTF on screen: a lawn, two picnic blankets, and kids in numbered shirts.

mod board;
mod cards;
mod facing;
mod guide;
mod input;
mod lawn;
mod marks;
mod moments;
mod overview;
mod pieces;
mod speech;
mod status;
mod terrain;
mod tools;
mod turn;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::ctf::{Ctf, Level, View};

use self::input::Input;
use crate::kit::{Area, Beat, CardOf, Frame, GameUi, Gesture, LiveGame, Scene};

impl GameUi for Ctf {
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("N", "Choose the next kid"),
        ("W A S D", "Step"),
        ("Q E X C", "Step diagonally"),
        ("F", "Run for the flag, or home with it"),
        ("V", "Plan to stand still"),
        ("Z", "Take back a planned step"),
        ("Space", "Send the plan. Turn by turn: run, or stop"),
        ("Arrows", "Move the cursor"),
        ("Enter", "Choose the kid there, or go there"),
    ];
    const GESTURES: &'static [(Gesture, &'static str)] = cards::GESTURES;
    const CARDS: &'static [CardOf<Self>] = cards::CARDS;
    const PAWN: fn() -> AnyView = cards::pawn;
    const GUIDE: Option<fn() -> AnyView> = Some(guide::guide);

    fn area(level: &Level) -> Area {
        Area { x: 0, y: 0, w: level.width, h: level.height }
    }

    fn picture(level: &Level, view: &View) -> AnyView {
        board::still(level, view)
    }

    fn scene(game: LiveGame<Self>) -> Scene {
        let input = Input::new(game);
        let shown = Memo::new(move |_| turn::staged(&game.frame(), game.beat()));
        overview::offer(game);
        Scene {
            board: board::live(game, input, shown),
            status: Some(status::scoreboard(game, input, shown)),
            panel: None,
            actions: Some(status::controls(game, input)),
            controller: Arc::new(input),
        }
    }

    fn beats(frame: &Frame<Self>, _: Seat) -> Vec<Beat> {
        turn::beats(frame)
    }

    fn turns_in(view: &View) -> u32 {
        view.moves.div_ceil(2)
    }

    fn narrate(frame: &Frame<Self>, _: Seat) -> String {
        speech::narrate(frame)
    }

    fn verdict(frame: &Frame<Self>, _: Seat) -> Option<String> {
        speech::verdict(frame)
    }
}
