//! How hard a level is, judged from the choices along a winning line. `docs/generator.md` has the
//! method. It uses whole numbers and counts its work in nodes, so every machine agrees.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::budget::Meter;
use super::{
    Aim, Budget, Flow, Inconclusive, Model, Puzzle, SearchProgress, Successors, Watcher, explore,
};
use crate::core::game::{Seat, Setup, Status};
use crate::engine::rating::Rating;

/// A longer line is sampled at even steps.
const MOST_POSITIONS: u32 = 48;
/// A dead end that takes longer than this to rule out is not counted.
const DEAD_END_NODES: u64 = 200;

const POINTS_PER_TURN: u32 = 2;
const POINTS_PER_DEAD_END: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    pub rating: Rating,
    /// The turns of the line.
    pub par: u32,
    /// How seldom a plausible player keeps to par, in tenths of a bit: 30 is one try in 8.
    pub rarity: u32,
    /// The positions on the line at which a move that looks safe leaves no win.
    pub dead_ends: u32,
}

impl Estimate {
    /// What the rating is a scale of. Ten points are as hard as halving the player's chance.
    pub fn points(&self) -> u32 {
        self.rarity + POINTS_PER_TURN * self.par + POINTS_PER_DEAD_END * self.dead_ends
    }
}

/// Spends about `nodes` on it, and the watcher's last call has the final count. `None` if `line`
/// does not win, or if the watcher stops it.
pub fn estimate<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    nodes: u64,
    watcher: Watcher,
) -> Option<Estimate> {
    let start = G::start(level, &Setup::default());
    let play = |state: G::State, action| {
        (G::status(level, &state, Seat::FIRST) == Status::Playing).then_some(())?;
        Some(G::apply(level, &state, Seat::FIRST, action).ok()?.0)
    };
    let end = line.iter().try_fold(start.clone(), play)?;
    (G::status(level, &end, Seat::FIRST) == Status::Won).then_some(())?;

    let par = G::turns(&end);
    let stride = par.div_ceil(MOST_POSITIONS).max(1);
    let share = nodes / u64::from(par.div_ceil(stride).max(1));
    let mut rater = ChoiceRater { watcher, spent: 0 };
    let mut state = start;
    let mut next_turn = 0;
    let mut hundredths = 0;
    let mut dead_ends = 0;
    for action in line {
        let turn = G::turns(&state);
        if (next_turn..par).contains(&turn) {
            let choice = rater.weigh(&mut G::model(level, &state), par - turn, share)?;
            hundredths += stride * choice.surprise();
            dead_ends += stride * u32::from(choice.has_dead_end);
            next_turn = turn + stride;
        }
        state = play(state, action)?;
    }
    let found = Estimate { rating: Rating::EASIEST, par, rarity: hundredths / 10, dead_ends };
    Some(Estimate { rating: Rating::of(found.points(), G::HARDEST_POINTS), ..found })
}

/// The moves from one position that do not lose at once.
#[derive(Default)]
struct Choice {
    safe: u64,
    /// Those that keep to par.
    right: u64,
    /// Those that look best.
    tempting: u64,
    tempting_and_right: u64,
    has_dead_end: bool,
}

impl Choice {
    /// The information in a right move, in hundredths of a bit, for a player who takes a tempting
    /// move three times in four, and otherwise any safe one.
    fn surprise(&self) -> u32 {
        let safe = self.safe.max(1);
        let tempting = self.tempting.max(1);
        // The line's own move is right, even if no search was long enough to confirm it.
        let right = self.right.max(1);
        let both = self.tempting_and_right.max((right + tempting).saturating_sub(safe));
        log2_hundredths(4 * tempting * safe, 3 * both * safe + right * tempting)
    }
}

/// A move that does not lose at once.
struct Move<N> {
    /// `None` if it wins.
    to: Option<N>,
    turns: u32,
}

struct ChoiceRater<'a> {
    watcher: Watcher<'a>,
    spent: u64,
}

