//! Silent Charges: destroy every target with bombs, and harm none of the guards who walk toward
//! the noise. The rules are in `docs/games/charges.md`.

mod action;
mod board;
pub mod draft;
mod event;
mod furniture;
mod generate;
mod ground;
mod layout;
mod level;
mod numeric_grid;
mod pieces;
mod rules;
mod setting;
mod solve;
#[cfg(test)]
mod tests;
mod traffic;
mod view;

pub use self::action::{Action, Order, Refusal};
pub use self::board::{Board, Bounds, Tile};
pub use self::draft::Draft;
pub use self::event::{Cause, Event};
pub use self::furniture::{FIRST_LINK, LAST_LINK, Linked};
pub use self::level::Level;
pub use self::setting::Setting;
pub use self::view::{Bomb, EXPLOSION_NOISE, GuardKind, GuardView, Kill, Memory, Timer, View};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::{
    ActionPlace, Events, Game, GameInfo, GameKind, Observation, Seat, Setup, Status, Transition,
    Viewer,
};
use crate::core::legal::Parts;
use crate::core::miniature::Feature;
use crate::core::problem::Findings;

pub struct Charges;

impl Game for Charges {
    const INFO: GameInfo = GameInfo {
        id: "charges",
        name: "Silent Charges",
        tagline: "Destroy every target. Harm no guard.",
        rules_version: 1,
        kind: GameKind::Puzzle,
    };

    type Draft = Draft;
    type Level = Level;
    type Board = Board;
    /// Nothing is hidden, so the view is the whole state.
    type State = View;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Refusal = Refusal;

    fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
        Level::check(draft, findings)
    }

    fn normalise(level: &Level) -> Draft {
        level.to_draft()
    }

    fn board(level: &Level) -> Board {
        level.board.clone()
    }

    fn in_setting(level: &Level, setting: &str) -> Option<Level> {
        let board = Board { setting: setting.parse().ok()?, ..level.board.clone() };
        Some(Level { board, ..level.clone() })
    }

    fn start(level: &Level, _: &Setup) -> View {
        level.start.clone()
    }

    fn apply(
        level: &Level,
        state: &View,
        _: Seat,
        action: &Action,
    ) -> Result<Transition<Self>, Refusal> {
        let (state, happened) = rules::play_turn(&level.board, state, action)?;
        let mut events = Events::default();
        happened.into_iter().for_each(|event| events.tell_all(event));
        Ok((state, events))
    }

    fn status(level: &Level, state: &View, _: Seat) -> Status {
        level.board.status(state)
    }

    fn view(_: &Level, state: &View, _: Viewer) -> View {
        state.clone()
    }

    fn miniature(board: &Board, view: &View) -> Vec<(Cell, Feature)> {
        let tiles = board.bounds.cells().filter_map(|cell| match board.tile(cell) {
            Tile::Floor => Some((cell, Feature::Ground)),
            Tile::Wall => Some((cell, Feature::Solid)),
            Tile::Void => None,
        });
        let guards = view.guards.iter().map(|guard| (guard.cell(), Feature::Danger));
        tiles.chain(guards).chain(view.targets.iter().map(|&cell| (cell, Feature::Goal))).collect()
    }

    fn turns(state: &View) -> u32 {
        state.turn
    }

    fn encode(state: &View, encoder: &mut Encoder) {
        state.encode(encoder);
    }

    fn is_text_row(line: &str) -> bool {
        layout::is_row(line)
    }

    fn parts(board: &Board, view: &View) -> Option<Parts> {
        Some(action::parts(board, view))
    }

    fn place_of(Action::Turn { place, retime }: &Action) -> ActionPlace {
        let first = place.iter().chain(retime).next();
        first.map_or(ActionPlace::Nowhere, |order| ActionPlace::Cell(order.cell()))
    }

    fn allows_undo(level: &Level) -> bool {
        level.undo_enabled
    }

    fn predict(
        board: &Board,
        view: &View,
        action: &Action,
    ) -> Option<Result<Observation<Self>, Refusal>> {
        let outcome = |(view, events)| Observation { status: board.status(&view), view, events };
        Some(rules::play_turn(board, view, action).map(outcome))
    }
}
