//! The one adapter that erases a game's types, so that routes, storage and replays need never
//! name a game. Typed values cross it as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::{History, Json};
use crate::cell::Cell;
use crate::command::{Command, Refusal, ShellRefusal};
use crate::contest::{Call, Contest, ContestAdapter, ContestInfo, Terms, Verdict};
use crate::digest::Digest;
use crate::game::{Advance, Game, GameInfo, GameKind, Seat, Setup, Status, Viewer};
use crate::generate::{AnyGenerator, Generate, Generator};
use crate::level_file::{self, Header, Loaded, Problem, Salvage, Source};
use crate::run::Run;
use crate::search::{self, AnySolver, Puzzle};

pub trait AnyGame: Sync {
    fn info(&self) -> GameInfo;

    /// `None` for a puzzle.
    fn contest(&self) -> Option<ContestInfo>;

    /// `None` unless its levels can be generated.
    fn generator(&self) -> Option<&'static dyn AnyGenerator>;

    /// Reads and checks a level file of this game, or lists everything wrong with it.
    fn load(&self, source: &Source) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>>;

    /// Reads what it can of a file that may be no level, for an editor to draw.
    fn salvage(&self, source: &Source) -> Salvage;

    /// The JSON Schema of this game's level files.
    fn level_schema(&self) -> Value;
}

pub trait AnyLevel: Send + Sync {
    fn game(&self) -> GameInfo;

    /// `None` for a puzzle.
    fn contest(&self) -> Option<Terms>;

    /// `None` for a contest.
    fn solver(&self) -> Option<Box<dyn AnySolver>>;

    /// The level file in its one normal form, with every default filled in.
    fn normalised(&self, header: &Header) -> Json;

    fn board(&self) -> Json;

    fn start(&self, setup: &Setup) -> Box<dyn AnyRun>;

    /// An action as the log would hold it. Two spellings of one action give the same text.
    fn canonical(&self, action: &Value) -> Result<Json, Refusal>;

    /// See [`Game::cells_of`]. `None` too for what is not one of the game's own actions.
    fn cells_of(&self, action: &Json) -> Option<Vec<Cell>>;
}

/// See [`Run`] for what each method means.
pub trait AnyRun: Send + Sync {
    /// Carries out a player's action and returns it as the log should hold it.
    fn apply(&mut self, seat: Seat, action: &Value) -> Result<Json, Refusal>;
    fn to_move(&self) -> Option<Seat>;
    fn status(&self, seat: Seat) -> Status;
    fn view(&self, seat: Seat) -> Json;
    /// As `view`, except that the end of a contest lifts no secret.
    fn guarded_view(&self, seat: Seat) -> Json;
    fn events(&self, seat: Seat) -> Vec<Json>;
    /// With no secrets, so never for a player of a game in progress.
    fn full_view(&self) -> Json;
    /// Whoever witnessed them, so never for a player of a game in progress.
    fn all_events(&self) -> Vec<Json>;
    fn turns(&self) -> u32;
    /// `None` for a contest, where past actions are secrets.
    fn history(&self) -> Option<History>;
    fn digest(&self) -> Digest;
    fn weight(&self) -> usize;

    /// Carries out an entry of a log, which may be a player's action or a [`Call`].
    fn replay(&mut self, seat: Seat, entry: &Value) -> Result<Json, Refusal> {
        match Call::deserialize(entry) {
            Ok(call) => self.call(seat, call),
            Err(_) => self.apply(seat, entry),
        }
    }

    /// Carries out one of the server's calls and returns it as the log should hold it.
    fn call(&mut self, _seat: Seat, _call: Call) -> Result<Json, Refusal> {
        Err(ShellRefusal::NotAContest.into())
    }

    /// Lets time pass with no action. For tools only: it has no entry in a log.
    fn advance(&mut self, _by: Advance) -> Result<(), Refusal> {
        Err(ShellRefusal::CannotAdvance.into())
    }

    /// See [`Game::export`].
    fn export(&self) -> Option<Json> {
        None
    }

    /// What `seat` may play now in a contest. Empty for a puzzle.
    fn legal_moves(&self, _seat: Seat) -> Vec<Json> {
        Vec::new()
    }

    /// What a bot would play for the seat that is to move in a contest.
    fn bot_move(&self, _difficulty: crate::contest::Difficulty) -> Option<Value> {
        None
    }

    /// How a contest ended. `None` until it has, and for a puzzle.
    fn verdict(&self) -> Option<Verdict> {
        None
    }
}

/// A game as the registry lists it.
pub struct Erased<G: Game> {
    contest: Option<&'static ContestAdapter<G>>,
    solver: Option<MakeSolver<G>>,
    generator: Option<&'static dyn AnyGenerator>,
}

type MakeSolver<G> = fn(Arc<<G as Game>::Level>) -> Box<dyn AnySolver>;

