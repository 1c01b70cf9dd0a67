//! What Backyard CTF hides, for the conformance suite.

use super::super::state::{Flag, Place};
use super::super::{Action, Ctf, Event, Level, STRIDES, State, Step, Team};
use crate::conformance::HasSecrets;
use crate::core::cell::Cell;
use crate::core::game::{Game, Seat};
use crate::core::random::Random;

impl HasSecrets for Ctf {
    fn alter_secrets(level: &Level, state: &State, seat: Seat, random: &mut Random) -> State {
        let team = Team::at(seat);
        let mut twin = state.clone();
        let in_fog = |cell: Cell| !state.in_sight(level, team, cell);
        let fog: Vec<_> = level
            .cells()
            .filter(|&cell| in_fog(cell) && level.admits(team.other(), cell))
            .collect();
        for enemy in twin.units.iter_mut().filter(|unit| unit.id.team() != team) {
            match &mut enemy.place {
                Place::At(cell) if in_fog(*cell) => {
                    *cell = random.pick(&fog).copied().unwrap_or(*cell);
                    enemy.strides = random.below(usize::from(STRIDES) + 1) as u8;
                }
                Place::At(_) => {}
                Place::Out { due } => *due += 2,
            }
        }
        for owner in Team::BOTH {
            if let Flag::Dropped { cell, .. } = &mut twin.flags[owner]
                && in_fog(*cell)
            {
                *cell = random.pick(&fog).copied().unwrap_or(*cell);
            }
        }
        let steps = random_plan(level, &twin, team.other(), random);
        if let Some(plan) = twin.sealed.as_mut().filter(|plan| plan.team != team) {
            plan.steps = steps;
        }
        twin
    }

    /// A move from fog to fog that has nothing to do with a flag.
    fn is_unseen(level: &Level, state: &State, action: &Action) -> bool {
        let (unit, to) = match action {
            &Action::Move { unit, x, y } => (unit, Cell::new(x, y)),
            Action::Plan { .. } if state.sealed.is_none() => return true,
            Action::Plan { steps } if steps.len() == 1 => (steps[0].unit, steps[0].cell()),
            _ => return false,
        };
        let watcher = unit.team().other();
        let from = state.units.iter().find(|each| each.id == unit).and_then(|unit| unit.cell());
        // In a simultaneous turn, a unit that stood still would touch the flag under it.
        let touches = |cell| cell == to || level.simultaneous && Some(cell) == from;
        let has_flag = |owner: Team| match state.flags[owner] {
            Flag::Home => touches(level.flag_home(owner)),
            Flag::Carried(carrier) => carrier == unit,
            Flag::Dropped { cell, .. } => touches(cell),
        };
        // A unit that respawns at the end of the move is one more pair of eyes.
        let (after, events) = Ctf::apply(level, state, unit.team().seat(), action).unwrap();
        let is_watched = |cell| [state, &after].iter().any(|at| at.in_sight(level, watcher, cell));
        // So is one that is tagged in the same round.
        let has_tag = events.public().any(|event| matches!(event, Event::Tagged { .. }));
        !has_tag
            && !from.into_iter().chain([to]).any(is_watched)
            && !Team::BOTH.into_iter().any(has_flag)
    }

    /// A tag shows where the tagger was sent, even to a team that has no eyes left there.
    fn uncovers(level: &Level, event: &Event) -> bool {
        level.simultaneous && matches!(event, Event::Tagged { .. })
    }

    /// Every unit of either team, sent to each unit's cell and to the cells around its own.
    fn probes(level: &Level, state: &State) -> Vec<Action> {
        let mut probes = vec![Action::Pass {}];
        for unit in &state.units {
            let own = unit.cell().unwrap_or_default();
            let around = [(0, 1), (1, 1), (-1, 0), (0, -2)].map(|step| own.offset(step));
            let occupied = state.units.iter().filter_map(|other| other.cell());
            probes.extend(occupied.chain(around).map(|cell| {
                if level.simultaneous {
                    Action::Plan { steps: vec![Step::new(unit.id, cell)] }
                } else {
                    Action::step(unit.id, cell)
                }
            }));
        }
        probes
    }
}

/// A legal plan, in which most units step.
pub(super) fn random_plan(
    level: &Level,
    state: &State,
    team: Team,
    random: &mut Random,
) -> Vec<Step> {
    let steps = state.fielded(team).filter_map(|(unit, from)| {
        let cells: Vec<_> = level.steps(team, from).collect();
        let to = random.pick(&cells).copied()?;
        random.chance(80).then_some(Step::new(unit.id, to))
    });
    steps.collect()
}
