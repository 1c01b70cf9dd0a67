//! What a player can do, why it may be refused, and what comes of it.

use serde::{Deserialize, Serialize};

use super::elements::Carrier;
use super::layer::Side;
use super::state::{Loss, Prop};
use super::view::Patch;
use crate::core::cell::Cell;

/// `Move` and `Walk` are quick. The rest are done where the robot stands, and cost a pulse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    Move {
        direction: Side,
    },
    /// As many moves as the shortest way to a cell takes, which may be none.
    Walk {
        x: i32,
        y: i32,
    },
    /// Uses a prop other than a reactor.
    Interact {},
    Repair {
        carrier: Carrier,
    },
    Neutralize {
        carrier: Carrier,
    },
    Shield {},
    Activate {},
}

impl Action {
    pub fn walk(Cell { x, y }: Cell) -> Self {
        Self::Walk { x, y }
    }

    pub fn is_quick(self) -> bool {
        matches!(self, Self::Move { .. } | Self::Walk { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("The robot cannot get there.")]
    NoWay,
    #[error("There is nothing to use here.")]
    NothingToUse,
    #[error("The robot is linked to the terminals already.")]
    AlreadyLinked,
    #[error("This supply is empty.")]
    SupplyDepleted,
    #[error("The robot cannot carry another of these.")]
    InventoryFull,
    #[error("No such leak can be reached from here.")]
    NoLeak,
    #[error("The robot carries no such remedy.")]
    NoRemedy,
    #[error("There is none of that to neutralize here.")]
    NothingToNeutralize,
    #[error("There is no reactor control here.")]
    NoReactor,
    #[error("The reactor is not ready.")]
    NotReady,
}

/// Every event is seen on the surface, so none is kept from the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    /// The robot went along `path`, which ends at `x`, `y`.
    Walked {
        x: i32,
        y: i32,
        path: Vec<Cell>,
    },
    /// A prop was used, and is now as given.
    Used {
        x: i32,
        y: i32,
        prop: Prop,
    },
    Repaired {
        x: i32,
        y: i32,
        carrier: Carrier,
    },
    Neutralized {
        x: i32,
        y: i32,
        carrier: Carrier,
    },
    Shielded {
        x: i32,
        y: i32,
    },
    /// A worn pipe gave way, and now spills on this floor cell.
    Burst {
        x: i32,
        y: i32,
        carrier: Carrier,
    },
    /// The floor after a step of the pulse that changed how it looks.
    Stepped {
        surface: Vec<Patch>,
    },
    /// A reactor became ready.
    Ready {
        x: i32,
        y: i32,
    },
    Activated {
        x: i32,
        y: i32,
    },
    Lost(Loss),
}
