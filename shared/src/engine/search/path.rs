//! Turning a line of nodes into actions, and having the real rules confirm that they win.

use std::ops::ControlFlow;

use super::Solution;
use super::model::{Flow, Model, Puzzle, Successors};
use super::tree::Record;
use crate::core::game::{Seat, Status};

/// A win as the model sees it. Moves are not stored during a search, which keeps its records small.
pub(super) struct NodePath<N> {
    /// From the root to the node with the winning move, each with the turns taken to reach it.
    stops: Vec<(N, u32)>,
    pub turns: u32,
}

impl<N: Clone + Eq> NodePath<N> {
    pub fn new(path: &[&Record<N>], turns: u32) -> Self {
        let stops = path.iter().map(|record| (record.node.clone(), record.turns)).collect();
        Self { stops, turns }
    }

    /// `None` if the model and the rules disagree.
    pub fn confirm<G: Puzzle>(
        &self,
        model: &mut impl Model<Node = N, Action = G::Action>,
        level: &G::Level,
        start: &G::State,
        optimal: bool,
    ) -> Option<Solution<G::Action>> {
        let mut moves = self.moves(model)?;
        G::polish(level, start, &mut moves);
        let status = |state: &G::State| G::status(level, state, Seat::FIRST);
        let end = moves.iter().flatten().try_fold(start.clone(), |state, action| {
            (status(&state) == Status::Playing).then_some(())?;
            Some(G::apply(level, &state, Seat::FIRST, action).ok()?.0)
        })?;
        let turns = G::turns(&end).checked_sub(G::turns(start))?;
        // An unproven line may have been shortened after its turns were added up.
        let is_as_claimed = if optimal { turns == self.turns } else { turns <= self.turns };
        (status(&end) == Status::Won && is_as_claimed).then_some(Solution { turns, optimal, moves })
    }

    fn moves<M: Model<Node = N>>(&self, model: &mut M) -> Option<Vec<Vec<M::Action>>> {
        let ends = self.stops.iter().skip(1).map(|(node, turns)| (Some(node), *turns));
        let legs = self.stops.iter().zip(ends.chain([(None, self.turns)]));
        legs.map(|((from, set_out), (to, arrived))| {
            let mut wanted = WantedMove { to, within: arrived - set_out, actions: None };
            let _ = model.expand(from, &mut wanted);
            wanted.actions
        })
        .collect()
    }
}

/// Picks one move out of an expansion.
struct WantedMove<'a, M: Model> {
    /// `None` for a win.
    to: Option<&'a M::Node>,
    within: u32,
    actions: Option<Vec<M::Action>>,
}

impl<M: Model> WantedMove<'_, M> {
    fn offer(
        &mut self,
        to: Option<&M::Node>,
        turns: u32,
        actions: impl FnOnce() -> Vec<M::Action>,
    ) -> Flow {
        if turns > self.within || to != self.to {
            return ControlFlow::Continue(());
        }
        self.actions = Some(actions());
        ControlFlow::Break(())
    }
}

impl<M: Model> Successors<M> for WantedMove<'_, M> {
    fn reach(
        &mut self,
        node: &M::Node,
        turns: u32,
        actions: impl FnOnce() -> Vec<M::Action>,
    ) -> Flow {
        self.offer(Some(node), turns, actions)
    }

    fn win(&mut self, turns: u32, actions: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.offer(None, turns, actions)
    }

    fn discard(&mut self) -> Flow {
        ControlFlow::Continue(())
    }
}
