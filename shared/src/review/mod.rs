//! What the editor asks about a draft, and the work of answering.
//!
//! The page uses only the messages. [`carry_out`] runs in a worker, so the level reader, the
//! solver and the bots are no part of the page's download and can never stall its drawing.

mod contest;
mod film;
mod making;
mod puzzle;
mod study;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::film::{Film, Shot};
pub use self::study::{Bouts, Line, MechanicRole, Role, Solvability, Study};
use crate::erased::AnyGame;
use crate::games;
use crate::generate::{Headway, Offer, Request};
use crate::level_file::{Problem, Salvage, Source};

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
    /// Solves a puzzle, or has bots play a contest. `seconds` bounds each stage of that.
    Study {
        seconds: u32,
    },
    /// Plays these actions from the start. Steps and pulses may stand among them.
    Film(Vec<Value>),
    /// Makes a level, which takes only its name from the text.
    Generate(Request),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Report {
    Checked(Checked),
    /// All that is known so far. Each replaces the one before.
    Studied(Study),
    Filmed(Film),
    Generating(Headway),
    /// The level file, or why there is none.
    Generated(Result<String, String>),
    /// The last report of every job.
    Done,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    pub schema: Value,
    /// `None` if the game has no generator.
    pub offer: Option<Offer>,
    pub salvage: Salvage,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// Milliseconds since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> u64;

/// Does a job. A draft with errors can be checked, but gives no study and no film.
pub fn carry_out(job: &Job, clock: Clock, report: &mut dyn FnMut(Report)) {
    if let Some(game) = games::find(&job.game) {
        let source = Source::decode(job.text.as_bytes());
        let level = || Some(game.load(source.as_ref().ok()?).ok()?.level);
        match &job.task {
            Task::Check => report(Report::Checked(check(game, source))),
            &Task::Study { seconds } => {
                if let Some(level) = level() {
                    study::conduct(&*level, seconds, clock, report);
                }
            }
            Task::Film(script) => {
                if let Some(level) = level() {
                    report(Report::Filmed(film::shoot(&*level, script)));
                }
            }
            Task::Generate(request) => {
                if let Some(generator) = game.generator() {
                    let name = source.unwrap_or_default().name();
                    making::make(generator, request, name, clock, report);
                }
            }
        }
    }
    report(Report::Done);
}

fn check(game: &dyn AnyGame, source: Result<Source, Problem>) -> Checked {
    let salvage = source.as_ref().map(|source| game.salvage(source)).unwrap_or_default();
    let loaded = source.map_err(|problem| vec![problem]).and_then(|source| game.load(&source));
    let (errors, warnings) = match loaded {
        Ok(loaded) => (Vec::new(), loaded.warnings),
        Err(errors) => (errors, Vec::new()),
    };
    let offer = game.generator().map(|generator| generator.offer());
    Checked { schema: game.level_schema(), offer, salvage, errors, warnings }
}
