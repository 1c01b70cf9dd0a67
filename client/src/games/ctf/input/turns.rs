//! Where the teams take turns, a kid steps as soon as it is told to, and runs on by itself.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Action, Ctf, PerTeam, SeenUnit};

use super::order::Order;
use super::selection::Selection;
use super::unasked::on_each_turn;
use crate::games::ctf::speech;
use crate::kit::LiveGame;

/// Each team has an order of its own, for hot-seat.
#[derive(Clone, Copy)]
pub struct Runner {
    game: LiveGame<Ctf>,
    selection: Selection,
    orders: RwSignal<PerTeam<Option<Order>>>,
}

impl Runner {
    pub(super) fn new(game: LiveGame<Ctf>, selection: Selection) -> Self {
        let runner = Self { game, selection, orders: game.staged() };
        on_each_turn(game, Arc::new(move || runner.carry_on()));
        runner
    }

    fn order(self) -> Option<Order> {
        self.orders.read()[self.selection.view().team].clone()
    }

    fn set_order(self, order: Option<Order>) {
        let team = self.selection.view().team;
        if self.orders.read()[team] != order {
            self.orders.write()[team] = order;
        }
    }

    /// The kid that is running, and where to.
    pub fn run(self) -> Option<(SeenUnit, Cell)> {
        let order = self.order()?;
        Some((*self.selection.view().unit(order.unit)?, order.goal))
    }

    pub(super) fn stop(self) {
        self.set_order(None);
    }

    /// What the main button does: stops a run, or rests a winded kid, or starts a run.
    pub fn run_or_stop(self) {
        let level = self.game.board();
        let Some(kid) = self.selection.kid() else { return };
        if self.run().is_some() {
            self.stop();
        } else if kid.is_winded() {
            level.steps(kid.team, kid.cell()).take(1).for_each(|any| self.step(&kid, any, any));
        } else if let Some(goal) = self.selection.errand() {
            self.send(goal);
        }
    }

    /// Steps to a cell beside the chosen kid, or sets out for one farther off.
    pub(super) fn send(self, goal: Cell) {
        let level = self.game.board();
        let Some(kid) = self.selection.kid().filter(|_| self.game.can_act_now()) else { return };
        match self.selection.view().route(&level, &kid, goal).as_deref() {
            Some([step, ..]) => self.step(&kid, *step, goal),
            Some([]) => {}
            None => self.game.refuse(speech::no_way(&level, kid.team, goal)),
        }
    }

    fn step(self, kid: &SeenUnit, step: Cell, goal: Cell) {
        if !self.game.can_act_now() {
            return;
        }
        self.selection.set(kid.id);
        // A winded kid that was sent just one cell rests, and then waits to be told again.
        let goes_on = step != goal || kid.is_winded() && self.order().is_some();
        let order = goes_on.then(|| Order::stepping(&self.selection.view(), kid, step, goal));
        let was_taken = self.game.act(Action::step(kid.id, step));
        self.set_order(order.filter(|_| was_taken));
    }

    /// Plays an order's next step, or a forced pass.
    fn carry_on(self) {
        let level = self.game.board();
        let view = self.selection.view();
        if !self.game.can_act_now() {
            return;
        }
        if view.friends().all(|kid| level.steps(kid.team, kid.cell()).next().is_none()) {
            self.game.act(Action::Pass {});
        } else if let Some(order) = self.order() {
            match order.next_step(&level, &view).zip(view.unit(order.unit)) {
                Some((step, kid)) => self.step(kid, step, order.goal),
                None => self.stop(),
            }
        }
    }
}
