//! What happens during a turn.

use serde::{Deserialize, Serialize};

use super::team::{Team, UnitId};

/// The other team learns of `Moved`, `Rested` and `Respawned` only if it sees their cell. The rest
/// go to both teams, so they name no unit or place that could be in the fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Moved {
        unit: UnitId,
        x: i32,
        y: i32,
    },
    /// A winded defender spent its move standing still.
    Rested {
        unit: UnitId,
        x: i32,
        y: i32,
    },
    /// Only the team that passed is told, since the other cannot tell it from a move in the fog.
    Passed {
        team: Team,
    },
    /// The first plan of a simultaneous turn is in. What it holds stays secret.
    Planned {
        team: Team,
    },
    /// Both plans are in. The moves that follow this are made at the same time.
    Revealed,
    Tagged {
        unit: UnitId,
        by: UnitId,
        x: i32,
        y: i32,
    },
    /// The flag that belongs to `flag` was lifted from its home.
    FlagTaken {
        flag: Team,
        x: i32,
        y: i32,
    },
    FlagDropped {
        flag: Team,
        x: i32,
        y: i32,
    },
    /// A dropped flag went back to its home.
    FlagReturned {
        flag: Team,
        x: i32,
        y: i32,
    },
    Scored {
        team: Team,
    },
    Respawned {
        unit: UnitId,
        x: i32,
        y: i32,
    },
    Lost {
        team: Team,
        cause: Cause,
    },
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// One team reached the winning score, and leads.
    Outscored,
    /// The moves ran out, so the higher score wins.
    MoveLimit,
}
