//! Where each enemy that is close by is likely to step.

use super::Situation;
use super::memory::Encounter;
use super::style::Foresight;
use crate::core::cell::Cell;
use crate::games::ctf::rules::round::Path;
use crate::games::ctf::{SeenUnit, View};

/// The chance of what is sure to happen.
pub const CERTAIN: i32 = 1000;
/// How many sightings the typical habits weigh as much as.
const PREJUDICE: i32 = 3;

/// One step that an enemy may take.
#[derive(Clone)]
pub struct Odds {
    pub enemy: SeenUnit,
    pub path: Path,
    pub chance: i32,
}

/// What an enemy is about.
#[derive(Clone, Copy)]
enum Role {
    Running,
    /// On its own lawn, beside one of our raiders.
    Chasing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tactic {
    /// Along the runner's shortest way, be the runner theirs or ours.
    Ahead,
    /// Onto the cell where one of our units stands.
    Lunge,
    Wait,
    Aside,
}

const TACTICS: [Tactic; 4] = [Tactic::Ahead, Tactic::Lunge, Tactic::Wait, Tactic::Aside];
/// By role and tactic, the percentage of the times that it is open in which it is taken.
const TYPICAL: [[i32; 4]; 2] = [[70, 20, 12, 18], [55, 15, 20, 20]];

/// By role and tactic, how often the enemy took it and how often it could have, in hundredths.
#[derive(Clone)]
pub struct Habits {
    taken: [[i32; 4]; 2],
    open: [[i32; 4]; 2],
}

impl Habits {
    pub fn learn<'a>(
        situation: &Situation,
        encounters: impl Iterator<Item = &'a Encounter>,
    ) -> Self {
        let taken = TYPICAL.map(|role| role.map(|percent| percent * PREJUDICE));
        let mut habits = Self { taken, open: [[100 * PREJUDICE; 4]; 2] };
        if situation.style.foresight == Foresight::Learnt {
            encounters.for_each(|encounter| habits.count(situation, encounter));
        }
        habits
    }

    fn count(&mut self, situation: &Situation, Encounter { before, ends }: &Encounter) {
        for (enemy, end) in ends.iter().filter_map(|&(id, end)| Some((before.unit(id)?, end))) {
            let (role, choices) = choices(situation, before, enemy);
            for tactic in TACTICS {
                let is_open = choices.iter().any(|&(_, each)| each == tactic);
                let is_taken = choices.contains(&(end, tactic));
                self.open[role as usize][tactic as usize] += 100 * i32::from(is_open);
                self.taken[role as usize][tactic as usize] += 100 * i32::from(is_taken);
            }
        }
    }

    /// The odds of every step of every enemy that could meet one of our units this round.
    pub fn forecast(&self, situation: &Situation) -> Vec<Odds> {
        let view = situation.view;
        let is_close =
            |enemy: &&SeenUnit| view.friends().any(|own| own.cell().chebyshev(enemy.cell()) <= 2);
        view.enemies().filter(is_close).flat_map(|enemy| self.odds_of(situation, enemy)).collect()
    }

    fn odds_of(&self, situation: &Situation, &enemy: &SeenUnit) -> Vec<Odds> {
        let from = enemy.cell();
        let odds = |to, chance| Odds { enemy, path: Path { from, to }, chance };
        if enemy.is_winded() || situation.style.foresight == Foresight::None {
            return vec![odds(from, CERTAIN)];
        }
        let (role, choices) = choices(situation, situation.view, &enemy);
        let weight = |tactic: Tactic| {
            let alike = choices.iter().filter(|&&(_, each)| each == tactic).count() as i32;
            let taken = self.taken[role as usize][tactic as usize];
            1 + CERTAIN * taken / self.open[role as usize][tactic as usize] / alike
        };
        let total: i32 = choices.iter().map(|&(_, tactic)| weight(tactic)).sum();
        choices.iter().map(|&(to, tactic)| odds(to, CERTAIN * weight(tactic) / total)).collect()
    }
}

/// An enemy's role in a position, and each cell where it may end the round, with what that would be.
fn choices(situation: &Situation, view: &View, enemy: &SeenUnit) -> (Role, Vec<(Cell, Tactic)>) {
    let Situation { level, course, .. } = situation;
    let from = enemy.cell();
    let raiders = view
        .friends()
        .filter(|own| own.cell().chebyshev(from) <= 2 && !level.in_zone(own.team, own.cell()));
    let quarry = raiders.min_by_key(|own| (!view.carries(own.id), own.cell().chebyshev(from)));
    let (role, runner) = match quarry {
        Some(quarry) if level.in_zone(enemy.team, from) => (Role::Chasing, quarry),
        _ => (Role::Running, enemy),
    };
    let onward = course.onward(runner.team, view.carries(runner.id), runner.cell());
    let tactic = |to: Cell| {
        if to == from {
            Tactic::Wait
        } else if onward.contains(&to) {
            Tactic::Ahead
        } else if view.friends().any(|own| own.cell() == to) {
            Tactic::Lunge
        } else {
            Tactic::Aside
        }
    };
    (role, level.steps(enemy.team, from).chain([from]).map(|to| (to, tactic(to))).collect())
}
