//! The chosen kid, and the camera that follows it.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, PerTeam, SeenUnit, UnitId, View};

use crate::games::ctf::facing::Facing;
use crate::games::ctf::{overview, speech};
use crate::kit::{LiveGame, sound};

/// Each team has a choice of its own, for hot-seat.
#[derive(Clone, Copy)]
pub struct Selection {
    game: LiveGame<Ctf>,
    chosen: RwSignal<PerTeam<Option<UnitId>>>,
}

impl Selection {
    pub(super) fn new(game: LiveGame<Ctf>) -> Self {
        let selection = Self { game, chosen: RwSignal::default() };
        selection.keep_the_action_in_view();
        selection
    }

    pub(super) fn view(self) -> Arc<View> {
        Arc::clone(&self.game.frame().view)
    }

    pub fn facing(self) -> Facing {
        Facing::of(&self.game.board(), self.view().team)
    }

    /// The chosen kid. Failing that the carrier, or the first on the lawn.
    pub fn kid(self) -> Option<SeenUnit> {
        let view = self.view();
        let chosen = self.chosen.read()[view.team].and_then(|id| view.unit(id));
        let carrier = view.friends().find(|kid| view.carries(kid.id));
        chosen.or(carrier).or(view.friends().next()).copied()
    }

    /// Where the chosen kid's run ends: at home if it has the flag, and otherwise at the flag.
    pub(super) fn errand(self) -> Option<Cell> {
        self.view().errand(&self.game.board(), &self.kid()?)?.pop()
    }

    /// Chooses a kid, and does nothing else.
    pub(super) fn set(self, id: UnitId) {
        self.chosen.write()[id.team()] = Some(id);
    }

    /// Chooses a kid at the player's wish, and says so.
    pub fn choose(self, id: UnitId) {
        let view = self.view();
        self.set(id);
        if let Some(kid) = view.unit(id) {
            sound::play(sound::CLICK);
            self.game.announce(speech::describe(&self.game.board(), &view, &[], kid.cell()));
            self.show_around(kid.cell());
        }
    }

    /// The kid after the chosen one, of those that pass a test.
    pub(super) fn next(self, is_wanted: &dyn Fn(&SeenUnit) -> bool) -> Option<SeenUnit> {
        let view = self.view();
        let chosen = self.kid().map(|kid| kid.id);
        let kids = || view.friends().copied().filter(is_wanted);
        kids().find(|kid| Some(kid.id) > chosen).or(kids().next())
    }

    pub(super) fn choose_next(self, is_wanted: &dyn Fn(&SeenUnit) -> bool) {
        if let Some(next) = self.next(is_wanted) {
            self.choose(next.id);
        }
    }

    fn show_around(self, cell: Cell) {
        let area = self.game.camera.area();
        let cell = self.facing().turn(cell);
        for corner in [(2, 2), (-2, -3)] {
            self.game.reveal(area.nearest(cell.offset(corner)));
        }
    }

    /// Follows the kid that moves, and turns to an enemy that comes into sight.
    fn keep_the_action_in_view(self) {
        let team = Memo::new(move |_| self.view().team);
        Effect::new(move || {
            _ = team.get();
            let kid = untrack(|| self.kid().map(|kid| self.facing().turn(kid.cell())));
            if let Some(cell) = kid.filter(|_| overview::is_large(&self.game.board())) {
                self.game.focus(cell.offset((0, -2)));
            }
        });
        Effect::new(move || {
            let frame = self.game.frame();
            let spotted = speech::spotted(&frame).next();
            let has_moved = |kid: &SeenUnit| frame.before.unit(kid.id) != Some(kid);
            untrack(|| {
                let moved = self.kid().filter(has_moved);
                moved.iter().chain(spotted).for_each(|unit| self.show_around(unit.cell()));
            });
        });
    }
}
