//! The bots. A bot is never given the real state: it plays on a position that it imagines from
//! its team's views.

mod rounds;
mod turns;

use self::rounds::RoundBot;
use self::turns::TurnBot;
use super::{Action, Ctf, Event, Level, Team, View};
use crate::core::game::Seat;
use crate::core::random::Random;
use crate::engine::contest::{Bot, BotSkill};

/// Taking turns is a game of looking ahead, and moving at once is one of guessing.
#[derive(Clone)]
pub enum CtfBot {
    Turns(Box<TurnBot>),
    Rounds(Box<RoundBot>),
}

impl Bot<Ctf> for CtfBot {
    fn new(level: &Level, seat: Seat, random: &mut Random) -> Self {
        if level.simultaneous {
            Self::Rounds(Box::new(RoundBot::new(level, random)))
        } else {
            Self::Turns(Box::new(TurnBot::new(level, Team::at(seat), random)))
        }
    }

    fn observe(&mut self, level: &Level, view: &View, events: &[&Event]) {
        match self {
            Self::Turns(bot) => bot.observe(level, view, events),
            Self::Rounds(bot) => bot.observe(view, events),
        }
    }

    fn choose(&self, level: &Level, view: &View, skill: BotSkill, random: &mut Random) -> Action {
        match self {
            Self::Turns(bot) => bot.choose(level, view, skill, random),
            Self::Rounds(bot) => Action::Plan { steps: bot.plan(level, view, skill, random) },
        }
    }
}
