//! The first moves after which a level can still be won at par.

use std::ops::ControlFlow;

use super::{Aim, Answer, Budget, Flow, Model, Puzzle, SearchProgress, Successors, Watcher, solve};
use crate::core::game::{Seat, Setup};

/// A level with more openings than this needs no more listed.
const MOST_LISTED: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Openings<A> {
    /// A winning line for each first move that has one. Each move is one or more actions.
    pub lines: Vec<Vec<Vec<A>>>,
    /// Whether every other first move is proven to be slower.
    pub is_complete: bool,
}

/// Tries each first move of a level whose best win takes `par` turns.
pub fn openings<G: Puzzle>(
    level: &G::Level,
    par: u32,
    budget: Budget,
    watcher: Watcher,
) -> Openings<G::Action> {
    let start = G::start(level, &Setup::default());
    let mut found = Openings { lines: Vec::new(), is_complete: true };
    for first in first_moves::<G>(level, &start) {
        if found.lines.len() == MOST_LISTED || watcher(&SearchProgress::default()).is_break() {
            return Openings { is_complete: false, ..found };
        }
        let play = |state, action| Some(G::apply(level, &state, Seat::FIRST, action).ok()?.0);
        let Some(state) = first.iter().try_fold(start.clone(), play) else { continue };
        let Some(left) = par.checked_sub(G::turns(&state) - G::turns(&start)) else { continue };

        let mut is_too_slow = false;
        let answer = solve::<G>(level, &state, Aim::Shortest, budget, &mut |progress| {
            is_too_slow = progress.at_least > left;
            let is_decided = is_too_slow || progress.best.is_some_and(|best| best <= left);
            if is_decided { ControlFlow::Break(()) } else { watcher(progress) }
        });
        match answer {
            Answer::Solved(rest) if rest.turns <= left => {
                found.lines.push([first].into_iter().chain(rest.moves).collect());
            }
            Answer::Solved(rest) => found.is_complete &= rest.optimal || is_too_slow,
            Answer::Unsolvable => {}
            Answer::Unknown(_) => found.is_complete &= is_too_slow,
        }
    }
    found
}

/// Where some actions are free, a first action says little, so the model's whole moves are taken.
fn first_moves<'a, G: Puzzle>(
    level: &'a G::Level,
    start: &'a G::State,
) -> Box<dyn Iterator<Item = Vec<G::Action>> + 'a> {
    if !G::HAS_FREE_ACTIONS {
        return Box::new(G::actions(level, start).map(|action| vec![action]));
    }
    let mut model = G::model(level, start);
    let mut moves = Moves(Vec::new());
    let root = model.root();
    let _ = model.expand(&root, &mut moves);
    Box::new(moves.0.into_iter())
}

struct Moves<A>(Vec<Vec<A>>);

impl<M: Model> Successors<M> for Moves<M::Action> {
    fn reach(&mut self, _: &M::Node, _: u32, actions: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.0.push(actions());
        ControlFlow::Continue(())
    }

    fn win(&mut self, _: u32, actions: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.0.push(actions());
        ControlFlow::Continue(())
    }

    fn discard(&mut self) -> Flow {
        ControlFlow::Continue(())
    }
}
