//! What happens during a turn.

use serde::{Deserialize, Serialize};

use super::state::{Cause, Side};

/// Endings are told from the scout's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Stepped {
        x: i32,
        y: i32,
    },
    Dragged {
        x: i32,
        y: i32,
    },
    MineSensed {
        x: i32,
        y: i32,
    },
    /// Told only to the miner.
    MineLaid {
        x: i32,
        y: i32,
    },
    /// The time for a mine came. Whether there was room for it would give other mines away.
    MarksFaded,
    /// The same on a board with clues, where nothing fades.
    MinerDug,
    TimedOut,
    /// The side had no legal move.
    Passed {
        side: Side,
    },
    Won {
        x: i32,
        y: i32,
    },
    Lost {
        x: i32,
        y: i32,
        cause: Cause,
    },
    Drawn {
        x: i32,
        y: i32,
        cause: Cause,
    },
}
