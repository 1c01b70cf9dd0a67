//! The medium bot plays by rules of thumb. It keeps a guard, heads off the intruders that it sees
//! or remembers, and takes a different lane on each raid. It looks only one move ahead, so it can
//! be cornered.

use super::route;
use super::tactics::{Belief, Mover, is_exposed, movers, moves_to_score, tags};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::games::ctf::action::UnitMove;
use crate::games::ctf::state::Flag;
use crate::games::ctf::{Level, Team};

/// How many rows ahead of an intruder without the flag a defender still bothers to block it.
const ALERT_ROWS: i32 = 3;

/// How one turn is played.
#[derive(Clone, Copy)]
pub struct PlayStyle {
    /// How many columns to the side of the flag the runner crosses.
    lane: i32,
    /// The defenders let this turn go by.
    dozing: bool,
    /// The runner does not look where it steps.
    reckless: bool,
}

impl PlayStyle {
    pub fn flawless(lane: i32) -> Self {
        Self { lane, dozing: false, reckless: false }
    }

    /// A runner that never slips can hardly be tagged, which would leave a person no reason to
    /// defend.
    pub fn fallible(lane: i32, random: &mut Random) -> Self {
        Self { lane, dozing: random.chance(10), reckless: random.chance(5) }
    }
}

pub fn choose(belief: &Belief, style: PlayStyle, random: &mut Random) -> Option<UnitMove> {
    let Belief { level, state, .. } = belief;
    let team = state.to_move();
    let runner = movers(state).min_by_key(|Mover { unit, cell, .. }| {
        (!state.carries(unit.id), moves_to_score(level, state.flags[team.other()], unit.id, *cell))
    })?;
    let mut turn = Turn { belief, team, runner, style, random };
    turn.tag()
        .or_else(|| turn.flee())
        .or_else(|| turn.head_off())
        .or_else(|| turn.guard_flag())
        .or_else(|| turn.run(runner))
}

struct Turn<'a> {
    belief: &'a Belief<'a>,
    team: Team,
    /// The unit that is nearest to scoring.
    runner: Mover<'a>,
    style: PlayStyle,
    random: &'a mut Random,
}

impl Turn<'_> {
    fn tag(&self) -> Option<UnitMove> {
        let Belief { level, state, .. } = self.belief;
        tags(level, state).max_by_key(|&(_, enemy)| state.carries(enemy)).map(|(step, _)| step)
    }

    fn flee(&mut self) -> Option<UnitMove> {
        let Belief { level, state, .. } = self.belief;
        let exposed = movers(state).filter(|own| is_exposed(level, state, own.unit.id, own.cell));
        self.run(exposed.max_by_key(|own| state.carries(own.unit.id))?)
    }

    /// Moves a defender into the way of an intruder, if it can still get there.
    fn head_off(&mut self) -> Option<UnitMove> {
        let Belief { level, state, .. } = self.belief;
        let team = self.team;
        let intruders = self.belief.located(state, team.other());
        let (enemy, at) = intruders
            .filter(|&(_, cell)| level.in_zone(team, cell))
            .max_by_key(|(enemy, _)| state.carries(enemy.id))?;
        let is_thief = state.carries(enemy.id);
        if self.style.dozing || !is_thief && level.keeps_out(team, at) {
            return None;
        }
        let heading = if is_thief { team.forward() } else { -team.forward() };
        let lead = |cell: Cell| (cell.y - at.y) * heading;
        let is_ahead = |cell: Cell| level.in_zone(team, cell) && lead(cell) > 0;
        let blockers = movers(state)
            .filter(|own| is_ahead(own.cell) && (own.cell.x - at.x).abs() <= lead(own.cell) + 1)
            .filter(|own| is_thief || lead(own.cell) <= ALERT_ROWS && !self.is_runner(own));
        let Mover { index, unit, cell: from } =
            blockers.min_by_key(|own| own.cell.chebyshev(at))?;

        // A rested defender that covers the intruder's column costs it moves without spending any.
        if !unit.is_winded() && from.x.abs_diff(at.x) <= 1 && from.chebyshev(at) > 1 {
            return None;
        }
        let miss = |cell: Cell| (cell.x.abs_diff(at.x), cell.chebyshev(at.offset((0, heading))));
        let steps = self.steps(from).into_iter().filter(|&cell| is_ahead(cell));
        let to = steps.min_by_key(|&cell| miss(cell))?;
        (unit.is_winded() || miss(to) < miss(from)).then_some(UnitMove { index, to })
    }

    /// While both flags are at home, keeps one defender about the post.
    fn guard_flag(&mut self) -> Option<UnitMove> {
        let Belief { level, state, .. } = self.belief;
        let team = self.team;
        if state.carries(self.runner.unit.id) || state.flags[team] != Flag::Home {
            return None;
        }
        let post = post(level, team);
        let Mover { index, cell: from, .. } = movers(state)
            .filter(|own| !self.is_runner(own) && level.in_zone(team, own.cell))
            .min_by_key(|own| own.cell.chebyshev(post))?;
        if from.x.abs_diff(post.x) <= 1 && from.y.abs_diff(post.y) <= 2 {
            return None;
        }
        let to = self.steps(from).into_iter().min_by_key(|cell| cell.manhattan(post))?;
        (to.manhattan(post) < from.manhattan(post)).then_some(UnitMove { index, to })
    }

    /// The safe step that starts the best way to the flag, or home with it.
    fn run(&mut self, Mover { index, unit, cell: from }: Mover) -> Option<UnitMove> {
        let Belief { level, state, .. } = self.belief;
        let team = self.team;
        let prize = level.flag_home(team.other());
        let lane = (prize.x + self.style.lane).clamp(0, level.width - 1);
        let crossing = Cell::new(lane, level.border(team.other()));
        let remaining = |cell: Cell| match state.flags[team.other()] {
            Flag::Carried(carrier) if carrier == unit.id => cell.y.abs_diff(level.border(team)),
            Flag::Dropped { cell: lying, .. } => cell.manhattan(lying),
            // Terrain leaves few lanes, and may shut this one.
            _ if level.in_zone(team, from) && level.terrain.is_empty() => cell.manhattan(crossing),
            _ => cell.manhattan(prize),
        };
        let (heading, column) =
            if state.carries(unit.id) { (-team.forward(), from.x) } else { (team.forward(), lane) };
        let to = self.steps(from).into_iter().min_by_key(|&cell| {
            let way = if self.style.reckless {
                (false, remaining(cell))
            } else {
                let cost = route::cost(self.belief, unit.id, cell, remaining);
                (is_exposed(level, state, unit.id, cell), cost)
            };
            let is_retreat = (cell.y - from.y) * heading < 0;
            (way, is_retreat, cell.x.abs_diff(column))
        })?;
        Some(UnitMove { index, to })
    }

    fn is_runner(&self, own: &Mover) -> bool {
        own.index == self.runner.index
    }

    /// In random order, so that ties fall differently each time.
    fn steps(&mut self, from: Cell) -> Vec<Cell> {
        let mut steps: Vec<_> = self.belief.level.steps(self.team, from).collect();
        self.random.shuffle(&mut steps);
        steps
    }
}

/// Where a guard does most good: on the straight way to its flag, clear of the keep-out square.
fn post(level: &Level, team: Team) -> Cell {
    let home = level.flag_home(team);
    let rows = level.zone(team);
    let ahead = level.keep_out.map_or(0, u32::cast_signed) + 3;
    Cell::new(home.x, (home.y + ahead * team.forward()).clamp(rows.start, rows.end - 1))
}
