//! Making a puzzle, and reading those that are shipped.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use turnstone_shared::api::{LevelId, Rating};
use turnstone_shared::core::digest::Digest;
use turnstone_shared::core::json::Json;
use turnstone_shared::core::random::Random;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::generate::{AnyGenerator, Generated, Request, Theme, USUAL_EFFORT};
use turnstone_shared::engine::level_file::Header;
use turnstone_shared::engine::search::Flow;

use crate::scoring::training;
use crate::services::catalog::load_valid;
use crate::store::{NewPuzzle, NewRevision};

/// Of its id, for a name that is short enough to say.
const NAME_DIGITS: usize = 5;

/// A proven puzzle, as a line of a game's `training.jsonl` holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub id: LevelId,
    pub name: String,
    pub difficulty: Rating,
    pub par: u32,
    /// Those that it needs, of the ones that can be asked for.
    pub mechanics: Vec<String>,
    pub proof: Vec<Json>,
    /// In its normal form, so that storing it needs no check.
    pub level: Json,
}

/// A game that has a generator.
#[derive(Clone, Copy)]
pub struct Maker {
    pub game: &'static dyn AnyGame,
    generator: &'static dyn AnyGenerator,
}

impl Maker {
    pub fn of(game: &'static dyn AnyGame) -> Option<Self> {
        Some(Self { game, generator: game.generator()? })
    }

    pub fn id(self) -> &'static str {
        self.game.info().id
    }

    pub fn themes(self) -> &'static [Theme] {
        self.generator.themes()
    }

    /// Those that can be asked for, which are those of the generator's themes.
    pub fn mechanics(self) -> Vec<&'static str> {
        let needs = self.themes().iter().flat_map(|theme| theme.needs);
        let mut mechanics: Vec<_> = needs.copied().collect();
        mechanics.sort_unstable();
        mechanics.dedup();
        mechanics
    }

    /// The seed picks one of the themes that need the mechanic.
    pub fn request(
        self,
        mechanic: Option<&str>,
        difficulty: Rating,
        seed: &str,
    ) -> Option<Request> {
        let fits = |theme: &&Theme| mechanic.is_none_or(|name| theme.needs.contains(&name));
        let themes: Vec<_> = self.themes().iter().filter(fits).collect();
        Some(request(Random::from_seed(seed).pick(&themes)?, difficulty, seed))
    }

    /// A long computation, which `watcher` can stop.
    pub fn make(self, request: &Request, mut watcher: impl FnMut() -> Flow) -> Result<Puzzle> {
        let Generated { file, proof, estimate, mut needs } =
            self.generator.generate(request, &Header::default(), &mut |_| watcher())?;
        let fingerprint = self.generator.fingerprint(&file).context("the level is not valid")?;
        let name = format!("Puzzle {}", fingerprint.to_string()[..NAME_DIGITS].to_uppercase());
        let header = Header { id: None, name: name.clone() };
        let offered = self.mechanics();
        needs.retain(|mechanic| offered.contains(&mechanic.as_str()));
        Ok(Puzzle {
            id: LevelId::of_training(self.id(), fingerprint),
            name,
            difficulty: estimate.rating,
            par: estimate.par,
            mechanics: needs,
            proof,
            level: self.dress(load_valid(self.game, &file)?.level, fingerprint).normalised(&header),
        })
    }

    /// Puts a level in one of the game's settings, so that a series does not all look alike.
    fn dress(self, level: Arc<dyn AnyLevel>, fingerprint: Digest) -> Arc<dyn AnyLevel> {
        let schema = self.game.level_schema();
        let settings = schema["properties"]["setting"]["enum"].as_array();
        let setting = settings.and_then(|all| all.iter().cycle().nth(fingerprint.0[0].into()));
        setting.and_then(|name| level.in_setting(name.as_str()?)).unwrap_or(level)
    }

    pub fn for_storing(self, puzzle: Puzzle) -> NewPuzzle {
        NewPuzzle {
            estimate: training::estimate(puzzle.difficulty),
            mechanics: puzzle.mechanics,
            revision: NewRevision {
                level: puzzle.id,
                game: self.game.info(),
                name: puzzle.name,
                file: puzzle.level,
                proof: Some(puzzle.proof.into_iter().collect()),
                par: Some(puzzle.par),
                difficulty: Some(puzzle.difficulty),
            },
        }
    }
}

