//! Everything about a game in progress, secrets included.

use super::action::Step;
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
    /// The first plan of a simultaneous turn, until the second comes.
    pub sealed: Option<SealedPlan>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SealedPlan {
    pub team: Team,
    /// In the order of the units' ids.
    pub steps: Vec<Step>,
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
        let flags = PerTeam::from_fn(|_| Flag::Home);
        Self { units, flags, score: PerTeam::default(), moves: 0, sealed: None }
    }

    /// Blue where both may move, since a simultaneous turn counts its two moves at once.
    pub fn to_move(&self) -> Team {
        match &self.sealed {
            Some(plan) => plan.team.other(),
            None if self.moves.is_multiple_of(2) => Team::Blue,
            None => Team::Red,
        }
    }

    pub fn may_move(&self, level: &Level, team: Team) -> bool {
        team == self.to_move() || level.simultaneous && self.sealed.is_none()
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
        self.fielded(team).any(|(_, eyes)| level.sees(eyes, cell))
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
        if let Some(plan) = &self.sealed {
            encoder.u8(b'P');
            encoder.u8(plan.team.seat().0);
            encoder.count(plan.steps.len());
            for step in &plan.steps {
                encoder.u8(step.unit.0);
                encoder.cell(step.cell());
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
