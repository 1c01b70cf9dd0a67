//! Turns clicks, taps and keys into a plan, and End Turn into an action.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{Charges, Event, Refusal, Tile, Timer, View};

use super::lessons::Lessons;
use super::plan::Plan;
use super::{speech, turn};
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press, sound};

#[derive(Clone, Copy)]
pub struct Input {
    game: LiveGame<Charges>,
    plan: RwSignal<Plan>,
    pub lessons: Lessons,
}

impl Input {
    pub fn new(game: LiveGame<Charges>) -> Self {
        let plan = game.staged();
        // A plan is for one position, however the game left it.
        Effect::watch(move || game.frame(), move |_, _, _| plan.set(Plan::default()), false);
        Self { game, plan, lessons: Lessons::stored() }
    }

    pub fn plan(self) -> Plan {
        self.plan.get()
    }

    pub fn end_turn(self) {
        let plan = self.plan.get_untracked();
        if !self.game.can_act_now() || !self.game.act(plan.action()) {
            return;
        }
        self.plan.set(Plan::default());
        if plan.new_bombs().next().is_some() {
            self.lessons.bombing.learn();
        }
        if self.game.frame_now().status == Status::Lost {
            self.lessons.losing.learn();
        }
    }

    fn view(self) -> Arc<View> {
        Arc::clone(&self.game.frame_now().view)
    }

    fn adopt(self, cell: Cell, plan: Result<Plan, Refusal>) {
        match plan {
            Ok(plan) => {
                sound::play(sound::CLICK);
                self.plan.set(plan);
                self.game.announce(self.describe(cell));
            }
            Err(refusal) => self.game.refuse(refusal.to_string()),
        }
    }

    /// What the marks on doomed guards say to the eye, with the cursor on this cell.
    fn warns_of_death(self, cell: Cell) -> bool {
        let board = self.game.board();
        let view = self.view();
        let kills = |plan: &Plan| {
            plan.events(&board, &view).iter().any(|it| matches!(it, Event::GuardKilled { .. }))
        };
        let plan = self.plan.get_untracked();
        board.visual_overlays
            && self.game.can_act_now()
            && untrack(|| self.lessons.has_lost())
            && kills(&plan.with_bomb(&board, &view, cell).unwrap_or(plan))
    }

    fn set_timer(self, cell: Cell, timer: Timer) {
        sound::play(turn::noise_cue(timer.noise()));
        self.lessons.timing.learn();
        self.plan.update(|plan| plan.set_timer(&self.view(), cell, timer));
        self.game.announce(self.describe(cell));
    }
}

impl Controller for Input {
    fn press(&self, Press { cell, is_preview, .. }: Press) {
        if is_preview || !self.game.can_act_now() {
            return;
        }
        let board = self.game.board();
        let view = self.view();
        let plan = self.plan.get_untracked();
        match plan.timer_at(&view, cell) {
            Some(timer) if board.timers_allowed => self.set_timer(cell, timer.next()),
            Some(_) => self.clear(cell),
            None => self.adopt(cell, plan.with_bomb(&board, &view, cell)),
        }
    }

    fn describe(&self, cell: Cell) -> String {
        let said =
            speech::describe(&self.game.board(), &self.view(), &self.plan.get_untracked(), cell);
        if self.warns_of_death(cell) { said + " A guard would be killed." } else { said }
    }

    fn key(&self, key: &Key) -> bool {
        if key.name == " " {
            self.end_turn();
            return true;
        }
        let timer = key.name.parse::<i64>().ok().and_then(|turns| Timer::try_from(turns).ok());
        let plan = self.plan.get_untracked();
        let under_cursor =
            self.game.cursor_now().filter(|&cell| plan.timer_at(&self.view(), cell).is_some());
        match (timer, under_cursor.or(plan.new_bombs().last())) {
            (Some(timer), Some(cell))
                if self.game.board().timers_allowed && self.game.can_act_now() =>
            {
                self.set_timer(cell, timer);
                true
            }
            _ => false,
        }
    }

    fn clear(&self, cell: Cell) {
        let mut plan = self.plan.get_untracked();
        plan.lift(cell);
        if plan != self.plan.get_untracked() {
            self.adopt(cell, Ok(plan));
        }
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        self.plan.read_untracked().places(from.cell())
    }

    /// A bomb that is dragged off the floor is lifted.
    fn release(&self, from: Point, to: Point) {
        let board = self.game.board();
        let from = from.cell();
        let to = to.cell();
        if board.tile(to) == Tile::Floor {
            self.adopt(to, self.plan.get_untracked().with_moved(&board, &self.view(), from, to));
        } else {
            self.clear(from);
        }
    }

    fn can_take_back(&self) -> bool {
        !self.plan.read().is_empty()
    }

    fn take_back(&self) {
        self.plan.update(Plan::lift_latest);
    }

    fn home(&self) -> Option<Cell> {
        self.view().targets.first().copied()
    }
}
