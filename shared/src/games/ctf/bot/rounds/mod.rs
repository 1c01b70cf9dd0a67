//! The bots for levels with simultaneous turns. Each unit is given a job, and takes the step that
//! serves it best against a forecast of where the enemies beside it will go.

mod field;
mod forecast;
mod jobs;
mod memory;
mod style;

use std::sync::OnceLock;

use self::field::{Course, ROUND};
use self::forecast::{CERTAIN, Habits, Odds};
use self::jobs::Job;
use self::memory::Memory;
use self::style::Style;
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::contest::BotSkill;
use crate::games::ctf::rules::round::Path;
use crate::games::ctf::{Event, Level, SeenUnit, Step, View};

#[derive(Clone)]
pub struct RoundBot {
    memory: Memory,
    /// Worked out for the first plan, since most seats never ask their bot for one.
    course: OnceLock<Course>,
    /// The columns in which raids cross into the other zone, taken in turn.
    lanes: [i32; 16],
}

/// All that one plan is made from.
struct Situation<'a> {
    level: &'a Level,
    view: &'a View,
    course: &'a Course,
    style: Style,
}

impl RoundBot {
    pub fn new(level: &Level, random: &mut Random) -> Self {
        let lanes = [(); 16].map(|()| random.below(level.width as usize) as i32);
        Self { memory: Memory::default(), course: OnceLock::new(), lanes }
    }

    pub fn observe(&mut self, view: &View, events: &[&Event]) {
        self.memory.observe(view, events);
    }

    pub fn plan(
        &self,
        level: &Level,
        view: &View,
        skill: BotSkill,
        random: &mut Random,
    ) -> Vec<Step> {
        let style = Style::of(skill);
        let course = self.course.get_or_init(|| Course::new(level));
        let situation = Situation { level, view, course, style };
        let enemies = self.memory.enemies(&situation, random);
        let habits = Habits::learn(&situation, self.memory.encounters());
        let mut odds = habits.forecast(&situation);
        let mut steps = Vec::new();
        for (unit, job) in jobs::assign(&situation, &enemies, random) {
            let lapses = if matches!(job, Job::Hold(_)) { style.lapses } else { 0 };
            if unit.is_winded() || random.chance(style.dawdling) || random.chance(lapses) {
                continue;
            }
            let lane = self.lanes[self.memory.raid_number(unit.id) % self.lanes.len()];
            let field = job.field(&situation, &unit, &enemies, lane);
            let to = situation.best_step(&unit, &|cell| field.at(cell), &odds, random);
            // A team-mate does better to cover another of the enemy's ways.
            odds.retain(|odds| odds.path.to != to || !level.in_zone(view.team, to));
            steps.extend((to != unit.cell()).then_some(Step::new(unit.id, to)));
        }
        steps
    }
}

impl Situation<'_> {
    /// The step, or the unit's own cell, that costs least: in the way that is left, and in tags.
    fn best_step(
        &self,
        unit: &SeenUnit,
        way_left: &dyn Fn(Cell) -> i32,
        odds: &[Odds],
        random: &mut Random,
    ) -> Cell {
        let from = unit.cell();
        // Nerve varies from round to round, or a stand-off would never end.
        let caution = (self.style.caution + random.below(self.style.jitters + 1)) as i32;
        let is_in_duel = odds.iter().any(|odds| odds.path.from.chebyshev(from) <= 2);
        let whim = if is_in_duel { self.style.whim } else { 0 };
        let options = self.level.steps(unit.team, from).chain([from]);
        let costed = options.map(|to| {
            let tags: i32 = odds.iter().map(|odds| self.tag_cost(unit, to, odds, caution)).sum();
            let cost = way_left(to) + tags / CERTAIN + random.below(whim + 4) as i32;
            // Ties go by lot, since the order of the steps would favour one end of the board.
            ((cost, random.below(1 << 16)), to)
        });
        costed.min_by_key(|&(cost, _)| cost).map_or(from, |(_, to)| to)
    }

    /// What a step stands to lose, less what it stands to win, by one move of one enemy.
    /// `caution` is the percentage of a loss that counts.
    fn tag_cost(&self, unit: &SeenUnit, to: Cell, odds: &Odds, caution: i32) -> i32 {
        let own = Path { from: unit.cell(), to };
        let mut cost = 0;
        if own.is_caught(self.level, unit.team, odds.path) {
            cost += self.stake(unit) * caution / 100;
        }
        if odds.path.is_caught(self.level, odds.enemy.team, own) {
            let is_trade = !self.level.in_zone(unit.team, to) && !self.view.carries(odds.enemy.id);
            cost -= if is_trade { 0 } else { self.stake(&odds.enemy) };
        }
        cost * odds.chance
    }

    /// The time that a unit loses if it is tagged.
    fn stake(&self, unit: &SeenUnit) -> i32 {
        let afresh = self.course.to_score(unit.team, false, self.level.start_of(unit.id));
        let left = self.course.to_score(unit.team, self.view.carries(unit.id), unit.cell());
        let sitting_out = (self.level.respawn_delay.cast_signed() + 2) * ROUND;
        (afresh - left).clamp(0, 100 * ROUND) + sitting_out
    }
}
