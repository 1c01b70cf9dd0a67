//! The bots for levels on which the teams take turns.

mod easy;
mod evaluate;
mod hard;
mod medium;
mod memory;
mod route;
mod tactics;

use self::medium::PlayStyle;
use self::memory::Memory;
use crate::core::random::Random;
use crate::engine::contest::BotSkill;
use crate::games::ctf::{Action, Event, Level, Team, View, action};

#[derive(Clone)]
pub struct TurnBot {
    memory: Memory,
    /// For each raid in turn, how many columns to the side of the flag it crosses the board.
    lanes: [i32; 8],
}

impl TurnBot {
    pub fn new(level: &Level, team: Team, random: &mut Random) -> Self {
        let spread = level.width / 3;
        let lanes = [(); 8].map(|()| random.below(2 * spread as usize + 1) as i32 - spread);
        Self { memory: Memory::new(level, team), lanes }
    }

    pub fn observe(&mut self, level: &Level, view: &View, events: &[&Event]) {
        self.memory.observe(level, view, events);
    }

    pub fn choose(
        &self,
        level: &Level,
        view: &View,
        skill: BotSkill,
        random: &mut Random,
    ) -> Action {
        // The unit that it would like to move may be walled in, while another is not.
        let wanted = self.wanted(level, view, skill, random);
        wanted.or_else(|| action::legal(level, view).pop()).unwrap_or(Action::Pass {})
    }

    fn wanted(
        &self,
        level: &Level,
        view: &View,
        skill: BotSkill,
        random: &mut Random,
    ) -> Option<Action> {
        let belief = self.memory.belief(level, view);
        let lane = self.lanes[self.memory.raids() % self.lanes.len()];
        let step = match skill {
            BotSkill::Easy => return easy::choose(level, view, random),
            BotSkill::Medium => medium::choose(&belief, PlayStyle::fallible(lane, random), random),
            // A detour costs moves, so the hard bot keeps nearer the straight way.
            BotSkill::Hard => hard::choose(&belief, lane / 2, random),
        }?;
        Some(Action::step(belief.state.units[step.index].id, step.to))
    }
}
