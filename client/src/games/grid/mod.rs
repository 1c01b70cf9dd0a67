//! Silent Grid on screen, as a board-game diorama.

mod board;
mod cards;
mod forecast;
mod gates;
mod grounds;
mod guide;
mod input;
mod motion;
mod overlays;
mod pieces;
mod ray;
mod speech;
mod terrain;
mod tools;
mod turn;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Seat;
use turnstone_shared::games::grid::{Grid, Level, Position, View};

use self::input::Input;
use crate::kit::{Area, Beat, CardOf, Frame, GameUi, Gesture, LiveGame, Scene, Scenery};

/// Levels have few nodes, so they are drawn larger than other games' cells.
const LARGEST_CELL_PIXELS: f64 = 170.0;

impl GameUi for Grid {
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrows", "Move; so do W A S D"),
        ("Q E X C", "Move diagonally"),
        ("1 to 9", "Move as on the number pad"),
        ("Enter", "Look around with the arrows, and Enter again to move there"),
        ("Escape", "Stop looking around"),
    ];
    const GESTURES: &'static [(Gesture, &'static str)] = cards::GESTURES;
    const CARDS: &'static [CardOf<Self>] = cards::CARDS;
    const PAWN: fn() -> AnyView = cards::pawn;
    const GUIDE: Option<fn() -> AnyView> = Some(guide::guide);

    fn area(level: &Level) -> Area {
        let cells = || level.nodes.iter().map(|node| node.cell);
        let start = level[level.start].cell;
        let (x, y) =
            cells().fold((start.x, start.y), |(x, y), cell| (x.min(cell.x), y.min(cell.y)));
        let (w, h) =
            cells().fold((1, 1), |(w, h), cell| (w.max(cell.x - x + 1), h.max(cell.y - y + 1)));
        Area { x, y, w, h }
    }

    fn picture(level: &Level, view: &View) -> AnyView {
        board::still(level, &position(level, view))
    }

    fn scene(game: LiveGame<Self>) -> Scene {
        game.fit_cells_up_to(LARGEST_CELL_PIXELS);
        let setting = game.board().setting;
        game.take_place_in(Scenery::of(setting), grounds::ambience(setting));
        let input = Input::new(game);
        Scene {
            board: board::live(game, input),
            status: None,
            panel: None,
            actions: None,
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

    fn verdict(frame: &Frame<Self>, _: Seat) -> Option<String> {
        speech::loss(&frame.view).map(str::to_owned)
    }
}

/// Views come from the same rules as their level, so one that does not fit is drawn as the start.
fn position(level: &Level, view: &View) -> Position {
    view.state(level).map_or_else(|| Position::start(level), |state| state.position)
}
