//! The bots. A bot is never given the real state: it plays on a position that it imagines from
//! its team's views.

mod easy;
mod evaluate;
mod hard;
mod medium;
mod memory;
mod route;
mod tactics;

use self::medium::PlayStyle;
use self::memory::Memory;
use super::{Action, Ctf, Event, Level, Team, View};
use crate::core::game::Seat;
use crate::core::random::Random;
use crate::engine::contest::{Bot, BotSkill};

pub struct CtfBot {
    memory: Memory,
    /// For each raid in turn, how many columns to the side of the flag it crosses the board.
    lanes: [i32; 8],
}

impl Bot<Ctf> for CtfBot {
    fn new(level: &Level, seat: Seat, random: &mut Random) -> Self {
        let spread = level.width / 3;
        let lanes = [(); 8].map(|()| random.below(2 * spread as usize + 1) as i32 - spread);
        Self { memory: Memory::new(level, Team::at(seat)), lanes }
    }

    fn observe(&mut self, level: &Level, view: &View, events: &[&Event]) {
        self.memory.observe(level, view, events);
    }

    fn choose(&self, level: &Level, view: &View, skill: BotSkill, random: &mut Random) -> Action {
        let belief = self.memory.belief(level, view);
        let lane = self.lanes[self.memory.raids() % self.lanes.len()];
        let step = match skill {
            BotSkill::Easy => return easy::choose(level, view, random),
            BotSkill::Medium => medium::choose(&belief, PlayStyle::fallible(lane, random), random),
            // A detour costs moves, so the hard bot keeps nearer the straight way.
            BotSkill::Hard => hard::choose(&belief, lane / 2, random),
        };
        step.map_or(Action::Pass {}, |step| {
            Action::step(belief.state.units[step.index].id, step.to)
        })
    }
}
