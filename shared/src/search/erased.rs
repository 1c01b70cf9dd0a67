//! The solver with its game's types erased, for commands and routes.

use std::sync::Arc;

use serde_json::Value;

use super::{Aim, Answer, Budget, Puzzle, Watcher, solve};
use crate::api::{Hint, HintStep, History, Json};
use crate::command::{Command, Refusal};
use crate::erased::json;
use crate::game::Setup;
use crate::hint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MechanicInfo {
    pub name: &'static str,
    pub effect: &'static str,
}

/// Solves one level. Its searches are long computations, so keep them off async threads.
pub trait AnySolver: Send + Sync {
    fn mechanics(&self) -> Vec<MechanicInfo>;

    /// The solver of this level with a mechanic switched off, if the game has one of that name.
    fn without(&self, mechanic: &str) -> Option<Box<dyn AnySolver>>;

    /// Searches from the start of the level.
    fn solve(&self, aim: Aim, budget: Budget, watcher: Watcher) -> Answer<Json>;

    /// A hint for the position that a run of this level is in. See [`hint::give`].
    fn hint(
        &self,
        history: &History,
        step: HintStep,
        budget: Budget,
        watcher: Watcher,
    ) -> Result<Hint, Refusal>;
}

pub fn erase<G: Puzzle>(level: Arc<G::Level>) -> Box<dyn AnySolver> {
    Box::new(Solver::<G>(level))
}

struct Solver<G: Puzzle>(Arc<G::Level>);

impl<G: Puzzle> AnySolver for Solver<G> {
    fn mechanics(&self) -> Vec<MechanicInfo> {
        let mechanics = G::MECHANICS.iter();
        mechanics.map(|it| MechanicInfo { name: it.name, effect: it.effect }).collect()
    }

    fn without(&self, name: &str) -> Option<Box<dyn AnySolver>> {
        let mechanic = G::MECHANICS.iter().find(|mechanic| mechanic.name == name)?;
        Some(erase::<G>(Arc::new((mechanic.switch_off)(&self.0))))
    }

    fn solve(&self, aim: Aim, budget: Budget, watcher: Watcher) -> Answer<Json> {
        let start = G::start(&self.0, &Setup::default());
        solve::<G>(&self.0, &start, aim, budget, watcher).map(json)
    }

    fn hint(
        &self,
        history: &History,
        step: HintStep,
        budget: Budget,
        watcher: Watcher,
    ) -> Result<Hint, Refusal> {
        let mut line = Vec::new();
        for done in history.steps.iter().take(history.position) {
            match Command::read(&serde_json::from_str::<Value>(done.get()).unwrap_or_default())? {
                Command::Play(action) => line.push(action),
                // A restart is the only one of the shell's actions that is a step.
                Command::Shell(_) => line.clear(),
            }
        }
        hint::give::<G>(&self.0, &line, step, budget, watcher)
    }
}