/// An easy puzzle is soon found, so it is given less effort.
pub fn request(theme: &Theme, difficulty: Rating, seed: &str) -> Request {
    let effort = if difficulty < Rating::MEDIUM { USUAL_EFFORT / 2 } else { USUAL_EFFORT };
    Request { difficulty: Some(difficulty), effort, ..theme.request(seed) }
}

/// Reads a `training.jsonl`.
pub fn read_stock(text: &str) -> Result<Vec<Puzzle>> {
    let read = |(number, line)| {
        serde_json::from_str(line).with_context(|| format!("in line {number} of training.jsonl"))
    };
    (1..).zip(text.lines()).map(read).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use turnstone_shared::engine::proof::Proof;
    use turnstone_shared::engine::search::{Aim, Answer, AnySolver, Budget, unwatched};

    use super::*;
    use crate::services::catalog::shipped::campaigns;

    fn stocks() -> impl Iterator<Item = (Maker, Vec<Puzzle>)> {
        campaigns().unwrap().iter().filter_map(|campaign| {
            Some((Maker::of(campaign.game)?, read_stock(campaign.training.unwrap()).unwrap()))
        })
    }

    fn par(solver: &dyn AnySolver) -> Option<u32> {
        match solver.solve(Aim::Shortest, Budget::default(), &mut unwatched) {
            Answer::Solved(solution) if solution.optimal => Some(solution.turns),
            Answer::Unsolvable => None,
            unsettled => panic!("{unsettled:?}"),
        }
    }

    #[test]
    fn every_shipped_puzzle_is_proven_needs_its_mechanics_and_is_no_other_turned_round() {
        for (maker, stock) in stocks() {
            let mut ids = BTreeSet::new();
            for Puzzle { id, name, par: claimed, mechanics, proof, level: file, .. } in stock {
                let fingerprint = maker.generator.fingerprint(file.get()).unwrap();
                assert_eq!(id, LevelId::of_training(maker.id(), fingerprint));
                let level =
                    maker.dress(load_valid(maker.game, file.get()).unwrap().level, fingerprint);
                assert_eq!(level.normalised(&Header { id: None, name }).get(), file.get());
                assert_eq!(Proof::from_iter(proof).turns(&*level), Ok(claimed), "{id}");
                let solver = level.solver().unwrap();
                assert_eq!(par(&*solver), Some(claimed), "{id}");
                for mechanic in mechanics {
                    let without = solver.without(&mechanic).unwrap();
                    assert_ne!(par(&*without), Some(claimed), "{id} without {mechanic}");
                }
                assert!(ids.insert(id));
            }
        }
    }

    #[test]
    fn puzzles_are_put_in_different_settings() {
        for (maker, stock) in stocks() {
            let level = load_valid(maker.game, stock[0].level.get()).unwrap().level;
            let board = |byte| maker.dress(level.clone(), Digest([byte; 16])).board().to_string();
            assert_ne!(board(0), board(1));
        }
    }

    #[test]
    fn the_stock_has_every_mechanic_and_enough_near_a_newcomer() {
        for (maker, stock) in stocks() {
            for mechanic in maker.mechanics() {
                let needing =
                    stock.iter().filter(|it| it.mechanics.iter().any(|it| it == mechanic));
                assert!(needing.count() >= training::AHEAD, "{} {mechanic}", maker.id());
            }
            let aim = training::aim(Default::default());
            let gaps = stock.iter().map(|it| (training::estimate(it.difficulty) - aim).abs());
            assert!(gaps.filter(|&gap| gap <= training::NEAR).count() > 2 * training::AHEAD);
        }
    }
}
