//! Where turns are simultaneous, the kids are told one by one, and the plan is sent whole.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::plan::{Leg, Plan};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::ctf::{Ctf, PerTeam, SeenUnit, Step, UnitId};

use super::selection::Selection;
use super::unasked::on_each_turn;
use crate::games::ctf::speech;
use crate::kit::{LiveGame, sound};

/// Each team has a plan of its own, for hot-seat.
#[derive(Clone, Copy)]
pub struct Planner {
    game: LiveGame<Ctf>,
    selection: Selection,
    /// As last changed or sent, which may be in an earlier round.
    plans: RwSignal<PerTeam<Plan>>,
}

impl Planner {
    pub(super) fn new(game: LiveGame<Ctf>, selection: Selection) -> Self {
        let planner = Self { game, selection, plans: game.staged() };
        on_each_turn(game, Arc::new(move || planner.sit_out()));
        let round = Memo::new(move |_| {
            let frame = game.frame();
            (frame.view.team, frame.view.moves, frame.status)
        });
        Effect::new(move || match round.get() {
            (.., Status::Playing) => untrack(|| planner.begin_round()),
            _ => planner.plans.set(PerTeam::default()),
        });
        planner
    }

    /// The plan for the round on show.
    pub fn plan(self) -> Plan {
        let view = self.selection.view();
        self.plans.read()[view.team].in_round(&self.game.board(), &view)
    }

    /// Where each kid will end the round. Once a plan is in, only the server's word counts.
    pub fn steps(self) -> Vec<Step> {
        let view = self.selection.view();
        if view.planned == Some(view.team) || !view.fog {
            return view.plan.clone();
        }
        self.plan().legs().iter().map(|leg| Step::new(leg.unit, leg.step)).collect()
    }

    /// The kid that was sent just one step, to this cell.
    pub(super) fn stopping_on(self, cell: Cell) -> Option<UnitId> {
        let plan = self.plan();
        plan.legs().iter().find(|leg| [leg.step, leg.goal] == [cell; 2]).map(|leg| leg.unit)
    }

    fn change(self, change: &dyn Fn(&mut Plan)) {
        let mut plan = self.plan();
        change(&mut plan);
        let team = self.selection.view().team;
        self.plans.write()[team] = plan;
    }

    /// Sets the chosen kid's goal, and chooses the next kid that has none.
    pub(super) fn send(self, goal: Cell) {
        let level = self.game.board();
        let Some(kid) = self.selection.kid().filter(|_| self.game.can_act_now()) else { return };
        let Some(leg) = Leg::toward(&level, &self.selection.view(), &kid, goal) else {
            return self.game.refuse(speech::no_way(&level, kid.team, goal));
        };
        self.change(&|plan| plan.set(leg));
        let plan = self.plan();
        let next = self.selection.next(&|kid| plan.is_idle(kid));
        self.turn_to(&next.unwrap_or(kid));
        sound::play(sound::CLICK);
        self.game.announce(speech::planned(&kid, &leg, next.map(|next| next.id)));
    }

    pub(super) fn stand_still(self) {
        if let Some(kid) = self.selection.kid() {
            self.send(kid.cell());
        }
    }

    /// Takes back a kid's part of the plan, and chooses the kid.
    pub(super) fn forget(self, unit: UnitId) {
        if self.game.can_act_now() {
            self.change(&|plan| plan.remove(unit));
        }
        self.selection.choose(unit);
    }

    pub(super) fn take_back(self) {
        if let Some(latest) = self.plan().legs().last() {
            self.forget(latest.unit);
        }
    }

    /// Takes back the part of the plan that starts, steps or ends on a cell.
    pub(super) fn clear(self, cell: Cell) {
        let view = self.selection.view();
        let starts_here = |unit| view.unit(unit).is_some_and(|kid| kid.cell() == cell);
        let is_here = |leg: &&Leg| leg.step == cell || leg.goal == cell || starts_here(leg.unit);
        if let Some(leg) = self.plan().legs().iter().find(is_here) {
            self.forget(leg.unit);
        }
    }

    pub fn submit(self) {
        if self.game.can_act_now() {
            // Stored as this round's, for the next to go on from.
            self.change(&|_| {});
            self.game.act(self.plan().action());
        }
    }

    /// A team with nobody on the board has nothing to plan.
    fn sit_out(self) {
        if self.selection.kid().is_none() {
            self.submit();
        }
    }

    /// Turns to a kid that needs telling: first to those that were told last round, so that a guard
    /// who is left standing does not get in the way.
    fn begin_round(self) {
        let view = self.selection.view();
        let plan = self.plan();
        let last = self.plans.read()[view.team].clone();
        let told = last.legs().iter().filter_map(|leg| view.unit(leg.unit));
        if let Some(kid) = told.chain(view.friends()).find(|kid| plan.is_idle(kid)) {
            self.turn_to(kid);
        }
    }

    fn turn_to(self, kid: &SeenUnit) {
        self.selection.set(kid.id);
        self.game.reveal(self.selection.facing().turn(kid.cell()));
    }
}
