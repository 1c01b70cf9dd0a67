//! The games, and the registry that finds them by name.

pub mod charges;
pub mod ctf;
pub mod grid;
pub mod mines;
pub mod reactor;

use std::sync::Arc;

use crate::erased::{AnyGame, AnyLevel, Erased};
use crate::level_file::{Loaded, Problem, Source};

/// Every game, in the order that players meet them. A superseded rules version stays in this
/// list, after its successor, so that old sessions keep replaying under it.
static REGISTRY: &[&dyn AnyGame] = &[
    &Erased::<charges::Charges>::GENERATED_PUZZLE,
    &Erased::<grid::Grid>::GENERATED_PUZZLE,
    &Erased::<reactor::Reactor>::PUZZLE,
    &Erased::<mines::Mines>::CONTEST,
    &Erased::<ctf::Ctf>::CONTEST,
];

/// The game of a level file that names none.
const DEFAULT_GAME: &str = "charges";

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
pub fn load_level(bytes: &[u8]) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
    let source = Source::decode(bytes).map_err(|problem| vec![problem])?;
    named_by(&source).map_err(|problem| vec![problem])?.load(&source)
}

/// The game that a level file is for.
pub fn named_by(source: &Source) -> Result<&'static dyn AnyGame, Problem> {
    let (id, line) = source.declared_game().unwrap_or((DEFAULT_GAME.to_owned(), 1));
    find(&id).ok_or_else(|| {
        let known: Vec<_> = all().map(|game| game.info().id).collect();
        let message = format!("There is no game `{id}`. The games are: {}.", known.join(", "));
        Problem::new(message).on_line(line)
    })
}