impl ChoiceRater<'_> {
    /// Sorts the moves from the model's root, where par leaves so many turns.
    fn weigh<M: Model>(&mut self, model: &mut M, left: u32, nodes: u64) -> Option<Choice> {
        let root = model.root();
        let limit = self.spent + nodes;
        let mut collector = MoveCollector::<M>::new(&root, nodes.div_ceil(2));
        let _ = model.expand(&root, &mut collector);
        self.spend(collector.tried)?;

        let moves = collector.moves;
        let mut bounds = Vec::new();
        for Move { to, .. } in &moves {
            bounds.push(to.as_ref().map_or(Some(0), |to| model.bound(to)));
            // A bound can be slow to work out, so the watcher is called after each.
            self.spend(0)?;
        }
        let looks: Vec<_> =
            moves.iter().zip(&bounds).map(|(it, &bound)| look(model, it, bound)).collect();
        let best_look = looks.iter().min();
        let is_in_time = |at: usize| bounds[at].is_some_and(|more| moves[at].turns + more <= left);
        let mut undecided = (0..moves.len()).filter(|&at| is_in_time(at)).count() as u64;

        let mut choice = Choice { has_dead_end: bounds.contains(&None), ..Choice::default() };
        let mut wrong = Vec::new();
        for (at, Move { to, turns }) in moves.iter().enumerate() {
            let mut is_right = is_in_time(at);
            if let Some(to) = to.as_ref().filter(|_| is_right) {
                let share = limit.saturating_sub(self.spent) / undecided;
                is_right = self.can_win(model, to, Some(left - turns), share)? == Some(true);
                undecided -= 1;
            }
            let is_tempting = Some(&looks[at]) == best_look;
            choice.safe += 1;
            choice.right += u64::from(is_right);
            choice.tempting += u64::from(is_tempting);
            choice.tempting_and_right += u64::from(is_tempting && is_right);
            wrong.extend(to.as_ref().filter(|_| is_tempting && !is_right));
        }
        for to in wrong {
            if !choice.has_dead_end && self.spent < limit {
                choice.has_dead_end = self.can_win(model, to, None, DEAD_END_NODES)? == Some(false);
            }
        }
        Some(choice)
    }

    /// The inner `None` is for a search that could not tell.
    fn can_win<M: Model>(
        &mut self,
        model: &mut M,
        from: &M::Node,
        within: Option<u32>,
        nodes: u64,
    ) -> Option<Option<bool>> {
        let spent = self.spent;
        let mut relay = |progress: &SearchProgress| {
            (self.watcher)(&SearchProgress {
                nodes: spent + progress.nodes,
                ..SearchProgress::default()
            })
        };
        let mut meter = Meter::new(Budget::of_nodes(nodes), &mut relay);
        meter.progress.best = within.map(|turns| turns + 1);
        let outcome = explore(model, from, Aim::AnyWin, &mut meter);
        let tried = meter.progress.nodes;
        self.spend(tried)?;
        match outcome {
            (Some(_), _) => Some(Some(true)),
            (None, Ok(())) => Some(Some(false)),
            (None, Err(Inconclusive::Stopped)) => None,
            (None, Err(_)) => Some(None),
        }
    }

    fn spend(&mut self, nodes: u64) -> Option<()> {
        self.spent += nodes;
        (self.watcher)(&SearchProgress { nodes: self.spent, ..SearchProgress::default() })
            .continue_value()
    }
}

/// How far from a win a move seems to leave the player. Lower is better.
fn look<M: Model>(model: &mut M, candidate: &Move<M::Node>, bound: Option<u32>) -> u32 {
    let Some(to) = &candidate.to else { return 0 };
    model.guide(to, 0).or(bound).map_or(u32::MAX, |distance| distance.saturating_add(1))
}

/// Lists the moves from a node, one for each position that they lead to.
struct MoveCollector<M: Model> {
    moves: Vec<Move<M::Node>>,
    seen: FxHashSet<M::Node>,
    tried: u64,
    most: u64,
}

