//! A game and its levels behind [`AnyGame`] and [`AnyLevel`].

use std::sync::Arc;

use serde_json::Value;

use super::run::SimulationRun;
use super::{AnyGame, AnyLevel, AnyRun};
use crate::core::command::{Command, Refusal};
use crate::core::game::{ActionPlace, Game, GameInfo, Setup};
use crate::core::json::{Json, json, parse};
use crate::core::miniature;
use crate::core::problem::Problem;
use crate::core::run::Run;
use crate::core::simulation::Simulation;
use crate::engine::contest::{Contest, ContestInfo, ContestRun, ContestSettings};
use crate::engine::generate::{AnyGenerator, Generate, Generator};
use crate::engine::level_file::{self, Header, Loaded, Salvage, Source};
use crate::engine::search::{self, AnySolver, Puzzle};

/// A game as the registry lists it.
///
/// Each constant captures the entry points of the traits that it names, so that the rest of this
/// file needs to know only that it has a [`Game`].
pub struct Erased<G: Game> {
    start: fn(Arc<G::Level>, &Setup) -> Box<dyn AnyRun>,
    solver: Option<MakeSolver<G>>,
    generator: Option<&'static dyn AnyGenerator>,
    contest: Option<ContestInfo>,
    contest_settings: fn(&G::Level) -> Option<ContestSettings>,
}

type MakeSolver<G> = fn(Arc<<G as Game>::Level>) -> Box<dyn AnySolver>;

impl<G: Puzzle> Erased<G> {
    pub const PUZZLE: Self = Self {
        start: |level, setup| Box::new(Run::<G>::new(level, setup)),
        solver: Some(search::erase::<G>),
        generator: None,
        contest: None,
        contest_settings: |_| None,
    };
}

impl<G: Generate> Erased<G> {
    pub const GENERATED_PUZZLE: Self =
        Self { generator: Some(&Generator::<G>::NEW), ..Self::PUZZLE };
}

impl<G: Puzzle + Simulation> Erased<G> {
    pub const SIMULATED_PUZZLE: Self = Self {
        start: |level, setup| Box::new(SimulationRun(Run::<G>::new(level, setup))),
        ..Self::PUZZLE
    };
}

impl<G: Contest> Erased<G> {
    pub const CONTEST: Self = Self {
        start: |level, setup| Box::new(ContestRun::<G>::new(level, setup)),
        solver: None,
        generator: None,
        contest: Some(G::CONTEST),
        contest_settings: |level| {
            Some(ContestSettings {
                info: G::CONTEST,
                level_clock: G::level_clock(level),
                secret_file: G::is_secret(level),
            })
        },
    };
}

impl<G: Game> AnyGame for Erased<G> {
    fn info(&self) -> GameInfo {
        G::INFO
    }

    fn contest(&self) -> Option<ContestInfo> {
        self.contest
    }

    fn generator(&self) -> Option<&'static dyn AnyGenerator> {
        self.generator
    }

    fn load(&self, source: &Source) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
        let Loaded { header, level, warnings } = level_file::load::<G>(source)?;
        let level = Arc::new(ErasedLevel { game: Self { ..*self }, level: Arc::new(level) });
        Ok(Loaded { header, level, warnings })
    }

    fn salvage(&self, source: &Source) -> Salvage {
        level_file::salvage::<G>(source)
    }

    fn level_schema(&self) -> Value {
        level_file::schema::<G>()
    }

    fn miniature(&self, board: &Json, view: &Json) -> Vec<String> {
        let position = parse(board).ok().zip(parse(view).ok());
        let features = position.map(|(board, view)| G::miniature(&board, &view));
        miniature::rows(&features.unwrap_or_default())
    }
}

struct ErasedLevel<G: Game> {
    game: Erased<G>,
    level: Arc<G::Level>,
}

impl<G: Game> AnyLevel for ErasedLevel<G> {
    fn game(&self) -> GameInfo {
        G::INFO
    }

    fn contest(&self) -> Option<ContestSettings> {
        (self.game.contest_settings)(&self.level)
    }

    fn solver(&self) -> Option<Box<dyn AnySolver>> {
        self.game.solver.map(|make| make(Arc::clone(&self.level)))
    }

    fn normalised(&self, header: &Header) -> Json {
        level_file::write::<G>(header, &G::normalise(&self.level))
    }

    fn with_blank_rows(&self, header: &Header) -> Json {
        let mut draft = G::normalise(&self.level);
        G::add_blank_rows(&mut draft);
        level_file::write::<G>(header, &draft)
    }

    fn board(&self) -> Json {
        json(&G::board(&self.level))
    }

    fn in_setting(&self, setting: &str) -> Option<Arc<dyn AnyLevel>> {
        let level = Arc::new(G::in_setting(&self.level, setting)?);
        Some(Arc::new(Self { game: Erased { ..self.game }, level }))
    }

    fn start(&self, setup: &Setup) -> Box<dyn AnyRun> {
        (self.game.start)(Arc::clone(&self.level), setup)
    }

    fn canonical(&self, action: &Value) -> Result<Json, Refusal> {
        Command::<G::Action>::read(action).map(|command| json(&command))
    }

    fn place_of(&self, action: &Json) -> ActionPlace {
        parse(action).map_or(ActionPlace::FirstEvent, |action| G::place_of(&action))
    }
}
