//! What a player orders in a turn, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::view::{Bomb, Timer, View};
use crate::core::cell::Cell;
use crate::core::legal::{PartList, Parts};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// One whole turn. With both lists empty, the player waits.
    Turn {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        place: Vec<Order>,
        /// New timers for bombs of earlier turns.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        retime: Vec<Order>,
    },
}

impl Action {
    pub const WAIT: Self = Self::Turn { place: Vec::new(), retime: Vec::new() };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub x: i32,
    pub y: i32,
    /// A new bomb without one is green, or red on a level without timers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timer: Option<Timer>,
}

impl Order {
    pub const fn new(Cell { x, y }: Cell, timer: Option<Timer>) -> Self {
        Self { x, y, timer }
    }

    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

/// A group of orders for each free tile, and one for each bomb that could take another timer.
pub(super) fn parts(board: &Board, view: &View) -> Parts {
    let timers: &[_] = if board.timers_allowed { &Timer::ALL } else { &[Timer::Red] };
    let orders = |cell| timers.iter().map(move |&timer| Order::new(cell, Some(timer)));
    let free = board.bounds.cells().filter(|&cell| board.is_free(view, cell));
    let retimings = |bomb: Bomb| orders(bomb.cell()).filter(move |it| it.timer != Some(bomb.timer));
    let room = board.room_for_bombs(view.bombs.len(), board.bombs_left(view));
    let place = PartList::new("place", room, free.map(orders));
    let retime = PartList::new("retime", usize::MAX, view.bombs.iter().copied().map(retimings));
    Parts { r#type: "turn", lists: vec![place, retime] }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("A bomb must be placed on floor.")]
    NotFloor,
    #[error("A guard, a target, a crate or a bomb is already on that tile.")]
    Occupied,
    #[error("That is more bombs than this level allows in one turn.")]
    TooManyThisTurn,
    #[error("That is more bombs than this level allows on the board at once.")]
    TooManyActive,
    #[error("That is more bombs than are left in this level's budget.")]
    OverBudget,
    #[error("This level has no timers.")]
    TimersDisabled,
    #[error("There is no bomb from an earlier turn on that tile.")]
    NoSuchBomb,
    #[error("Retiming a bomb needs a `timer`.")]
    TimerMissing,
    #[error("A bomb can be retimed only once in a turn.")]
    RetimedTwice,
}
