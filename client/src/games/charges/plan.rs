//! What the player has staged for this turn. None of it is played until End Turn.

use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Game, Observation};
use turnstone_shared::games::charges::{
    Action, Board, Bomb, Charges, Event, Order, Refusal, Timer, View,
};

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan(Vec<Staged>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Staged {
    cell: Cell,
    timer: Timer,
    /// False for a new timer on a bomb of an earlier turn.
    is_new: bool,
}

impl Plan {
    /// The plan that would play `action`.
    pub fn of(board: &Board, Action::Turn { place, retime }: &Action) -> Self {
        let stage = |order: &Order, is_new| {
            let timer = order.timer.unwrap_or(board.longest_timer());
            Staged { cell: order.cell(), timer, is_new }
        };
        let placed = place.iter().map(|order| stage(order, true));
        Self(placed.chain(retime.iter().map(|order| stage(order, false))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn new_bombs(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().filter(|staged| staged.is_new).map(|staged| staged.cell)
    }

    pub fn places(&self, cell: Cell) -> bool {
        self.new_bombs().any(|new| new == cell)
    }

    /// Every bomb as it would stand at End Turn.
    pub fn bombs(&self, view: &View) -> Vec<Bomb> {
        let untouched =
            view.bombs.iter().filter(|bomb| self.0.iter().all(|staged| staged.cell != bomb.cell()));
        let staged =
            self.0.iter().map(|&Staged { cell: Cell { x, y }, timer, .. }| Bomb { x, y, timer });
        untouched.copied().chain(staged).collect()
    }

    pub fn timer_at(&self, view: &View, cell: Cell) -> Option<Timer> {
        self.bombs(view).iter().find(|bomb| bomb.cell() == cell).map(|bomb| bomb.timer)
    }

    pub fn action(&self) -> Action {
        let orders = |is_new| {
            let staged = self.0.iter().filter(|staged| staged.is_new == is_new);
            staged.map(|staged| Order::new(staged.cell, Some(staged.timer))).collect()
        };
        Action::Turn { place: orders(true), retime: orders(false) }
    }

    /// What End Turn would do.
    pub fn outcome(
        &self,
        board: &Board,
        view: &View,
    ) -> Result<Option<Observation<Charges>>, Refusal> {
        Charges::predict(board, view, &self.action()).transpose()
    }

    /// The events of [`Plan::outcome`], or none if the plan would be refused.
    pub fn events(&self, board: &Board, view: &View) -> Vec<Event> {
        self.outcome(board, view).ok().flatten().map(|outcome| outcome.events).unwrap_or_default()
    }

    /// This plan with a bomb on `cell`: another if one more is allowed, or else the latest, moved.
    pub fn with_bomb(&self, board: &Board, view: &View, cell: Cell) -> Result<Self, Refusal> {
        let mut added = self.clone();
        added.0.push(Staged { cell, timer: board.longest_timer(), is_new: true });
        match (added.checked(board, view), self.new_bombs().last()) {
            (Err(_), Some(latest)) => self.with_moved(board, view, latest, cell),
            (added, _) => added,
        }
    }

    pub fn with_moved(
        &self,
        board: &Board,
        view: &View,
        from: Cell,
        to: Cell,
    ) -> Result<Self, Refusal> {
        let mut moved = self.clone();
        moved
            .0
            .iter_mut()
            .filter(|staged| staged.is_new && staged.cell == from)
            .for_each(|staged| staged.cell = to);
        moved.checked(board, view)
    }

    pub fn set_timer(&mut self, view: &View, cell: Cell, timer: Timer) {
        let is_new = self.places(cell);
        self.lift(cell);
        if is_new || view.bomb_at(cell).is_some_and(|bomb| bomb.timer != timer) {
            self.0.push(Staged { cell, timer, is_new });
        }
    }

    pub fn lift(&mut self, cell: Cell) {
        self.0.retain(|staged| staged.cell != cell);
    }

    pub fn lift_latest(&mut self) {
        self.0.pop();
    }

    fn checked(self, board: &Board, view: &View) -> Result<Self, Refusal> {
        self.outcome(board, view)?;
        Ok(self)
    }
}
