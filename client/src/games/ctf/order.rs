//! Move orders: a kid keeps going to a far cell, a step each turn, until there is news.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Level, PerTeam, SeenFlag, SeenUnit, UnitId, View};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub unit: UnitId,
    pub goal: Cell,
    /// Where the latest step should have left the kid. Anywhere else, it was tagged.
    expected: Cell,
    known: Known,
}

/// What the player knew at the latest step. Views are compared, not events, since a hot-seat
/// player is shown none of the other side's.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Known {
    enemies: Vec<UnitId>,
    flags: PerTeam<SeenFlag>,
    thief: Option<Cell>,
    score: PerTeam<u32>,
}

impl Known {
    fn from(view: &View) -> Self {
        Self {
            enemies: view.enemies().map(|enemy| enemy.id).collect(),
            flags: view.flags,
            thief: view.enemies().find(|enemy| view.carries(enemy.id)).map(SeenUnit::cell),
            score: view.score,
        }
    }

    fn has_news(&self, now: &Self) -> bool {
        // The countdown on a flag that lies still is no news.
        let kinds =
            |flags: &PerTeam<SeenFlag>| [flags.blue, flags.red].map(|f| std::mem::discriminant(&f));
        now.enemies.iter().any(|enemy| !self.enemies.contains(enemy))
            || kinds(&now.flags) != kinds(&self.flags)
            || (now.thief, now.score) != (self.thief, self.score)
    }
}

impl Order {
    /// The order as it stands once `kid` is sent to `step`.
    pub fn stepping(view: &View, kid: &SeenUnit, step: Cell, goal: Cell) -> Self {
        let expected = if kid.is_winded() { kid.cell() } else { step };
        Self { unit: kid.id, goal, expected, known: Known::from(view) }
    }

    /// The next step, or `None` if the kid has arrived or the player should look first.
    pub fn next_step(&self, level: &Level, view: &View) -> Option<Cell> {
        let kid = view.unit(self.unit).filter(|kid| kid.cell() == self.expected)?;
        let step = *route(level, view, kid, self.goal)?.first()?;
        let is_at_risk = view.is_exposed(level, kid.id, step)
            || view.friends().any(|friend| view.is_exposed(level, friend.id, friend.cell()));
        (!is_at_risk && !self.known.has_news(&Known::from(view))).then_some(step)
    }
}

/// The steps of a shortest way, clear of the enemies in sight if there is such a way.
pub fn route(level: &Level, view: &View, kid: &SeenUnit, goal: Cell) -> Option<Vec<Cell>> {
    let is_safe = |cell| cell == goal || !view.is_exposed(level, kid.id, cell);
    shortest(level, kid, goal, &is_safe).or_else(|| shortest(level, kid, goal, &|_| true))
}

fn shortest(
    level: &Level,
    kid: &SeenUnit,
    goal: Cell,
    is_open: &dyn Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let index = |cell: Cell| (cell.y * level.width + cell.x) as usize;
    let mut came_from = vec![None; (level.width * level.height) as usize];
    let mut frontier = VecDeque::from([kid.cell()]);
    while let Some(mut cell) = frontier.pop_front() {
        if cell == goal {
            let mut steps = Vec::new();
            while cell != kid.cell() {
                steps.insert(0, cell);
                cell = came_from[index(cell)]?;
            }
            return Some(steps);
        }
        for next in level.steps(kid.team, cell) {
            if came_from[index(next)].is_none() && is_open(next) {
                came_from[index(next)] = Some(cell);
                frontier.push_back(next);
            }
        }
    }
    None
}

/// The turns that a route takes, with the stops for breath.
pub fn turns(level: &Level, kid: &SeenUnit, route: &[Cell]) -> usize {
    let mut kid = *kid;
    let mut turns = route.len();
    for &step in route {
        if kid.is_winded() {
            kid.strides = 0;
            turns += 1;
        }
        let stays_home = level.in_zone(kid.team, kid.cell()) && level.in_zone(kid.team, step);
        (kid.x, kid.y) = (step.x, step.y);
        kid.strides = if stays_home { kid.strides + 1 } else { 0 };
    }
    turns
}

/// Where the Run button sends a kid: home with the flag, or else to it.
pub fn errand(level: &Level, view: &View, kid: &SeenUnit) -> Cell {
    match view.flags[kid.team.other()] {
        SeenFlag::Carried { unit } if unit == kid.id => Cell::new(kid.x, level.border(kid.team)),
        SeenFlag::Dropped { x, y, .. } => Cell::new(x, y),
        _ => level.flag_home(kid.team.other()),
    }
}
