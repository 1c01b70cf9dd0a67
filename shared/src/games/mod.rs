//! The games, and the registry that finds them by name.

pub mod charges;
pub mod ctf;
pub mod grid;
pub mod mines;
pub mod reactor;

use std::sync::Arc;

use crate::core::problem::Problem;
use crate::engine::erased::{AnyGame, AnyLevel, AnyRun, Erased};
use crate::engine::level_file::{Loaded, Source};
use crate::engine::replay::{Replay, ReplayError};

/// Every game, in the order that players meet them. A superseded rules version stays in this
/// list, after its successor, so that old sessions keep replaying under it.
static REGISTRY: &[&dyn AnyGame] = &[
    &Erased::<charges::Charges>::GENERATED_PUZZLE,
    &Erased::<grid::Grid>::GENERATED_PUZZLE,
    &Erased::<reactor::Reactor>::SIMULATED_PUZZLE,
    &Erased::<mines::Mines>::CONTEST,
    &Erased::<ctf::Ctf>::CONTEST,
];

/// The game of a level file that names none.
pub const DEFAULT_GAME: &str = "charges";

/// Each game at its current rules version.
pub fn all() -> impl Iterator<Item = &'static dyn AnyGame> {
    let is_current = |game: &&dyn AnyGame| {
        find(game.info().id).is_some_and(|current| current.info() == game.info())
    };
    REGISTRY.iter().copied().filter(is_current)
}

/// A game at its current rules version.
pub fn find(id: &str) -> Option<&'static dyn AnyGame> {
    REGISTRY.iter().copied().find(|game| game.info().id == id)
}

pub fn find_version(id: &str, rules_version: u32) -> Option<&'static dyn AnyGame> {
    REGISTRY
        .iter()
        .copied()
        .find(|game| (game.info().id, game.info().rules_version) == (id, rules_version))
}

/// Reads a level file as it was saved, for whichever game it names.
///
/// # Errors
/// Everything that is wrong with it.
pub fn load_level(bytes: &[u8]) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
    let source = Source::decode(bytes).map_err(|problem| vec![problem])?;
    named_by(&source).map_err(|problem| vec![problem])?.load(&source)
}

/// The game that a level file is for.
///
/// # Errors
/// If it names a game that there is not.
pub fn named_by(source: &Source) -> Result<&'static dyn AnyGame, Problem> {
    let (id, line) = source.declared_game().unwrap_or((DEFAULT_GAME.to_owned(), 1));
    find(&id).ok_or_else(|| {
        let known: Vec<_> = all().map(|game| game.info().id).collect();
        let message = format!("There is no game `{id}`. The games are: {}.", known.join(", "));
        Problem::new(message).on_line(line)
    })
}

/// Loads a replay's level under the rules that it was recorded with.
///
/// # Errors
/// If this release lacks those rules, or they refuse the level.
pub fn load_replay_level(replay: &Replay) -> Result<Loaded<Arc<dyn AnyLevel>>, ReplayError> {
    let game = find_version(&replay.game, replay.rules_version).ok_or_else(|| {
        ReplayError::UnknownRules { game: replay.game.clone(), rules_version: replay.rules_version }
    })?;
    let source =
        Source::stored(replay.level.get()).map_err(|problem| ReplayError::Level(vec![problem]))?;
    game.load(&source).map_err(ReplayError::Level)
}

/// Plays a whole replay again, and returns the run at its end.
///
/// # Errors
/// As [`load_replay_level`], or the first action that differs from its record.
pub fn verify_replay(replay: &Replay) -> Result<Box<dyn AnyRun>, ReplayError> {
    replay.play_through(&*load_replay_level(replay)?.level, |_, _| {})
}