impl<G: Game> Erased<G> {
    pub const GAME: Self = Self { contest: None, solver: None, generator: None };
}

impl<G: Puzzle> Erased<G> {
    pub const PUZZLE: Self = Self { solver: Some(search::erase::<G>), ..Self::GAME };
}

impl<G: Generate> Erased<G> {
    pub const GENERATED_PUZZLE: Self =
        Self { generator: Some(&Generator::<G>::NEW), ..Self::PUZZLE };
}

impl<G: Contest> Erased<G> {
    pub const CONTEST: Self = Self { contest: Some(&ContestAdapter::NEW), ..Self::GAME };
}

impl<G: Game> AnyGame for Erased<G> {
    fn info(&self) -> GameInfo {
        G::INFO
    }

    fn contest(&self) -> Option<ContestInfo> {
        self.contest.map(|contest| contest.info)
    }

    fn generator(&self) -> Option<&'static dyn AnyGenerator> {
        self.generator
    }

    fn load(&self, source: &Source) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
        let Loaded { header, level, warnings } = level_file::load::<G>(source)?;
        let level = Arc::new(ErasedLevel::<G> {
            level: Arc::new(level),
            contest: self.contest,
            solver: self.solver,
        });
        Ok(Loaded { header, level, warnings })
    }

    fn salvage(&self, source: &Source) -> Salvage {
        level_file::salvage::<G>(source)
    }

    fn level_schema(&self) -> Value {
        level_file::schema::<G>()
    }
}

struct ErasedLevel<G: Game> {
    level: Arc<G::Level>,
    contest: Option<&'static ContestAdapter<G>>,
    solver: Option<MakeSolver<G>>,
}

impl<G: Game> AnyLevel for ErasedLevel<G> {
    fn game(&self) -> GameInfo {
        G::INFO
    }

    fn contest(&self) -> Option<Terms> {
        self.contest.map(|contest| (contest.terms)(&self.level))
    }

    fn solver(&self) -> Option<Box<dyn AnySolver>> {
        self.solver.map(|make| make(Arc::clone(&self.level)))
    }

    fn normalised(&self, header: &Header) -> Json {
        level_file::write::<G>(header, &G::normalise(&self.level))
    }

    fn cells_of(&self, action: &Json) -> Option<Vec<Cell>> {
        G::cells_of(&serde_json::from_str(action.get()).ok()?)
    }

    fn board(&self) -> Json {
        json(&G::board(&self.level))
    }

    fn start(&self, setup: &Setup) -> Box<dyn AnyRun> {
        let level = Arc::clone(&self.level);
        match self.contest {
            Some(contest) => (contest.start)(level, setup),
            None => Box::new(Run::<G>::new(level, setup)),
        }
    }

    fn canonical(&self, action: &Value) -> Result<Json, Refusal> {
        Command::<G::Action>::read(action).map(|command| json(&command))
    }
}

impl<G: Game> AnyRun for Run<G> {
    fn apply(&mut self, seat: Seat, action: &Value) -> Result<Json, Refusal> {
        let command = Command::read(action)?;
        Run::apply(self, seat, &command)?;
        Ok(json(&command))
    }

    fn advance(&mut self, by: Advance) -> Result<(), Refusal> {
        Run::advance(self, by)
    }

    fn export(&self) -> Option<Json> {
        G::export(self.level(), self.state()).map(|draft| json(&draft))
    }

    fn to_move(&self) -> Option<Seat> {
        Run::to_move(self)
    }

    fn status(&self, seat: Seat) -> Status {
        Run::status(self, seat)
    }

    fn view(&self, seat: Seat) -> Json {
        json(&Run::view(self, seat))
    }

    fn guarded_view(&self, seat: Seat) -> Json {
        json(&G::view(self.level(), self.state(), Viewer::at(seat)))
    }

    fn events(&self, seat: Seat) -> Vec<Json> {
        Run::events(self, seat).map(json).collect()
    }

    fn full_view(&self) -> Json {
        json(&G::view(self.level(), self.state(), Viewer::ALL_SEEING))
    }

    fn all_events(&self) -> Vec<Json> {
        Run::all_events(self).map(json).collect()
    }

    fn turns(&self) -> u32 {
        G::turns(self.state())
    }

    fn history(&self) -> Option<History> {
        (G::INFO.kind == GameKind::Puzzle).then(|| {
            let (steps, position) = Run::history(self);
            History {
                start: json(&self.start_view(Seat::FIRST)),
                steps: steps.iter().map(json).collect(),
                position,
                allows_undo: self.allows_undo(),
            }
        })
    }

    fn digest(&self) -> Digest {
        Run::digest(self)
    }

    fn weight(&self) -> usize {
        Run::weight(self)
    }
}

/// Serialises a wire type.
pub fn json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("wire types have string keys and cannot fail")
}
