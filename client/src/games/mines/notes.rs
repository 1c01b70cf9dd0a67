//! The player's own marks on a board with clues. They stay in this browser, and no rule reads them.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::mines::Mines;

use super::numbers::is_dark;
use crate::kit::{LiveGame, Pointer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Note {
    Mine,
    Safe,
}

impl Note {
    pub const fn words(self) -> &'static str {
        match self {
            Self::Mine => "Marked as a mine",
            Self::Safe => "Marked as safe",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Notes {
    game: LiveGame<Mines>,
    all: RwSignal<Vec<(Cell, Note)>>,
    /// Whether a press marks a cell instead of moving there.
    pub is_marking: RwSignal<bool>,
}

impl Notes {
    /// `None` in a replay, and on a board without clues.
    pub fn new(game: LiveGame<Mines>) -> Option<Self> {
        let all = game.board().clues.then(|| game.notes())??;
        let notes = Self { game, all, is_marking: RwSignal::new(false) };
        // Emptying them also frees their place in the browser's storage.
        Effect::new(move || {
            if game.frame().status != Status::Playing {
                notes.all.set(Vec::new());
                notes.is_marking.set(false);
            }
        });
        Some(notes)
    }

    /// Between marking and moving. A finger's cursor goes, or the next tap on it would be a move.
    pub fn switch(self) {
        self.is_marking.update(|is_on| *is_on ^= true);
        if self.game.pointer.get_untracked() == Pointer::Touch {
            self.game.point_at(None, Pointer::Touch);
        }
    }

    /// With those on cells that have since been sensed.
    pub fn all(self) -> Vec<(Cell, Note)> {
        self.all.get()
    }

    pub fn on(self, cell: Cell) -> Option<Note> {
        let note = self.all.read().iter().find(|(marked, _)| *marked == cell)?.1;
        is_dark(&self.game.board(), &self.game.frame().view, cell).then_some(note)
    }

    /// From no mark to a mine, to safe, and to none again.
    pub fn cycle(self, cell: Cell) {
        let frame = self.game.frame_now();
        if frame.status != Status::Playing || !is_dark(&self.game.board(), &frame.view, cell) {
            return;
        }
        let next = match untrack(|| self.on(cell)) {
            None => Some(Note::Mine),
            Some(Note::Mine) => Some(Note::Safe),
            Some(Note::Safe) => None,
        };
        self.all.update(|all| {
            all.retain(|(marked, _)| *marked != cell);
            all.extend(next.map(|note| (cell, note)));
        });
        self.game.announce(next.map_or("Mark removed", Note::words).to_owned());
    }
}
