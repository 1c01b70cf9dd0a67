//! A playable level, and its geometry. Nothing in it is secret, so it is also the board.

use std::collections::VecDeque;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::draft::Side;
use super::team::{PerTeam, Team, UnitId};
use super::terrain::Terrain;
use super::view::SeenUnit;
use crate::core::cell::Cell;

/// The four straight steps, then the four diagonal ones.
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// [`Draft`](super::Draft) says what each setting means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub width: i32,
    pub height: i32,
    pub sides: PerTeam<Side>,
    pub sight: u32,
    pub keep_out: Option<u32>,
    pub points_to_win: u32,
    pub move_limit: u32,
    pub respawn_delay: u32,
    pub flag_return: Option<u32>,
    pub turn_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub simultaneous: bool,
    #[serde(default, rename = "tiles", skip_serializing_if = "Terrain::is_empty")]
    pub terrain: Terrain,
}

impl Level {
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The place of a cell among the [`Level::cells`].
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    /// The cell that lies where this one would if the board were turned by 180°.
    pub fn opposite(&self, cell: Cell) -> Cell {
        Cell::new(self.width - 1 - cell.x, self.height - 1 - cell.y)
    }

    /// The rows of a team's own zone.
    pub fn zone(&self, team: Team) -> Range<i32> {
        match team {
            Team::Blue => 0..self.sides.blue.depth,
            Team::Red => self.height - self.sides.red.depth..self.height,
        }
    }

    pub fn in_zone(&self, team: Team, cell: Cell) -> bool {
        self.zone(team).contains(&cell.y)
    }

    /// Whose zone a cell is in, or `None` if it is neutral.
    pub fn owner(&self, cell: Cell) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.in_zone(team, cell))
    }

    /// The row of a team's zone that is nearest to the other team.
    pub fn border(&self, team: Team) -> i32 {
        match team {
            Team::Blue => self.zone(team).end - 1,
            Team::Red => self.zone(team).start,
        }
    }

    pub fn flag_home(&self, team: Team) -> Cell {
        self.sides[team].flag
    }

    /// Every unit with its start, Blue's first.
    pub fn starts(&self) -> impl Iterator<Item = (UnitId, Cell)> {
        let of = |team| UnitId::dealt_to(team).zip(self.sides[team].starts.iter().copied());
        Team::BOTH.into_iter().flat_map(of)
    }

    pub fn start_of(&self, unit: UnitId) -> Cell {
        self.sides[unit.team()].starts[unit.rank()]
    }

    /// Whether a cell is too near a team's own flag for that team to enter.
    pub fn keeps_out(&self, team: Team, cell: Cell) -> bool {
        self.keep_out.is_some_and(|reach| cell.chebyshev(self.flag_home(team)) <= reach)
    }

    /// Whether a unit of `team` may be on a cell.
    pub fn admits(&self, team: Team, cell: Cell) -> bool {
        self.contains(cell)
            && !self.keeps_out(team, cell)
            && !self.terrain.at(cell).blocks_movement()
    }

    /// Whether a unit on one cell sees the other, and so would be seen from there.
    pub fn sees(&self, eyes: Cell, cell: Cell) -> bool {
        eyes.chebyshev(cell) <= self.sight && !self.terrain.hides(eyes, cell)
    }

    /// The cells where a team's units may respawn, in reading order.
    pub fn base(&self, team: Team) -> impl Iterator<Item = Cell> {
        let cells = self.zone(team).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        cells.filter(move |&cell| self.admits(team, cell))
    }

    /// Where a unit of `team` may step from a cell. Other units never stand in the way.
    pub fn steps(&self, team: Team, from: Cell) -> impl Iterator<Item = Cell> {
        let ways = if self.in_zone(team, from) { 8 } else { 4 };
        let cells = STEPS[..ways].iter().map(move |&step| from.offset(step));
        cells.filter(move |&cell| {
            self.contains(cell)
                && !self.keeps_out(team, cell)
                && !self.terrain.blocks_step(from, cell)
        })
    }

    /// The steps of a shortest way to a goal, over cells that are `is_open`.
    pub fn way(
        &self,
        team: Team,
        from: Cell,
        is_goal: &dyn Fn(Cell) -> bool,
        is_open: &dyn Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let mut came_from = vec![None; (self.width * self.height) as usize];
        let mut frontier = VecDeque::from([from]);
        while let Some(mut cell) = frontier.pop_front() {
            if is_goal(cell) {
                let mut steps = Vec::new();
                while cell != from {
                    steps.insert(0, cell);
                    cell = came_from[self.index(cell)]?;
                }
                return Some(steps);
            }
            for next in self.steps(team, cell) {
                if came_from[self.index(next)].is_none() && is_open(next) {
                    came_from[self.index(next)] = Some(cell);
                    frontier.push_back(next);
                }
            }
        }
        None
    }

    /// The steps of a shortest way to a cell, whoever stands on it.
    pub fn way_to(&self, team: Team, from: Cell, goal: Cell) -> Option<Vec<Cell>> {
        self.way(team, from, &|cell| cell == goal, &|_| true)
    }

    /// The steps of a shortest way into a team's own zone.
    pub fn way_home(&self, team: Team, from: Cell) -> Option<Vec<Cell>> {
        self.way(team, from, &|cell| self.in_zone(team, cell), &|_| true)
    }

    /// Why a cell is not among the [`Level::steps`], if it is not.
    pub fn refusal(&self, team: Team, from: Cell, to: Cell) -> Option<Refusal> {
        if !self.contains(to) {
            Some(Refusal::OffBoard)
        } else if from.chebyshev(to) != 1 {
            Some(Refusal::NotAdjacent)
        } else if from.manhattan(to) == 2 && !self.in_zone(team, from) {
            Some(Refusal::NoDiagonal)
        } else if self.terrain.blocks_step(from, to) {
            Some(Refusal::Blocked)
        } else {
            self.keeps_out(team, to).then_some(Refusal::KeepOut)
        }
    }

    /// Whether a rested `unit` on `from` could tag `target` by stepping to its cell.
    pub fn covers(&self, unit: UnitId, from: Cell, target: UnitId, cell: Cell) -> bool {
        self.refusal(unit.team(), from, cell).is_none() && self.prevails(unit, target, cell)
    }

    /// Whether `enemy` would tag `target` on a cell, by being there already or by its next move.
    pub fn threatens(&self, enemy: &SeenUnit, target: UnitId, cell: Cell) -> bool {
        if enemy.cell() == cell {
            self.prevails(enemy.id, target, cell)
        } else {
            !enemy.is_winded() && self.covers(enemy.id, enemy.cell(), target, cell)
        }
    }

    /// Whether `unit` tags the enemy `other` if they meet on a cell. With simultaneous turns, each
    /// tags the other in the neutral zone.
    pub fn prevails(&self, unit: UnitId, other: UnitId, cell: Cell) -> bool {
        self.owner(cell).map_or(self.simultaneous || unit < other, |owner| owner == unit.team())
    }
}
