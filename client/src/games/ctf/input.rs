//! Turns clicks, taps and keys into a chosen kid, its steps and its orders.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Action, Ctf, PerTeam, Refusal, SeenUnit, UnitId, View};

use super::facing::Facing;
use super::order::{self, Order};
use super::speech;
use crate::kit::{Controller, Key, LiveGame, Point, Pointer, Press, sound};
use crate::ui::is_any_dialog_open;

/// The wait before a step that the player did not ask for just now. After a hand-over it is long
/// enough to take in the board and step in.
const PAUSE: Duration = Duration::from_millis(60);
const LONG_PAUSE: Duration = Duration::from_millis(1100);
/// A board with more rows or columns than this opens zoomed in on the chosen kid.
const LARGEST_FITTED: i32 = 19;

const STEP_KEYS: [(&str, (i32, i32)); 8] = [
    ("w", (0, -1)),
    ("a", (-1, 0)),
    ("s", (0, 1)),
    ("d", (1, 0)),
    ("q", (-1, -1)),
    ("e", (1, -1)),
    ("x", (-1, 1)),
    ("c", (1, 1)),
];

/// Cells are those of the rules, except in the [`Controller`], which is given the screen's. Both
/// teams have a choice and an order of their own, for hot-seat.
#[derive(Clone, Copy)]
pub struct Input {
    game: LiveGame<Ctf>,
    chosen: RwSignal<PerTeam<Option<UnitId>>>,
    orders: RwSignal<PerTeam<Option<Order>>>,
}

impl Input {
    pub fn new(game: LiveGame<Ctf>) -> Self {
        let input = Self { game, chosen: RwSignal::default(), orders: game.staged() };
        input.carry_on_each_turn();
        input.keep_the_action_in_view();
        input
    }

