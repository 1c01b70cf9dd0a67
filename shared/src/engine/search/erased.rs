//! The solver with its game's types erased, for commands and routes.

use std::sync::Arc;

use super::hint::{self, Hint, HintStep, Outlook};
use super::learner::{self, Learner};
use super::noisy::NoisySolver;
use super::{
    Aim, Answer, AnyNoisySolver, Budget, CarelessPlayer, Estimate, Openings, Precision, Puzzle,
    Trial, Watcher, careless_win, estimate, openings, solve, trial,
};
use crate::core::command::Refusal;
use crate::core::game::Setup;
use crate::core::history::History;
use crate::core::json::{Json, json, parse};
use crate::core::random::Random;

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

    /// A player that slips. It follows `proof` if given one, and otherwise searches for a win now.
    fn noisy(&self, proof: Option<&[Json]>) -> Box<dyn AnyNoisySolver>;

    /// The actions of a session in which a learner has at most so many tries, undos and restarts
    /// included.
    fn sit(
        &self,
        proof: &[Json],
        learner: &mut Learner,
        tries: usize,
        random: &mut Random,
    ) -> Vec<Json>;

    /// The level's difficulty, judged along a proof. `None` if that does not win, or if stopped.
    fn estimate(&self, proof: &[Json], watcher: Watcher) -> Option<Estimate>;

    /// How the careless players without undo fare, if the best win takes `par` turns. It is the
    /// cheap part of an estimate. `None` if stopped.
    fn trial(&self, par: u32, seed: &str, watcher: Watcher) -> Option<Trial>;

    /// The moves of a player's shortest win among the tries that an estimate gives it.
    fn careless_win(
        &self,
        player: CarelessPlayer,
        par: u32,
        watcher: Watcher,
    ) -> Option<Vec<Vec<Json>>>;

    /// Whether a win is left after these moves from the start.
    fn outlook(&self, line: &[&Json], budget: Budget, watcher: Watcher) -> Outlook;

    /// The first moves that win in `par` turns, which must be the fewest possible.
    fn openings(&self, par: u32, budget: Budget, watcher: Watcher) -> Openings<Json>;

    /// A hint for the position that a run of this level is in. A `proof`, which may be empty, saves
    /// the search for as long as it still wins at par.
    ///
    /// # Errors
    /// If the history is not one that this level allows.
    fn hint(
        &self,
        history: &History,
        proof: &[Json],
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

    fn openings(&self, par: u32, budget: Budget, watcher: Watcher) -> Openings<Json> {
        let Openings { lines, is_complete } = openings::<G>(&self.0, par, budget, watcher);
        let erase = |actions: &Vec<G::Action>| actions.iter().map(json).collect();
        Openings {
            lines: lines.iter().map(|line| line.iter().map(erase).collect()).collect(),
            is_complete,
        }
    }

    fn noisy(&self, proof: Option<&[Json]>) -> Box<dyn AnyNoisySolver> {
        Box::new(NoisySolver::<G>::new(Arc::clone(&self.0), proof.and_then(read::<G>)))
    }

    fn sit(
        &self,
        proof: &[Json],
        learner: &mut Learner,
        tries: usize,
        random: &mut Random,
    ) -> Vec<Json> {
        let proof = read::<G>(proof).unwrap_or_default();
        learner::sit::<G>(&self.0, &proof, learner, tries, random).iter().map(json).collect()
    }

    fn estimate(&self, proof: &[Json], watcher: Watcher) -> Option<Estimate> {
        estimate::<G>(&self.0, &read::<G>(proof)?, Precision::Full, watcher)
    }

    fn trial(&self, par: u32, seed: &str, watcher: Watcher) -> Option<Trial> {
        trial::<G>(&self.0, par, seed, watcher)
    }

    fn careless_win(
        &self,
        player: CarelessPlayer,
        par: u32,
        watcher: Watcher,
    ) -> Option<Vec<Vec<Json>>> {
        let moves = careless_win::<G>(&self.0, player, par, watcher)?;
        Some(moves.iter().map(|actions| actions.iter().map(json).collect()).collect())
    }

    fn outlook(&self, line: &[&Json], budget: Budget, watcher: Watcher) -> Outlook {
        let line: Option<Vec<_>> = line.iter().map(|action| parse(action).ok()).collect();
        let state =
            line.and_then(|line| hint::watched_replay::<G>(&self.0, &line, watcher).ok()?);
        match state.map(|state| solve::<G>(&self.0, &state, Aim::AnyWin, budget, watcher)) {
            Some(Answer::Solved(_)) => Outlook::Winnable,
            Some(Answer::Unsolvable) => Outlook::Lost,
            Some(Answer::Unknown(_)) | None => Outlook::Unknown,
        }
    }

    fn hint(
        &self,
        history: &History,
        proof: &[Json],
        step: HintStep,
        budget: Budget,
        watcher: Watcher,
    ) -> Result<Hint, Refusal> {
        let line: Result<Vec<_>, _> = history.moves().iter().map(parse).collect();
        let line = line.map_err(Refusal::malformed)?;
        read::<G>(proof)
            .and_then(|proof| hint::hint_from_proof::<G>(&self.0, &line, &proof, step))
            .map_or_else(|| hint::hint::<G>(&self.0, &line, step, budget, watcher), Ok)
    }
}

fn read<G: Puzzle>(actions: &[Json]) -> Option<Vec<G::Action>> {
    actions.iter().map(|action| parse(action).ok()).collect()
}
