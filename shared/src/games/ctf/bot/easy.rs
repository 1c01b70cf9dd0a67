//! The easy bot chases a carrier that it sees and otherwise runs for the flag. It remembers
//! nothing and never dodges.

use super::super::{Action, Level, SeenFlag, SeenUnit, View};
use crate::core::cell::Cell;
use crate::core::random::Random;

pub fn choose(level: &Level, view: &View, random: &mut Random) -> Action {
    let Some((unit, target)) = runner_and_goal(level, view) else { return Action::Pass {} };
    let mut steps: Vec<_> = level.steps(view.team, unit.cell()).collect();
    random.shuffle(&mut steps);
    let nearest = steps.into_iter().min_by_key(|step| step.manhattan(target));
    nearest.map_or(Action::Pass {}, |to| Action::step(unit.id, to))
}

/// The carrier and its way home, or else the unit that is nearest to the target.
fn runner_and_goal<'a>(level: &Level, view: &'a View) -> Option<(&'a SeenUnit, Cell)> {
    if let Some(carrier) = view.friends().find(|unit| view.carries(unit.id)) {
        return Some((carrier, Cell::new(carrier.x, level.border(view.team))));
    }
    let thief = view.enemies().find(|unit| view.carries(unit.id));
    let target = match (thief, view.flags[view.team.other()]) {
        (Some(thief), _) => thief.cell(),
        (None, SeenFlag::Dropped { x, y, .. }) => Cell::new(x, y),
        (None, _) => level.flag_home(view.team.other()),
    };
    Some((view.friends().min_by_key(|unit| unit.cell().manhattan(target))?, target))
}
