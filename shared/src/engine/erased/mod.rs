//! Games, levels and runs with their types erased, so that routes, storage and replays need never
//! name a game. Typed values cross these traits as JSON.
//!
//! Each trait holds what every game has. What only some have is behind an accessor that gives
//! `None` for the others, such as [`AnyLevel::solver`] or [`AnyRun::as_contest`].

mod game;
mod run;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

pub use self::game::Erased;
use super::contest::{BotSkill, Call, ContestInfo, ContestResult, ContestSettings};
use super::generate::AnyGenerator;
use super::level_file::{Header, Loaded, Salvage, Source};
use super::search::AnySolver;
use crate::core::command::{Refusal, ShellRefusal};
use crate::core::digest::{Digest, Encoder};
use crate::core::game::{ActionPlace, GameInfo, Seat, Setup, Status};
use crate::core::history::History;
use crate::core::json::Json;
use crate::core::legal::Legal;
use crate::core::problem::Problem;
use crate::core::simulation::Advance;

pub trait AnyGame: Sync {
    fn info(&self) -> GameInfo;

    /// `None` for a puzzle.
    fn contest(&self) -> Option<ContestInfo>;

    /// `None` unless its levels can be generated.
    fn generator(&self) -> Option<&'static dyn AnyGenerator>;

    /// Reads and checks a level file of this game.
    ///
    /// # Errors
    /// Everything that is wrong with it, in the order of its lines.
    fn load(&self, source: &Source) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>>;

    /// Reads what it can of a file that may be no level, for an editor to draw.
    fn salvage(&self, source: &Source) -> Salvage;

    /// The JSON Schema of this game's level files.
    fn level_schema(&self) -> Value;

    /// The rows of a position's [miniature](crate::core::miniature). Blank if it cannot be read.
    fn miniature(&self, board: &Json, view: &Json) -> Vec<String>;
}

pub trait AnyLevel: Send + Sync {
    fn game(&self) -> GameInfo;

    /// `None` for a puzzle.
    fn contest(&self) -> Option<ContestSettings>;

    /// `None` for a contest.
    fn solver(&self) -> Option<Box<dyn AnySolver>>;

    /// The level file in its one normal form, with every default filled in.
    fn normalised(&self, header: &Header) -> Json;

    /// The normal form with its [blank rows](crate::core::game::Game::add_blank_rows) written out.
    fn with_blank_rows(&self, header: &Header) -> Json;

    fn board(&self) -> Json;

    /// See [`Game::in_setting`](crate::core::game::Game::in_setting).
    fn in_setting(&self, setting: &str) -> Option<Arc<dyn AnyLevel>>;

    fn start(&self, setup: &Setup) -> Box<dyn AnyRun>;

    /// An action as the log would hold it. Two spellings of one action give the same text.
    ///
    /// # Errors
    /// If it cannot be read as an action of this game or of the shell.
    fn canonical(&self, action: &Value) -> Result<Json, Refusal>;

    /// Where an entry of a log takes place. What is not the game's own action goes by its events.
    fn place_of(&self, action: &Json) -> ActionPlace;
}

/// See [`Run`](crate::core::run::Run) for what each method means.
pub trait AnyRun: Send + Sync {
    /// Carries out a player's action and returns it as the log should hold it.
    ///
    /// # Errors
    /// If it is malformed or refused, and then nothing has changed.
    fn apply(&mut self, seat: Seat, action: &Value) -> Result<Json, Refusal>;
    fn to_move(&self) -> Option<Seat>;
    fn awaited(&self) -> Vec<Seat>;
    fn status(&self, seat: Seat) -> Status;
    fn view(&self, seat: Seat) -> Json;
    /// As `view`, except that the end of a contest lifts no secret.
    fn guarded_view(&self, seat: Seat) -> Json;
    fn events(&self, seat: Seat) -> Vec<Json>;
    /// The game's own actions that `apply` would accept from a seat. None unless it may move.
    fn legal(&self, seat: Seat) -> Legal;
    /// With no secrets, so never for a player of a game in progress.
    fn full_view(&self) -> Json;
    /// Whoever witnessed them, so never for a player of a game in progress.
    fn all_events(&self) -> Vec<Json>;
    fn turns(&self) -> u32;
    fn digest(&self) -> Digest;
    /// Writes what decides the future from here, and nothing of how long it took to get here.
    fn encode_position(&self, encoder: &mut Encoder);
    fn weight(&self) -> usize;
    fn duplicate(&self) -> Box<dyn AnyRun>;

    fn as_puzzle(&self) -> Option<&dyn AnyPuzzle>;
    fn as_contest(&self) -> Option<&dyn AnyContest>;
    fn as_contest_mut(&mut self) -> Option<&mut dyn AnyContest>;
    fn as_simulation(&self) -> Option<&dyn AnySimulation>;
    fn as_simulation_mut(&mut self) -> Option<&mut dyn AnySimulation>;

    /// Carries out an entry of a log, which may be a player's action or a [`Call`].
    ///
    /// # Errors
    /// As [`AnyRun::apply`]. A puzzle refuses every call.
    fn replay(&mut self, seat: Seat, entry: &Value) -> Result<Json, Refusal> {
        // Nearly every entry is an action, and serde would word an error for each of those.
        match entry.get("type").and_then(|word| word.as_str()?.parse::<Call>().ok()) {
            Some(call) => self.as_contest_mut().ok_or(ShellRefusal::NotAContest)?.call(seat, call),
            None => self.apply(seat, entry),
        }
    }

    /// Carries out an entry of a tool's script, which may be a player's action or an [`Advance`].
    ///
    /// # Errors
    /// As [`AnyRun::apply`]. Only a simulation accepts an advance.
    fn apply_or_advance(&mut self, seat: Seat, entry: &Value) -> Result<(), Refusal> {
        let Ok(by) = Advance::deserialize(entry) else {
            return self.apply(seat, entry).map(drop);
        };
        if self.as_puzzle().is_some() && self.to_move().is_none() {
            return Err(ShellRefusal::GameOver.into());
        }
        self.as_simulation_mut().ok_or(ShellRefusal::CannotAdvance)?.advance(by)
    }
}

/// What a run for one seat adds. A contest has no history, since its past actions are secrets.
pub trait AnyPuzzle {
    fn history(&self) -> History;
}

/// What a run for two seats adds.
pub trait AnyContest {
    /// Carries out one of the server's calls and returns it as the log should hold it.
    ///
    /// # Errors
    /// See [`ContestRun::call`](super::contest::ContestRun::call).
    fn call(&mut self, seat: Seat, call: Call) -> Result<Json, Refusal>;

    /// What `seat` may play. Empty unless it may move.
    fn legal_moves(&self, seat: Seat) -> Vec<Json>;

    /// What a bot would play for the seat that is to move. `None` once the game is over.
    fn bot_move(&self, skill: BotSkill) -> Option<Value>;

    /// What someone with no seat is shown: only what both seats know, until the game is over.
    fn onlooker_view(&self) -> Json;

    /// What both seats witnessed of the latest entry.
    fn onlooker_events(&self) -> Vec<Json>;

    /// `None` while the game is being played.
    fn result(&self) -> Option<ContestResult>;
}

/// What a run of a [`Simulation`](crate::core::simulation::Simulation) adds.
pub trait AnySimulation {
    /// Lets time pass with no action. For tools only: it has no entry in a log.
    ///
    /// # Errors
    /// If the game is over.
    fn advance(&mut self, by: Advance) -> Result<(), Refusal>;

    /// The draft that starts from the present position.
    fn export(&self) -> Json;
}
