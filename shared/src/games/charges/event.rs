//! What happens during a turn.

use serde::{Deserialize, Serialize};

use super::view::Timer;
use crate::core::cell::Cell;

/// A turn's events come in the order of these variants, with two exceptions. `Moved` and `Blocked`
/// are mixed, by guard, and come again for the second step of fast guards. Doors also move between
/// those and the explosions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Placed {
        x: i32,
        y: i32,
        timer: Timer,
    },
    /// Only on levels with timers.
    Ticked {
        x: i32,
        y: i32,
        noise: u8,
    },
    /// A guard chose where to go.
    Drawn {
        guard: u32,
        goal: Cell,
        /// `None` when the guard follows its memory.
        noise: Option<u8>,
        /// From the next step to the goal. Empty if the guard is there. In a turn whose paths have
        /// more than 8,192 steps together, each is cut to its first 32.
        path: Vec<Cell>,
    },
    Moved {
        guard: u32,
        from: Cell,
        x: i32,
        y: i32,
    },
    /// Another guard kept this one from the tile.
    Blocked {
        guard: u32,
        x: i32,
        y: i32,
    },
    Exploded {
        x: i32,
        y: i32,
        tiles: Vec<Cell>,
    },
    TargetDestroyed {
        x: i32,
        y: i32,
    },
    GuardKilled {
        guard: u32,
        x: i32,
        y: i32,
    },
    CratePushed {
        from: Cell,
        x: i32,
        y: i32,
    },
    /// A blast covered a ticking bomb, which is now red.
    Chained {
        x: i32,
        y: i32,
    },
    DoorOpened {
        x: i32,
        y: i32,
    },
    DoorClosed {
        x: i32,
        y: i32,
    },
    Won,
    /// The place is that of the first guard killed, or of the first target left standing.
    Lost {
        cause: Cause,
        x: i32,
        y: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    GuardKilled,
    BudgetSpent,
}
