//! Clicks, taps, pulls and keys, as the scout's moves and the player's marks.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Action, Mines};

use super::notes::{Note, Notes};
use super::speech;
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press};

/// In the order of [`Cell::ORTHOGONAL`].
const STEP_KEYS: [&str; 4] = ["w", "d", "s", "a"];

pub struct Input {
    pub game: LiveGame<Mines>,
    pub notes: Option<Notes>,
}

impl Input {
    fn scout(&self) -> Cell {
        self.game.frame_now().view.scout
    }

    /// Returns whether the move was taken. Pressing the scout itself is no mistake.
    fn go(&self, to: Cell) -> bool {
        if !self.game.can_act_now() || to == self.scout() {
            return false;
        }
        if self.note_on(to) == Some(Note::Mine) {
            self.game.refuse("You marked that cell as a mine.");
            return false;
        }
        self.game.act(Action::move_to(to))
    }

    fn note_on(&self, cell: Cell) -> Option<Note> {
        untrack(|| self.notes?.on(cell))
    }

    fn is_marking(&self) -> bool {
        self.notes.is_some_and(|notes| notes.is_marking.get_untracked())
    }

    fn mark(&self, cell: Cell) {
        if let Some(notes) = self.notes {
            notes.cycle(cell);
        }
    }
}

impl Controller for Input {
    fn press(&self, press: Press) {
        if self.is_marking() {
            self.mark(press.cell);
        } else if !press.is_preview && self.game.board().contains(press.cell) {
            self.go(press.cell);
        }
    }

    fn describe(&self, cell: Cell) -> String {
        speech::describe(&self.game.board(), &self.game.frame_now().view, cell, self.note_on(cell))
    }

    fn clear(&self, cell: Cell) {
        self.mark(cell);
    }

    fn previews_taps(&self) -> bool {
        !self.is_marking()
    }

    fn key(&self, key: &Key) -> bool {
        if key.name == "m" && self.notes.is_some() {
            if let Some(cell) = self.game.cursor_now().filter(|_| !key.is_repeat) {
                self.mark(cell);
            }
            return true;
        }
        let Some(index) = STEP_KEYS.iter().position(|name| *name == key.name) else { return false };
        let to = self.scout().offset(Cell::ORTHOGONAL[index]);
        // Moves cannot be taken back, so a held key makes only one.
        if !key.is_repeat && self.go(to) {
            self.game.point_at(None, Pointer::Keyboard);
            self.game.reveal(to);
        }
        true
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        self.game.can_act_now() && from.cell() == self.scout()
    }

    fn release(&self, _: Point, to: Point) {
        if self.game.board().contains(to.cell()) {
            self.go(to.cell());
        }
    }

    fn home(&self) -> Option<Cell> {
        Some(self.scout())
    }
}
