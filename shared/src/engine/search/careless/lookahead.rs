//! What a game supplies so that careless players can try its levels.

use std::hash::Hash;

use crate::core::game::Game;
use crate::core::random::Random;

/// A puzzle whose board previews a move before it is made.
pub trait Previewed: Game {
    /// How often each careless player tries a level, unless it is a close call.
    const TRIES: u32 = 200;

    /// How many moves an estimate may try in order to count the level's positions.
    const CENSUS_NODES: u64 = 60_000;

    fn lookahead(level: &Self::Level) -> impl Lookahead<Self>;

    /// The turns of a winning line that only pass the time, given its states from the start on.
    fn idle_turns(_level: &Self::Level, _states: &[Self::State]) -> u32 {
        0
    }

    /// After how many turns the pieces that move by themselves are all back as they began.
    fn cycle(_level: &Self::Level) -> u32 {
        1
    }
}

/// What the board shows of a move that has not been made yet.
pub enum Preview<P> {
    Wins,
    Safe(P),
    /// It loses or is not allowed.
    Unsafe,
}

/// What a game's greedy player is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greed {
    /// The safe aim that looks best. With none, the try ends.
    Nearest,
    /// An aim that lessens the distance, and failing that any safe move.
    Progress,
}

/// How a greedy player tells which aim looks best. A level can be built to punish any one habit,
/// so each has its own tries, and the one that wins most often counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Of the places that it has been to least, the one nearest to a win.
    NewFirst,
    /// The nearest to a win, where each earlier visit to a place counts as a step.
    NearFirst,
    /// As [`Habit::NewFirst`], but judging distance as the crow flies.
    Beeline,
    /// As [`Habit::NewFirst`], but now and then taking any aim.
    Erratic,
    /// Any aim.
    Indifferent,
}

/// A level as it looks to a player who sees one move ahead. Each move takes one turn.
///
/// Methods take `&mut self` for caches and scratch space, but their results must depend on their
/// arguments alone.
pub trait Lookahead<G: Game> {
    /// A position that is still being played, without the turn number.
    type Position: Clone + Eq + Hash;
    type Move: Clone + Eq + Hash;

    const GREED: Greed = Greed::Nearest;
    /// The first is also that of the player with undo.
    const HABITS: &'static [Habit];
    /// Whether the wandering player looks through the aims for a win before it draws
    /// [any move](Self::any_move), which among very many moves would seldom be that one.
    const WANDERER_SEEKS_WINS: bool = false;

    fn position(&mut self, state: &G::State) -> Self::Position;

    /// The moves that a greedy player compares.
    fn aims(&mut self, from: &Self::Position) -> Vec<Self::Move>;

    /// Those that it goes on to if none of the first will do.
    fn further_aims(&mut self, _from: &Self::Position) -> Vec<Self::Move> {
        Vec::new()
    }

    /// A move at random, which may be unsafe. A game whose aims are all of its moves gives `None`.
    fn any_move(&mut self, _from: &Self::Position, _random: &mut Random) -> Option<Self::Move> {
        None
    }

    fn preview(&mut self, from: &Self::Position, chosen: &Self::Move) -> Preview<Self::Position>;

    /// How far from a win a position looks, to someone who does not think about it.
    fn distance(&mut self, position: &Self::Position) -> u32;

    /// The same as the crow flies, for [`Habit::Beeline`].
    fn beeline(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// How far the player has to go to make a move. Of aims that look alike, the nearest is taken.
    fn walk(&mut self, _from: &Self::Position, _chosen: &Self::Move) -> u32 {
        0
    }

    /// Where the player stands, as a small number, in a game whose greedy player prefers new places.
    fn place(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// The move as the real rules take it.
    fn actions(&mut self, from: &Self::Position, chosen: &Self::Move) -> Vec<G::Action>;

    /// The memory that a copy of `position` owns beyond its own size, where that can be much.
    fn heap_bytes(_position: &Self::Position) -> usize {
        0
    }
}
