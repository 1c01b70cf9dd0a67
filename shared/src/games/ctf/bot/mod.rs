//! The computer's side of the table.

mod easy;

use super::{Action, Ctf, Level, View};
use crate::contest::{Bot, Difficulty};
use crate::game::Seat;
use crate::random::Random;

pub struct Player;

impl Bot<Ctf> for Player {
    fn new(_level: &Level, _seat: Seat, _random: &mut Random) -> Self {
        Self
    }

    fn choose(&self, level: &Level, view: &View, _: Difficulty, random: &mut Random) -> Action {
        easy::choose(level, view, random)
    }
}
