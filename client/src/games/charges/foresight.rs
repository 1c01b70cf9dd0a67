//! What ending the turn would set going: blasts, sound, where it draws the guards and whom it kills.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{Bomb, Charges, Event, Timer};

use super::input::Input;
use super::plan::Plan;
use super::turn::Phase;
use super::{overlays, pieces, ripples};
use crate::kit::{LiveGame, path, place};

#[derive(Clone, Copy)]
pub struct Foresight {
    game: LiveGame<Charges>,
    input: Input,
    /// The events of the staged turn. `None` while nothing is foreseen.
    staged: Memo<Option<Vec<Event>>>,
    /// The bomb that a click would place, and the events of the turn with it.
    hovered: Memo<Option<(Bomb, Vec<Event>)>>,
}

impl Foresight {
    pub fn new(game: LiveGame<Charges>, input: Input, phase: Memo<Phase>) -> Self {
        let events_of = move |plan: &Plan| plan.events(&game.board(), &game.frame().view);
        let staged = Memo::new(move |_| {
            let is_due = phase.get() == Phase::Rest && game.frame().status == Status::Playing;
            (is_due && game.board().visual_overlays).then(|| events_of(&input.plan()))
        });
        let hovered = Memo::new(move |_| {
            let cell = game.cursor().filter(|_| phase.get() == Phase::Rest && game.can_act())?;
            let view = &game.frame().view;
            let plan = Some(input.plan()).filter(|plan| plan.timer_at(view, cell).is_none())?;
            let plan = plan.with_bomb(&game.board(), view, cell).ok()?;
            let bomb = Bomb { x: cell.x, y: cell.y, timer: plan.timer_at(view, cell)? };
            Some((bomb, events_of(&plan)))
        });
        Self { game, input, staged, hovered }
    }

    /// The blasts and the sound of the bombs on the board. They do not follow the cursor, so a moving
    /// mouse does not draw them again.
    pub fn bombs(self) -> Vec<AnyView> {
        let Some(events) = self.staged.get() else { return Vec::new() };
        let board = self.game.board();
        let view = &self.game.frame().view;
        let marks = |bomb: Bomb| {
            let class = if bomb.timer == Timer::Red { "reach imminent" } else { "reach" };
            let sound =
                ripples::ripples(&board, view, bomb.cell(), ripples::noise_of(&board, bomb));
            [self.reach(class, bomb.cell(), &events), sound]
        };
        self.input.plan().bombs(view).into_iter().flat_map(marks).collect()
    }

    /// The blast of the bomb under the cursor, and what the turn would move.
    pub fn movements(self) -> Vec<AnyView> {
        let Some(mut foreseen) = self.staged.get() else { return Vec::new() };
        let mut marks = Vec::new();
        if let Some((bomb, events)) = self.hovered.get() {
            marks.push(self.reach("reach hovered", bomb.cell(), &events));
            // Once something is staged the arrows are about that, wherever the mouse wanders.
            if self.input.plan().is_empty() {
                foreseen = events;
            }
        }
        marks.extend(overlays::intents(&self.game.frame().view, &foreseen));
        marks.extend(overlays::knock_ons(&foreseen));
        marks
    }

    pub fn ghost(self) -> Option<AnyView> {
        self.hovered.read().as_ref().map(|&(bomb, _)| pieces::bomb(bomb, "bomb ghost"))
    }

    /// Marks each guard whom a blast on show would kill, wherever he steps first.
    pub fn victims(self) -> Vec<AnyView> {
        let staged =
            self.staged.get().filter(|_| self.game.can_act() && self.input.lessons.has_lost());
        let Some(mut events) = staged else { return Vec::new() };
        events.extend(self.hovered.get().into_iter().flat_map(|(_, events)| events));
        let guards = &self.game.frame().view.guards;
        let kills =
            |id, event: &Event| matches!(*event, Event::GuardKilled { guard, .. } if guard == id);
        let doomed = guards.iter().filter(|guard| events.iter().any(|it| kills(guard.id, it)));
        doomed.map(|guard| place(guard.cell(), "doomed", pieces::doom())).collect()
    }

    /// A door may move before the blast, so a bomb about to explode shows what it really would hit.
    fn reach(self, class: &'static str, origin: Cell, events: &[Event]) -> AnyView {
        let board = self.game.board();
        let tiles = overlays::blast_in(events, origin)
            .unwrap_or_else(|| board.blast(&self.game.frame().view, origin));
        path(class, overlays::cross(&board, origin, &tiles))
    }
}
