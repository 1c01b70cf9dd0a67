//! How a round resolves where turns are simultaneous, and every unit moves at once. No step favours
//! a team, or depends on whose plan came first.

use super::super::state::{SealedPlan, State};
use super::super::{Event, Level, Step, Team, UnitId};
use super::Referee;
use crate::core::cell::Cell;
use crate::core::game::Events;

/// Seals a round's first plan, or resolves the round with its second.
pub fn submit(level: &Level, state: &mut State, plan: SealedPlan, events: &mut Events<Event>) {
    if let Some(first) = state.sealed.take() {
        resolve(level, state, &[first.steps, plan.steps].concat(), events);
    } else {
        events.tell_all(Event::Planned { team: plan.team });
        state.sealed = Some(plan);
    }
}

fn resolve(level: &Level, state: &mut State, steps: &[Step], events: &mut Events<Event>) {
    state.moves += 2;
    let mut runners = line_up(level, state, steps);
    tag_swappers(level, &mut runners);
    tag_on_shared_cells(level, &mut runners);

    let mut referee = Referee { level, state, events: Some(events) };
    referee.tell_all(Event::Revealed);
    referee.move_all(&runners);
    referee.tell_of_moves(&runners);
    referee.tell_of_tags(&runners);
    runners.iter().for_each(|runner| referee.touch_flags(runner.index));
    referee.drop_flags(|id| runners.iter().find(|it| it.id == id).map(|it| it.path.to));
    runners.iter().for_each(|runner| referee.score(runner.index));
    referee.respawn();
    referee.return_overdue_flags();
    referee.announce_end();
}

/// Where a unit begins and ends a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub from: Cell,
    pub to: Cell,
}

impl Path {
    /// Whether a unit of `team` on this path is tagged by an enemy on that one.
    pub fn is_caught(self, level: &Level, team: Team, enemy: Self) -> bool {
        self.loses_swap(level, team, enemy) || self.loses_cell(level, team, enemy)
    }

    /// A unit is safe in a swap that touches its own zone and not the enemy's.
    fn loses_swap(self, level: &Level, team: Team, enemy: Self) -> bool {
        let touches = |team| level.in_zone(team, self.from) || level.in_zone(team, self.to);
        let is_safe = touches(team) && !touches(team.other());
        self.from == enemy.to && self.to == enemy.from && !is_safe
    }

    /// A unit is safe on a shared cell of its own zone.
    fn loses_cell(self, level: &Level, team: Team, enemy: Self) -> bool {
        self.to == enemy.to && !level.in_zone(team, self.to)
    }
}

/// A unit that is on the board as the round begins.
#[derive(Clone, Copy)]
struct Runner {
    index: usize,
    id: UnitId,
    path: Path,
    was_winded: bool,
    /// Whether the other team saw it before it moved.
    was_seen: bool,
    tagged_by: Option<UnitId>,
}

/// A unit stands still if it is winded, or has no step in the plan.
fn line_up(level: &Level, state: &State, steps: &[Step]) -> Vec<Runner> {
    let units = state.units.iter().enumerate();
    let runners = units.filter_map(|(index, unit)| {
        let from = unit.cell()?;
        let step = steps.iter().find(|step| step.unit == unit.id && !unit.is_winded());
        Some(Runner {
            index,
            id: unit.id,
            path: Path { from, to: step.map_or(from, Step::cell) },
            was_winded: unit.is_winded(),
            was_seen: state.in_sight(level, unit.id.team().other(), from),
            tagged_by: None,
        })
    });
    runners.collect()
}

/// Enemies that would trade cells meet on the way. A loser gets no farther than where it stood.
fn tag_swappers(level: &Level, runners: &mut [Runner]) {
    tag(runners, |team, own, enemy| own.loses_swap(level, team, enemy));
    for runner in runners.iter_mut().filter(|runner| runner.tagged_by.is_some()) {
        runner.path.to = runner.path.from;
    }
}

fn tag_on_shared_cells(level: &Level, runners: &mut [Runner]) {
    tag(runners, |team, own, enemy| own.loses_cell(level, team, enemy));
}

/// Judges all meetings of one kind at once, so that two units can tag each other.
fn tag(runners: &mut [Runner], loses: impl Fn(Team, Path, Path) -> bool) {
    let standing: Vec<_> = runners.iter().copied().filter(|it| it.tagged_by.is_none()).collect();
    for runner in runners.iter_mut().filter(|runner| runner.tagged_by.is_none()) {
        let team = runner.id.team();
        let mut enemies = standing.iter().filter(|other| other.id.team() != team);
        runner.tagged_by =
            enemies.find(|enemy| loses(team, runner.path, enemy.path)).map(|it| it.id);
    }
}

impl Referee<'_> {
    fn move_all(&mut self, runners: &[Runner]) {
        for runner in runners {
            if runner.tagged_by.is_some() {
                self.send_off(runner.index);
            } else if runner.path.to == runner.path.from {
                self.state.units[runner.index].strides = 0;
            } else {
                self.advance(runner.index, runner.path.to);
            }
        }
    }

    /// The other team witnesses a move that it sees from start to end. Of a unit that only comes
    /// into its sight, it cannot tell whether that stepped there or stood there.
    fn tell_of_moves(&mut self, runners: &[Runner]) {
        for runner in runners {
            let Runner { id: unit, path: Path { from, to }, .. } = *runner;
            let event = if from != to {
                Event::Moved { unit, x: to.x, y: to.y }
            } else if runner.was_winded {
                Event::Rested { unit, x: to.x, y: to.y }
            } else {
                continue;
            };
            let has_met = runner.tagged_by.is_some()
                || runners.iter().any(|other| other.tagged_by == Some(unit));
            let is_seen = has_met || self.state.in_sight(self.level, unit.team().other(), to);
            if runner.was_seen && is_seen {
                self.tell_all(event);
            } else {
                self.tell_only(unit.team(), event);
            }
        }
    }

    fn tell_of_tags(&mut self, runners: &[Runner]) {
        for &Runner { id: unit, path, tagged_by, .. } in runners {
            if let Some(by) = tagged_by {
                self.tell_all(Event::Tagged { unit, by, x: path.to.x, y: path.to.y });
            }
        }
    }
}
