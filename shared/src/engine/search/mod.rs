//! One search for every puzzle game, from any position.
//!
//! A game describes its positions as a [`Model`], and [`solve`] runs A* over it. If the model has
//! a guide, a second search follows that and shares the effort, so that there can be a win to show
//! where a proof is out of reach. Every win is replayed through the real rules before it is
//! reported. There is no clock here: a [`Budget`] or the caller's [`Watcher`] ends a long search.

mod budget;
mod careless;
mod erased;
mod estimate;
mod explorer;
mod hint;
mod learner;
mod model;
mod noisy;
mod openings;
mod path;
pub mod plain;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub(crate) mod toy;
mod tree;

use self::budget::Meter;
pub use self::budget::{Budget, SearchProgress, Watcher, unwatched};
pub use self::careless::{
    CarelessPlayer, Greed, Habit, Lookahead, Preview, Previewed, Tally, Trial, careless_win, trial,
};
pub use self::erased::{AnySolver, MechanicInfo, erase};
pub use self::estimate::{Census, Estimate, Precision, estimate};
use self::explorer::{Exploration, Explorer, Order};
pub use self::hint::{Hint, HintStep, Outlook, hint};
pub use self::learner::Learner;
pub use self::model::{Flow, Mechanic, Model, Puzzle, Successors};
pub use self::noisy::AnyNoisySolver;
pub use self::openings::{Openings, openings};
use crate::core::game::{Seat, Status};

/// What the caller needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The fewest turns: the search goes on until it has a proof or its budget ends.
    Shortest,
    /// Whether there is a win at all: the search ends at the first.
    AnyWin,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer<A> {
    Solved(Solution<A>),
    /// Proven: no line of play wins.
    Unsolvable,
    Unknown(Inconclusive),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution<A> {
    /// Counted from the position that the search began at.
    pub turns: u32,
    /// Whether it is proven that no win takes fewer turns.
    pub optimal: bool,
    /// The winning line. Each move is one or more of the game's actions.
    pub moves: Vec<Vec<A>>,
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inconclusive {
    #[error("the search reached its limit of positions")]
    Nodes,
    #[error("the search reached its limit of memory")]
    Memory,
    #[error("the search was stopped")]
    Stopped,
    #[error("no move that the search tries wins, but it does not try them all")]
    Incomplete,
    #[error("the rules did not confirm the win that the search found, which is a bug")]
    Unconfirmed,
}

impl<A> Answer<A> {
    pub fn solution(&self) -> Option<&Solution<A>> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable | Self::Unknown(_) => None,
        }
    }

    pub fn map<B>(self, convert: impl Fn(&A) -> B) -> Answer<B> {
        match self {
            Self::Solved(Solution { turns, optimal, moves }) => {
                let moves = moves.iter().map(|actions| actions.iter().map(&convert).collect());
                Answer::Solved(Solution { turns, optimal, moves: moves.collect() })
            }
            Self::Unsolvable => Answer::Unsolvable,
            Self::Unknown(reason) => Answer::Unknown(reason),
        }
    }
}

impl<A> Solution<A> {
    pub fn actions(&self) -> impl Iterator<Item = &A> {
        self.moves.iter().flatten()
    }
}

/// Searches for a win from `state`. The watcher's last call has the final figures.
pub fn solve<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    aim: Aim,
    budget: Budget,
    watcher: Watcher,
) -> Answer<G::Action> {
    if let Some(answer) = decided::<G>(level, state) {
        return answer;
    }
    let mut model = G::model(level, state);
    let mut meter = Meter::new(budget, watcher);
    let root = model.root();
    let (win, proof) = explore(&mut model, &root, aim, &mut meter);
    meter.report();
    let proof =
        proof.and_then(|()| model.is_exhaustive().then_some(()).ok_or(Inconclusive::Incomplete));
    match (win, proof) {
        (Some(line), _) => line
            .confirm::<G>(&mut model, level, state, proof.is_ok())
            .map_or(Answer::Unknown(Inconclusive::Unconfirmed), Answer::Solved),
        (None, Ok(())) => Answer::Unsolvable,
        (None, Err(reason)) => Answer::Unknown(reason),
    }
}

/// The answer for a game that is already over.
fn decided<G: Puzzle>(level: &G::Level, state: &G::State) -> Option<Answer<G::Action>> {
    match G::status(level, state, Seat::FIRST) {
        Status::Playing => None,
        Status::Won => Some(Answer::Solved(Solution { turns: 0, optimal: true, moves: vec![] })),
        Status::Lost | Status::Draw => Some(Answer::Unsolvable),
    }
}

/// Returns the best win found, and whether the model is proven to hold no better one. If the meter
/// starts with a best, only a win that beats it is looked for.
fn explore<M: Model>(
    model: &mut M,
    root: &M::Node,
    aim: Aim,
    meter: &mut Meter,
) -> (Option<path::NodePath<M::Node>>, Result<(), Inconclusive>) {
    let has_ceiling = meter.progress.best.is_some();
    let mut explorers = vec![Explorer::new(model, root, Order::Bound)];
    if model.guide(root, 0).is_some() {
        explorers.push(Explorer::new(model, root, Order::Guide));
    }
    let mut best = None;
    loop {
        let held: usize = explorers.iter().map(Explorer::bytes).sum();
        let Some(explorer) = explorers.iter_mut().min_by_key(|explorer| explorer.effort()) else {
            return (best, Err(Inconclusive::Memory));
        };
        let held_by_others = held - explorer.bytes() + model.cache_bytes();
        match explorer.step(model, meter, held_by_others, &mut best) {
            Exploration::Searching => {}
            // The guide takes no shorter way to a node, so under a ceiling it can miss a win.
            Exploration::Exhausted if has_ceiling && explorer.order() == Order::Guide => {
                drop(explorers.pop());
            }
            Exploration::Exhausted => return (best, Ok(())),
            // The proving search is dropped first, which leaves its memory to the guided one.
            Exploration::Halted(Inconclusive::Memory) => drop(explorers.remove(0)),
            Exploration::Halted(reason) => return (best, Err(reason)),
        }
        if best.is_some() {
            if aim == Aim::AnyWin {
                return (best, Err(Inconclusive::Stopped));
            }
            explorers.retain(|explorer| explorer.order() == Order::Bound);
        }
    }
}
