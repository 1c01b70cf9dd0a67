//! Clicks, taps, pulls and keys, as the scout's moves.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Action, Mines};

use super::speech;
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press};

/// In the order of [`Cell::ORTHOGONAL`].
const STEP_KEYS: [&str; 4] = ["w", "d", "s", "a"];

pub struct Input(pub LiveGame<Mines>);

impl Input {
    fn scout(&self) -> Cell {
        self.0.frame_now().view.scout
    }

    /// Returns whether the move was taken. Pressing the scout itself is no mistake.
    fn go(&self, to: Cell) -> bool {
        self.0.can_act_now() && to != self.scout() && self.0.act(Action::move_to(to))
    }
}

impl Controller for Input {
    fn press(&self, press: Press) {
        if !press.is_preview && self.0.board().contains(press.cell) {
            self.go(press.cell);
        }
    }

    fn describe(&self, cell: Cell) -> String {
        speech::describe(&self.0.board(), &self.0.frame_now().view, cell)
    }

    fn key(&self, key: &Key) -> bool {
        let Some(index) = STEP_KEYS.iter().position(|name| *name == key.name) else { return false };
        let to = self.scout().offset(Cell::ORTHOGONAL[index]);
        // Moves cannot be taken back, so a held key makes only one.
        if !key.is_repeat && self.go(to) {
            self.0.point_at(None, Pointer::Keyboard);
            self.0.reveal(to);
        }
        true
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        self.0.can_act_now() && from.cell() == self.scout()
    }

    fn release(&self, _: Point, to: Point) {
        if self.0.board().contains(to.cell()) {
            self.go(to.cell());
        }
    }

    fn home(&self) -> Option<Cell> {
        Some(self.scout())
    }
}
