mod acceptance;
mod bots;
mod clues;
mod deduction;
mod levels;
mod rules;
mod secrets;

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Action, Event, Level, Mines, Side, View};
use crate::core::cell::Cell;
use crate::core::command::Command;
use crate::core::game::{Seat, Setup, Status};
use crate::engine::contest::{BotSkill, ContestRun};
use crate::engine::level_file;

const SCOUT: Seat = Side::Scout.seat();
const MINER: Seat = Side::Miner.seat();
const CLASSIC: &str = include_str!("../../../../../levels/mines/mines-classic.json");

fn load(file: &str) -> Arc<Level> {
    Arc::new(level_file::load_str::<Mines>(file).unwrap().level)
}

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

/// A game in play, driven as a script would drive it.
struct TestGame(ContestRun<Mines>);

impl TestGame {
    fn seeded(level: &Arc<Level>, seed: &str) -> Self {
        Self(ContestRun::new(Arc::clone(level), &Setup { seed: seed.to_owned() }))
    }

    fn on(level: &Value) -> Self {
        Self::seeded(&load(&level.to_string()), "test")
    }

    /// The classic board with these mines and no others.
    fn with_mines(mines: &[(i32, i32)]) -> Self {
        Self::on(&json!({ "fixedMines": cells(mines), "moonset": 10 }))
    }

    /// The refusal's code, if there is one.
    fn attempt(&mut self, seat: Seat, action: Action) -> Result<(), String> {
        self.0.apply(seat, &Command::Play(action)).map_err(|refusal| refusal.code)
    }

    fn try_move(&mut self, x: i32, y: i32) -> Result<(), String> {
        self.attempt(SCOUT, Action::Move { x, y })
    }

    fn try_mine(&mut self, x: i32, y: i32) -> Result<(), String> {
        self.attempt(MINER, Action::Mine { x, y })
    }

    /// Moves the scout from cell to cell. The miner waits whenever it may.
    fn walk(&mut self, path: &[(i32, i32)]) -> &mut Self {
        for &(x, y) in path {
            self.try_move(x, y).unwrap();
            if self.0.legal_moves(MINER) == [Action::Wait {}] {
                self.attempt(MINER, Action::Wait {}).unwrap();
            }
        }
        self
    }

    fn lay(&mut self, x: i32, y: i32) -> &mut Self {
        self.try_mine(x, y).unwrap();
        self
    }

    /// Plays a bot's move for whichever side is to move. `None` once the game is over.
    fn bot_plays(&mut self, scout: BotSkill, miner: BotSkill) -> Option<Action> {
        let seat = self.0.run().to_move()?;
        let action = self.0.bot_move(if seat == SCOUT { scout } else { miner })?;
        self.attempt(seat, action).unwrap();
        Some(action)
    }

    fn view(&self) -> View {
        self.0.run().view(SCOUT)
    }

    fn events(&self) -> Vec<Event> {
        self.0.run().events(SCOUT).copied().collect()
    }

    fn status(&self) -> Status {
        self.0.run().status(SCOUT)
    }

    fn points(&self) -> [u32; 2] {
        self.0.result().unwrap().points
    }
}
