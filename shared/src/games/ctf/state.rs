//! Everything about a game in progress, secrets included.

use super::level::Level;
use super::team::{PerTeam, Team, UnitId};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;

/// The moves that a defender makes before it must spend one standing still.
pub const STRIDES: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// In the order of their ids.
    pub units: Vec<Unit>,
    pub flags: PerTeam<Flag>,
    pub score: PerTeam<u32>,
    /// Both teams' together.
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    pub place: Place,
    /// The moves made in its own zone since it last stood still, left the zone or respawned.
    pub strides: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    At(Cell),
    /// Tagged, until the game is `due` moves old.
    Out {
        due: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Home,
    Carried(UnitId),
    /// Lying in the neutral zone, until it is touched or the game is `due` moves old.
    Dropped {
        cell: Cell,
        due: Option<u32>,
    },
}

impl Unit {
    pub fn cell(&self) -> Option<Cell> {
        match self.place {
            Place::At(cell) => Some(cell),
            Place::Out { .. } => None,
        }
    }

    /// Whether its next move is spent standing still.
    pub fn is_winded(&self) -> bool {
        self.strides == STRIDES
    }
}

impl State {
    pub fn start(level: &Level) -> Self {
        let unit = |(id, cell)| Unit { id, place: Place::At(cell), strides: 0 };
        let mut units: Vec<_> = level.starts().map(unit).collect();
        units.sort_by_key(|unit| unit.id);
        Self { units, flags: PerTeam::from_fn(|_| Flag::Home), score: PerTeam::default(), moves: 0 }
    }

    pub fn to_move(&self) -> Team {
        if self.moves.is_multiple_of(2) { Team::Blue } else { Team::Red }
    }

    /// A team's units that are on the board, each with its cell.
    pub fn fielded(&self, team: Team) -> impl Iterator<Item = (&Unit, Cell)> {
        let units = self.units.iter().filter(move |unit| unit.id.team() == team);
        units.filter_map(|unit| Some((unit, unit.cell()?)))
    }

    pub fn carries(&self, unit: UnitId) -> bool {
        self.flags[unit.team().other()] == Flag::Carried(unit)
    }

    pub fn in_sight(&self, level: &Level, team: Team, cell: Cell) -> bool {
        self.fielded(team).any(|(_, eyes)| eyes.chebyshev(cell) <= level.sight)
    }

    pub fn encode(&self, encoder: &mut Encoder) {
        encoder.u32(self.moves);
        for team in Team::BOTH {
            encoder.u32(self.score[team]);
            self.flags[team].encode(encoder);
        }
        for unit in &self.units {
            encoder.u8(unit.id.0);
            encoder.u8(unit.strides);
            encoder.flag(unit.cell().is_some());
            match unit.place {
                Place::At(cell) => encoder.cell(cell),
                Place::Out { due } => encoder.u32(due),
            }
        }
    }
}

impl Flag {
    fn encode(self, encoder: &mut Encoder) {
        match self {
            Self::Home => encoder.u8(0),
            Self::Carried(unit) => {
                encoder.u8(1);
                encoder.u8(unit.0);
            }
            Self::Dropped { cell, due: None } => {
                encoder.u8(2);
                encoder.cell(cell);
            }
            Self::Dropped { cell, due: Some(due) } => {
                encoder.u8(3);
                encoder.cell(cell);
                encoder.u32(due);
            }
        }
    }
}