    fn view(self) -> Arc<View> {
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

    pub fn order(self) -> Option<Order> {
        self.orders.read()[self.view().team].clone()
    }

    fn set_order(self, order: Option<Order>) {
        let team = self.view().team;
        if self.orders.read()[team] != order {
            self.orders.write()[team] = order;
        }
    }

    pub fn choose(self, id: UnitId) {
        self.set_order(None);
        self.chosen.write()[id.team()] = Some(id);
        if let Some(kid) = self.view().unit(id) {
            sound::play(sound::CLICK);
            self.game.announce(speech::describe(&self.game.board(), &self.view(), kid.cell()));
            self.show_around(kid.cell());
        }
    }

    /// Chooses the kid after the chosen one, of those that pass a test.
    fn choose_next(self, is_wanted: &dyn Fn(&SeenUnit) -> bool) {
        let view = self.view();
        let chosen = self.kid().map(|kid| kid.id);
        let kids = || view.friends().filter(|kid| is_wanted(kid)).map(|kid| kid.id);
        if let Some(next) = kids().find(|&id| Some(id) > chosen).or(kids().next()) {
            self.choose(next);
        }
    }

    /// What the main button does: stops a run, or rests a winded kid, or starts a run.
    pub fn run_or_stop(self) {
        let level = self.game.board();
        let Some(kid) = self.kid() else { return };
        if self.order().is_some() {
            self.set_order(None);
        } else if kid.is_winded() {
            level.steps(kid.team, kid.cell()).take(1).for_each(|any| self.step(&kid, any, any));
        } else {
            self.go(order::errand(&level, &self.view(), &kid));
        }
    }

    /// Steps to a cell beside the chosen kid, or sets out for one farther off.
    fn go(self, goal: Cell) {
        let level = self.game.board();
        let view = self.view();
        let Some(kid) = self.kid().filter(|_| self.game.can_act_now()) else { return };
        match order::route(&level, &view, &kid, goal).as_deref() {
            Some([step, ..]) => self.step(&kid, *step, goal),
            Some([]) => {}
            None if level.contains(goal) => self.game.refuse(speech::ON_THE_BLANKET),
            None => self.game.refuse(Refusal::OffBoard.to_string()),
        }
    }

    fn step(self, kid: &SeenUnit, step: Cell, goal: Cell) {
        if !self.game.can_act_now() {
            return;
        }
        self.chosen.write()[kid.team] = Some(kid.id);
        // A winded kid that was sent just one cell rests, and then waits to be told again.
        let goes_on = step != goal || kid.is_winded() && self.order().is_some();
        let order = goes_on.then(|| Order::stepping(&self.view(), kid, step, goal));
        let was_taken = self.game.act(Action::step(kid.id, step));
        self.set_order(order.filter(|_| was_taken));
    }

    fn step_by_key(self, offset: (i32, i32)) {
        let facing = self.facing();
        let Some(kid) = self.kid() else { return };
        let to = facing.turn(facing.turn(kid.cell()).offset(offset));
        self.set_order(None);
        match self.game.board().refusal(kid.team, kid.cell(), to) {
            None => self.step(&kid, to, to),
            Some(Refusal::KeepOut) => self.game.refuse(speech::ON_THE_BLANKET),
            Some(Refusal::NoDiagonal) => self.game.refuse(speech::NO_DIAGONAL),
            Some(refusal) => self.game.refuse(refusal.to_string()),
        }
    }

    /// Plays the turns that need no decision: an order's next step, or a forced pass.
    fn carry_on_each_turn(self) {
        let timer = StoredValue::new(None::<TimeoutHandle>);
        let stop_timer = move || timer.try_get_value().flatten().map_or((), |timer| timer.clear());
        let last_played = StoredValue::new(None);
        Effect::new(move || {
            stop_timer();
            let view = self.view();
            if is_any_dialog_open() {
                // The player needs as long to take the board in again as after a hand-over.
                last_played.set_value(None);
            } else if self.game.can_act() && self.game.beat().is_none() {
                let is_handed_over = last_played.get_value() != Some(view.team);
                let is_slow = is_handed_over || view.friends().next().is_none();
                last_played.set_value(Some(view.team));
                let pause = if is_slow { LONG_PAUSE } else { PAUSE };
                let carry_on = move || untrack(|| self.carry_on());
                timer.set_value(set_timeout_with_handle(carry_on, pause).ok());
            }
        });
        on_cleanup(stop_timer);
    }

    fn carry_on(self) {
        let view = self.view();
        if !self.game.can_act_now() {
            return;
        }
        if view.friends().next().is_none() {
            self.game.act(Action::Pass {});
        } else if let Some(order) = self.order() {
            match order.next_step(&self.game.board(), &view).zip(view.unit(order.unit)) {
                Some((step, kid)) => self.step(kid, step, order.goal),
                None => self.set_order(None),
            }
        }
    }

    /// Follows the kid that moves, and turns to an enemy that comes into sight.
    fn keep_the_action_in_view(self) {
        let team = Memo::new(move |_| self.view().team);
        Effect::new(move || {
            _ = team.get();
            let level = self.game.board();
            let kid = untrack(|| self.kid().map(|kid| self.facing().turn(kid.cell())));
            if let Some(cell) = kid.filter(|_| level.width.max(level.height) > LARGEST_FITTED) {
                self.game.focus(cell.offset((0, -2)));
            }
        });
        Effect::new(move || {
            let frame = self.game.frame();
            let view = &frame.view;
            let before = &frame.before;
            let spotted = view.enemies().find(|enemy| view.fog && before.unit(enemy.id).is_none());
            let has_moved = |kid: &SeenUnit| before.unit(kid.id) != Some(kid);
            untrack(|| {
                let moved = self.kid().filter(has_moved);
                moved.iter().chain(spotted).for_each(|unit| self.show_around(unit.cell()));
            });
        });
    }

    fn show_around(self, cell: Cell) {
        let area = self.game.camera.area();
        let cell = self.facing().turn(cell);
        for corner in [(2, 2), (-2, -3)] {
            self.game.reveal(area.nearest(cell.offset(corner)));
        }
    }
}

impl Controller for Input {
    fn press(&self, Press { cell, is_preview, .. }: Press) {
        let level = self.game.board();
        let view = self.view();
        let cell = self.facing().turn(cell);
        let Some(kid) = self.kid() else { return };
        self.set_order(None);
        let is_here = |friend: &SeenUnit| friend.cell() == cell;
        match view.friends().filter(|friend| is_here(friend)).count() {
            1 if is_here(&kid) && kid.is_winded() && !is_preview => self.run_or_stop(),
            1.. => self.choose_next(&is_here),
            0 => {
                // The marks around the chosen kid have previewed its safe steps already.
                let is_offered = level.refusal(kid.team, kid.cell(), cell).is_none()
                    && !view.is_exposed(&level, kid.id, cell);
                if is_offered || !is_preview {
                    self.go(cell);
                }
            }
        }
    }

    fn describe(&self, cell: Cell) -> String {
        speech::describe(&self.game.board(), &self.view(), self.facing().turn(cell))
    }

    fn key(&self, key: &Key) -> bool {
        let step = STEP_KEYS.iter().find(|(name, _)| *name == key.name);
        match (key.name.as_str(), step) {
            (_, Some(_)) | ("n", _) if key.is_repeat => {}
            (_, Some(&(_, offset))) => self.step_by_key(offset),
            ("n", _) => self.choose_next(&|_| true),
            (" ", _) => self.run_or_stop(),
            ("escape", _) if self.order().is_some() => self.set_order(None),
            _ => return false,
        }
        true
    }

    fn clear(&self, _: Cell) {
        self.set_order(None);
    }

    fn grab(&self, from: Point, _: Pointer) -> bool {
        let view = self.view();
        let cell = self.facing().turn(from.cell());
        let is_here = |kid: &SeenUnit| kid.cell() == cell;
        let Some(kid) = self.kid().filter(is_here).or(view.friends().copied().find(is_here)) else {
            return false;
        };
        self.set_order(None);
        self.chosen.write()[kid.team] = Some(kid.id);
        true
    }

    fn release(&self, _: Point, to: Point) {
        self.go(self.facing().turn(to.cell()));
    }

    fn home(&self) -> Option<Cell> {
        self.kid().map(|kid| self.facing().turn(kid.cell()))
    }
}
