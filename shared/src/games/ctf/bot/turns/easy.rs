//! The easy bot chases a carrier that it sees and otherwise runs for the flag. It remembers
//! nothing and never dodges.

use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::games::ctf::{Action, Level, SeenFlag, SeenUnit, View};

pub fn choose(level: &Level, view: &View, random: &mut Random) -> Option<Action> {
    let (unit, target) = runner_and_goal(level, view)?;
    let mut steps: Vec<_> = level.steps(view.team, unit.cell()).collect();
    random.shuffle(&mut steps);
    let straight = steps.into_iter().min_by_key(|step| step.manhattan(target));
    let to = way_round(level, view, unit, target).or(straight)?;
    Some(Action::step(unit.id, to))
}

/// The first step of a way through terrain, in which heading straight for a target gets stuck.
fn way_round(level: &Level, view: &View, unit: &SeenUnit, target: Cell) -> Option<Cell> {
    let way = if level.terrain.is_empty() {
        None
    } else if view.carries(unit.id) {
        level.way_home(unit.team, unit.cell())
    } else {
        level.way_to(unit.team, unit.cell(), target)
    };
    way?.first().copied()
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
