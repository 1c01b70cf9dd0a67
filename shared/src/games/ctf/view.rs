//! What one team knows of a position.

use serde::{Deserialize, Serialize};

use super::action::Step;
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
    /// The viewer's own team, whenever that may move.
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
    /// The team whose plan for this simultaneous turn is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planned: Option<Team>,
    /// That plan, if it is the viewer's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plan: Vec<Step>,
    /// Whether the viewer has no seat. Then `team` says only which way the board faces.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub onlooker: bool,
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
        let is_told = |owner| viewer.sees_all || owner == team;
        let waiting = |unit: &Unit| match unit.place {
            Place::Out { due } if is_told(unit.id.team()) => {
                Some(WaitingUnit { id: unit.id, moves: due.saturating_sub(state.moves) })
            }
            _ => None,
        };
        let plan = state.sealed.as_ref().filter(|plan| is_told(plan.team));
        let units = seen_units(state, &|_, cell| sees(cell));
        Self {
            team,
            to_move: if state.may_move(level, team) { team } else { team.other() },
            moves: state.moves,
            score: state.score,
            fog: !viewer.sees_all,
            flags: seen_flags(state, &units, &sees),
            units,
            waiting: state.units.iter().filter_map(waiting).collect(),
            planned: state.sealed.as_ref().map(|plan| plan.team),
            plan: plan.map(|plan| plan.steps.clone()).unwrap_or_default(),
            onlooker: false,
        }
    }

    /// Only what each team knows, and knows that the other does: the units that see an enemy.
    pub fn of_onlooker(level: &Level, state: &State) -> Self {
        let units = seen_units(state, &|team, cell| state.in_sight(level, team.other(), cell));
        Self {
            team: Team::Blue,
            to_move: state.to_move(),
            moves: state.moves,
            score: state.score,
            fog: true,
            flags: seen_flags(state, &units, &|cell| is_seen_by_both(level, &units, cell)),
            units,
            waiting: Vec::new(),
            planned: state.sealed.as_ref().map(|plan| plan.team),
            plan: Vec::new(),
            onlooker: true,
        }
    }

    /// Whether the game, if it goes on, waits for the viewer.
    pub fn may_move(&self) -> bool {
        self.to_move == self.team && !self.onlooker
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
        if self.onlooker {
            is_seen_by_both(level, &self.units, cell)
        } else {
            !self.fog || self.friends().any(|unit| level.sees(unit.cell(), cell))
        }
    }

    /// The steps of a shortest way to a cell, clear of the enemies in sight if there is such a way.
    pub fn route(&self, level: &Level, unit: &SeenUnit, goal: Cell) -> Option<Vec<Cell>> {
        let is_safe = |cell| cell == goal || !self.is_exposed(level, unit.id, cell);
        let safe = level.way(unit.team, unit.cell(), &|cell| cell == goal, &is_safe);
        safe.or_else(|| level.way_to(unit.team, unit.cell(), goal))
    }

    /// The steps of a shortest way for a unit: home with the flag, or else to it.
    pub fn errand(&self, level: &Level, unit: &SeenUnit) -> Option<Vec<Cell>> {
        let goal = match self.flags[unit.team.other()] {
            _ if self.carries(unit.id) => return level.way_home(unit.team, unit.cell()),
            SeenFlag::Dropped { x, y, .. } => Cell::new(x, y),
            _ => level.flag_home(unit.team.other()),
        };
        level.way_to(unit.team, unit.cell(), goal)
    }
}

fn seen_units(state: &State, is_seen: &dyn Fn(Team, Cell) -> bool) -> Vec<SeenUnit> {
    let seen = |unit: &Unit| {
        let cell = unit.cell().filter(|&cell| is_seen(unit.id.team(), cell))?;
        Some(SeenUnit::at(unit, cell))
    };
    state.units.iter().filter_map(seen).collect()
}

fn seen_flags(state: &State, units: &[SeenUnit], sees: &dyn Fn(Cell) -> bool) -> PerTeam<SeenFlag> {
    PerTeam::from_fn(|flag| match state.flags[flag] {
        Flag::Home => SeenFlag::Home,
        Flag::Carried(unit) if units.iter().any(|seen| seen.id == unit) => {
            SeenFlag::Carried { unit }
        }
        Flag::Dropped { cell, due } if sees(cell) => {
            let moves = due.map(|due| due.saturating_sub(state.moves));
            SeenFlag::Dropped { x: cell.x, y: cell.y, moves }
        }
        Flag::Carried(_) | Flag::Dropped { .. } => SeenFlag::Away,
    })
}

fn is_seen_by_both(level: &Level, units: &[SeenUnit], cell: Cell) -> bool {
    let sees = |team| units.iter().any(|unit| unit.team == team && level.sees(unit.cell(), cell));
    Team::BOTH.into_iter().all(sees)
}
