//! What the editor asks about a draft, and the work of answering.
//!
//! The page uses only the messages. [`run`] runs in a worker, so the level reader, the
//! solver and the bots are no part of the page's download and can never stall its drawing.

mod contest;
mod generate;
mod preview;
mod puzzle;
mod study;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::preview::Preview;
pub use self::study::{BotGames, Importance, MechanicRole, MoveList, Solvability, Study};
use crate::core::json::parse;
use crate::core::problem::Problem;
use crate::engine::erased::AnyGame;
use crate::engine::generate::{GeneratorOffer, GeneratorProgress, Request};
use crate::engine::level_file::{Salvage, Source};
use crate::games;

const REPORT_INTERVAL_MILLIS: u64 = 250;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub game: String,
    /// The level file, which may be anything.
    pub text: String,
    pub task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Check,
    /// Reads a level that is only to be looked at, and compared with others.
    Read,
    /// Looks for a puzzle's par, and nothing else. `seconds` bounds each stage of that.
    Solve {
        seconds: u32,
    },
    /// Solves a puzzle, or has bots play a contest. `seconds` bounds each stage of that.
    Study {
        seconds: u32,
    },
    /// Plays these actions from the start. Steps and pulses may stand among them.
    Preview(Vec<Value>),
    /// Makes a level, which takes only its name from the text.
    Generate(Request),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Checked(CheckResult),
    Read(Reading),
    /// All that is known so far. Each replaces the one before.
    Studied(Study),
    Previewed(Preview),
    Generating(GeneratorProgress),
    /// The level file, or why there is none.
    Generated(Result<String, String>),
    /// The last reply of every job.
    Done,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckResult {
    pub schema: Value,
    /// `None` if the game has no generator.
    pub offer: Option<GeneratorOffer>,
    pub salvage: Salvage,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// What a text says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The normal form, or of a level with errors as much as fits the schema.
    pub file: Value,
    pub is_valid: bool,
}

/// Milliseconds since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> u64;

/// Does a job. A draft with errors can be checked, but gives no study and no preview.
pub fn run(job: &Job, clock: Clock, report: &mut dyn FnMut(Reply)) {
    if let Some(game) = games::find(&job.game) {
        let source = Source::new(&job.text);
        let level = || Some(game.load(source.as_ref().ok()?).ok()?.level);
        match &job.task {
            Task::Check => report(Reply::Checked(check(game, source))),
            Task::Read => report(Reply::Read(read(game, &source.unwrap_or_default()))),
            &Task::Solve { seconds } => {
                if let Some(solver) = level().and_then(|level| level.solver()) {
                    study::solve(&*solver, seconds, clock, report);
                }
            }
            &Task::Study { seconds } => {
                if let Some(level) = level() {
                    study::run(&*level, seconds, clock, report);
                }
            }
            Task::Preview(script) => {
                if let Some(level) = level() {
                    report(Reply::Previewed(Preview::of(&*level, script)));
                }
            }
            Task::Generate(request) => {
                if let Some(generator) = game.generator() {
                    let name = source.unwrap_or_default().name();
                    generate::run(generator, request, name, clock, report);
                }
            }
        }
    }
    report(Reply::Done);
}

fn check(game: &dyn AnyGame, source: Result<Source, Problem>) -> CheckResult {
    let salvage = source.as_ref().map(|source| game.salvage(source)).unwrap_or_default();
    let loaded = source.map_err(|problem| vec![problem]).and_then(|source| game.load(&source));
    let (errors, warnings) = match loaded {
        Ok(loaded) => (Vec::new(), loaded.warnings),
        Err(errors) => (errors, Vec::new()),
    };
    let offer = game.generator().map(|generator| generator.offer());
    CheckResult { schema: game.level_schema(), offer, salvage, errors, warnings }
}

fn read(game: &dyn AnyGame, source: &Source) -> Reading {
    let normal = game.load(source).ok().and_then(|it| parse(&it.level.normalised(&it.header)).ok());
    let is_valid = normal.is_some();
    Reading { file: normal.unwrap_or_else(|| game.salvage(source).file), is_valid }
}
