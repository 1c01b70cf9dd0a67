//! What one team knows of a position.

use serde::{Deserialize, Serialize};

use super::level::Level;
use super::state::{Flag, Place, STRIDES, State, Unit};
use super::team::{PerTeam, Team, UnitId};
use crate::core::cell::Cell;
use crate::core::game::Viewer;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Whose view this is.
    pub team: Team,
    pub to_move: Team,
    /// Both teams' together.
    pub moves: u32,
    pub score: PerTeam<u32>,
    /// False once the game is over.
    pub fog: bool,
    /// The team's own units and the enemies in sight, in the order of their ids.
    pub units: Vec<SeenUnit>,
    /// The team's own units that are sitting out.
    pub waiting: Vec<WaitingUnit>,
    pub flags: PerTeam<SeenFlag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenUnit {
    pub id: UnitId,
    pub team: Team,
    pub x: i32,
    pub y: i32,
    /// Moves in a row inside its own zone. At 3 the next is spent standing still.
    pub strides: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaitingUnit {
    pub id: UnitId,
    /// The moves of either team until it respawns.
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum SeenFlag {
    Home,
    Carried {
        unit: UnitId,
    },
    /// `moves` counts those of either team until it goes home by itself.
    Dropped {
        x: i32,
        y: i32,
        moves: Option<u32>,
    },
    /// Not at home and not in sight.
    Away,
}

impl SeenUnit {
    pub(super) fn at(unit: &Unit, Cell { x, y }: Cell) -> Self {
        Self { id: unit.id, team: unit.id.team(), x, y, strides: unit.strides }
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn is_winded(&self) -> bool {
        self.strides == STRIDES
    }
}

impl View {
    pub fn of(level: &Level, state: &State, viewer: Viewer) -> Self {
        let team = Team::at(viewer.seat);
        let sees = |cell| viewer.sees_all || state.in_sight(level, team, cell);
        let seen = |unit: &Unit| Some(SeenUnit::at(unit, unit.cell().filter(|&cell| sees(cell))?));
        let waiting = |unit: &Unit| match unit.place {
            Place::Out { due } if viewer.sees_all || unit.id.team() == team => {
                Some(WaitingUnit { id: unit.id, moves: due.saturating_sub(state.moves) })
            }
            _ => None,
        };
        let units: Vec<_> = state.units.iter().filter_map(seen).collect();
        let flags = PerTeam::from_fn(|flag| match state.flags[flag] {
            Flag::Home => SeenFlag::Home,
            Flag::Carried(unit) if units.iter().any(|seen| seen.id == unit) => {
                SeenFlag::Carried { unit }
            }
            Flag::Dropped { cell, due } if sees(cell) => {
                let moves = due.map(|due| due.saturating_sub(state.moves));
                SeenFlag::Dropped { x: cell.x, y: cell.y, moves }
            }
            Flag::Carried(_) | Flag::Dropped { .. } => SeenFlag::Away,
        });
        Self {
            team,
            to_move: state.to_move(),
            moves: state.moves,
            score: state.score,
            fog: !viewer.sees_all,
            units,
            waiting: state.units.iter().filter_map(waiting).collect(),
            flags,
        }
    }

    pub fn unit(&self, id: UnitId) -> Option<&SeenUnit> {
        self.units.iter().find(|unit| unit.id == id)
    }

    pub fn friends(&self) -> impl Iterator<Item = &SeenUnit> {
        self.units.iter().filter(|unit| unit.team == self.team)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &SeenUnit> {
        self.units.iter().filter(|unit| unit.team != self.team)
    }

    pub fn carries(&self, unit: UnitId) -> bool {
        self.flags[unit.team().other()] == SeenFlag::Carried { unit }
    }

    /// Whether an enemy in sight would tag `unit` on a cell, or could with its next move.
    pub fn is_exposed(&self, level: &Level, unit: UnitId, cell: Cell) -> bool {
        self.enemies().any(|enemy| level.threatens(enemy, unit, cell))
    }

    pub fn in_sight(&self, level: &Level, cell: Cell) -> bool {
        !self.fog || self.friends().any(|unit| unit.cell().chebyshev(cell) <= level.sight)
    }
}
