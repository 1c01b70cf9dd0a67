//! What a game supplies in order to be solved.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::Previewed;
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::Game;

/// A game for one seat, without secrets or chance, that the search can solve.
pub trait Puzzle: Previewed {
    /// The ideas that a level can be tested for needing.
    const MECHANICS: &'static [Mechanic<Self>];

    /// Whether some actions cost no turn. If not, each costs exactly one, and the
    /// [plain](super::plain) search can stop at the first win that it sees.
    const HAS_FREE_ACTIONS: bool = false;

    /// How many moves of a winning line a hint shows to [`Puzzle::focus`].
    const FOCUS_MOVES: usize = 1;

    /// The search's picture of the game from `state`, which is still being played.
    fn model(level: &Self::Level, state: &Self::State) -> impl Model<Action = Self::Action>;

    /// Rewrites a winning line from `state` in the way that a person would play it, in as many
    /// turns. The rules confirm the line afterwards.
    fn polish(_level: &Self::Level, _state: &Self::State, _moves: &mut [Vec<Self::Action>]) {}

    /// Where a player should look to find the line that begins with `actions`.
    fn focus(level: &Self::Level, state: &Self::State, actions: &[Self::Action]) -> Vec<Cell>;

    /// Every legal action, for the [plain](super::plain) search. Illegal ones do no harm.
    fn actions(level: &Self::Level, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// The actions that [`Puzzle::actions`] leaves out, as other ways to say one that it gives.
    fn synonyms() -> Vec<Self::Action> {
        Vec::new()
    }

    /// Writes what tells positions apart, for analytics and the [plain](super::plain) search. It must
    /// leave out the turn number, or that search cannot exhaust a level in which turns can be wasted.
    fn encode_position(level: &Self::Level, state: &Self::State, encoder: &mut Encoder);
}

/// A rule that can be switched off.
pub struct Mechanic<G: Game> {
    /// As `solve --without` and a campaign's `teaches` spell it.
    pub name: &'static str,
    /// What switching it off does, as a sentence.
    pub effect: &'static str,
    /// The same level, played without the rule.
    pub switch_off: fn(&G::Level) -> G::Level,
}

/// Whether an expansion should go on. Pass it up with `?`.
pub type Flow = ControlFlow<()>;

/// A game's positions and moves, in the form that is fastest to search.
///
/// Methods take `&mut self` so that a model can keep caches and scratch space, but their results
/// must depend on their arguments alone: a winning line is recovered by expanding its nodes again.
pub trait Model {
    type Action;
    /// A position that is still being played. Keep it small, and make positions with the same
    /// future equal: hold ages, never the turn number.
    type Node: Clone + Eq + Hash;

    /// The position that the search begins at.
    fn root(&mut self) -> Self::Node;

    /// Tells `next` about each move from `node`.
    fn expand(&mut self, node: &Self::Node, next: &mut impl Successors<Self>) -> Flow;

    /// A number of turns that no win from `node` can beat, or `None` if there is provably no win.
    /// Proofs rest on it, so it must never overestimate. A win that meets it ends the search at
    /// once, so where every win costs a turn, give at least 1.
    fn bound(&mut self, node: &Self::Node) -> Option<u32>;

    /// How unpromising `node` looks after `turns` turns, on any scale: the lowest is tried first.
    /// Nothing is proven by it. A model gives it for every node or for none.
    fn guide(&mut self, _node: &Self::Node, _turns: u32) -> Option<u32> {
        None
    }

    /// Whether the moves given so far left out none that could be better. It is asked when the
    /// search ends. If not, nothing is called optimal or unsolvable.
    fn is_exhaustive(&self) -> bool {
        true
    }

    /// The memory that a copy of `node` owns beyond its own size.
    fn heap_bytes(_node: &Self::Node) -> usize {
        0
    }

    /// The memory of the model's own caches, which counts against the budget.
    fn cache_bytes(&self) -> usize {
        0
    }
}

/// Receives the moves from one node.
///
/// `turns` is what the move adds to [`Game::turns`], and may be 0. `actions` spells the move out
/// for the real rules, and is called only for the moves of a winning line.
pub trait Successors<M: Model + ?Sized> {
    /// A move after which play goes on. `node` is copied only if it is new.
    fn reach(
        &mut self,
        node: &M::Node,
        turns: u32,
        actions: impl FnOnce() -> Vec<M::Action>,
    ) -> Flow;

    /// A move that wins.
    fn win(&mut self, turns: u32, actions: impl FnOnce() -> Vec<M::Action>) -> Flow;

    /// A move that was tried and came to nothing. It counts against the budget, so that even an
    /// expansion with millions of losing moves can be stopped.
    fn discard(&mut self) -> Flow;

    /// A model with very many moves can give the promising ones first, and then ask whether the
    /// rest, none of which wins in under `turns`, are wanted yet. If not it may end the expansion,
    /// and the node is expanded again when they are.
    fn wants(&mut self, _turns: u32) -> bool {
        true
    }
}
