//! What a turn can bring about.

use serde::{Deserialize, Serialize};

use super::{Direction, EdgeId};

/// An `enemy` is a place in the level's list of enemies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    /// The player crossed one edge, to this node. A slide has one for each edge.
    Moved {
        x: i32,
        y: i32,
        direction: Direction,
        slippery: bool,
    },
    Redirected {
        x: i32,
        y: i32,
        direction: Direction,
    },
    Collapsed {
        x: i32,
        y: i32,
    },
    /// The place is the edge's `from` end.
    EdgeBroke {
        x: i32,
        y: i32,
        edge: EdgeId,
    },
    /// The move ended on a lever, and every gate swapped.
    LeverPulled {
        x: i32,
        y: i32,
    },
    PatrolMoved {
        x: i32,
        y: i32,
        enemy: usize,
        facing: Direction,
    },
    /// A patrol found its way barred, and will try the other way next turn.
    PatrolHalted {
        x: i32,
        y: i32,
        enemy: usize,
    },
    SentryTurned {
        x: i32,
        y: i32,
        enemy: usize,
        facing: Direction,
    },
    /// A hound took one of its steps, to this node.
    HoundMoved {
        x: i32,
        y: i32,
        enemy: usize,
        direction: Direction,
    },
    Won {
        x: i32,
        y: i32,
    },
    Lost {
        x: i32,
        y: i32,
        cause: Cause,
        enemy: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "camelCase")]
pub enum Outcome {
    Won,
    Lost {
        cause: Cause,
        /// Who caught or saw the player.
        enemy: Option<usize>,
    },
}

/// Digests hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// The player and an enemy met on a node.
    Caught = 2,
    Seen = 3,
    Trap = 4,
    /// A redirector pointed along an edge that is no longer usable.
    Fell = 5,
    /// One move met a redirector twice.
    EndlessLoop = 6,
    /// No usable edge was left.
    Stranded = 7,
}

impl Outcome {
    pub(super) const fn lost(cause: Cause) -> Self {
        Self::Lost { cause, enemy: None }
    }
}