impl<M: Model> MoveCollector<M> {
    fn new(root: &M::Node, most: u64) -> Self {
        Self { moves: Vec::new(), seen: FxHashSet::from_iter([root.clone()]), tried: 0, most }
    }
}

impl<M: Model> Successors<M> for MoveCollector<M> {
    fn reach(&mut self, node: &M::Node, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        if self.seen.insert(node.clone()) {
            self.moves.push(Move { to: Some(node.clone()), turns });
        }
        self.discard()
    }

    fn win(&mut self, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.moves.push(Move { to: None, turns });
        self.discard()
    }

    fn discard(&mut self) -> Flow {
        self.tried += 1;
        if self.tried < self.most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// The logarithm of a ratio of 1 or more. Squaring the mantissa yields a binary digit at a time.
fn log2_hundredths(above: u64, below: u64) -> u32 {
    const POINT: u32 = 32;
    const DIGITS: u32 = 10;
    let ratio = ((u128::from(above) << POINT) / u128::from(below)).max(1 << POINT);
    let mut log = ratio.ilog2() - POINT;
    let mut mantissa = ratio >> log;
    for _ in 0..DIGITS {
        mantissa = (mantissa * mantissa) >> POINT;
        let digit = (mantissa >> (POINT + 1)) as u32;
        log = 2 * log + digit;
        mantissa >>= digit;
    }
    (100 * log) >> DIGITS
}

#[cfg(test)]
mod tests {
    use super::super::toy::{Map, Toy};
    use super::super::unwatched;
    use super::*;

    fn parts(map: &Map, line: &[usize]) -> Option<(u32, u32, u32)> {
        let found = estimate::<Toy>(map, line, 1000, &mut unwatched)?;
        Some((found.par, found.rarity, found.dead_ends))
    }

    #[test]
    fn logarithms_are_rounded_down_to_hundredths() {
        let logs = [(1, 1), (2, 1), (3, 1), (10, 7), (1000, 1)].map(|(a, b)| log2_hundredths(a, b));
        assert_eq!(logs, [0, 100, 158, 51, 996]);
    }

    #[test]
    fn a_corridor_holds_no_surprise_and_a_second_right_way_adds_none() {
        let roads = [(0, 1, 1), (1, 9, 1), (0, 2, 1), (2, 9, 1)];
        assert_eq!(parts(&Map::new(9, &roads[..2]), &[0, 1]), Some((2, 0, 0)));
        assert_eq!(parts(&Map::new(9, &roads), &[0, 1]), Some((2, 0, 0)));
    }

    #[test]
    fn a_wrong_way_counts_for_more_the_better_it_looks() {
        let fork = |bounds: [u32; 3]| {
            let map = Map::new(9, &[(0, 1, 1), (1, 9, 1), (0, 2, 1)]);
            parts(&Map { bounds: bounds.to_vec(), ..map }, &[0, 1])
        };
        // The right way is taken 7, 4 and 1 times in 8.
        assert_eq!(fork([0, 0, 1]), Some((2, 1, 0)));
        assert_eq!(fork([0, 1, 1]), Some((2, 10, 1)));
        assert_eq!(fork([0, 1, 0]), Some((2, 30, 1)));
    }

    #[test]
    fn a_slower_way_is_wrong_but_no_dead_end() {
        let map = Map::new(9, &[(0, 1, 1), (1, 9, 1), (0, 2, 1), (2, 1, 1)]);
        assert_eq!(parts(&map, &[0, 1]), Some((2, 10, 0)));
    }

    #[test]
    fn there_is_no_estimate_without_a_win_or_after_a_stop() {
        let map = Map::new(9, &[(0, 1, 1), (1, 9, 1)]);
        assert_eq!(parts(&map, &[0]), None);
        assert_eq!(parts(&map, &[1]), None);
        assert_eq!(estimate::<Toy>(&map, &[0, 1], 1000, &mut |_| ControlFlow::Break(())), None);
    }
}
