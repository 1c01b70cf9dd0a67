//! Counting a level's positions, its dead ends and its wins at par, on the solver's model.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::engine::search::budget::Meter;
use crate::engine::search::tree::{Id, ROOT, Record, Tree};
use crate::engine::search::{Flow, Inconclusive, Model, Successors};

/// The positions that safe moves can reach from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub positions: u32,
    /// Those that are proven to leave no win.
    pub dead_ends: u32,
    /// If not, the count was cut short, and there are at least this many of each.
    pub is_complete: bool,
}

impl Census {
    pub fn dead_percent(&self) -> u32 {
        100 * self.dead_ends / self.positions
    }

    /// Goes breadth first, and tries at most `nodes` moves.
    pub(super) fn take<M: Model>(
        model: &mut M,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Self, Inconclusive> {
        let root = model.root();
        let mut tree = Tree::new(&root, M::heap_bytes(&root));
        let mut lister = MoveLister::<M>::new(nodes, meter);
        let mut sources: Vec<Vec<Id>> = vec![Vec::new()];
        let mut hopeful = Vec::new();
        let mut next = ROOT;
        while (next as usize) < sources.len() {
            let Some(moves) = lister.list(model, &tree.get(next).node)? else { break };
            for Move { to, .. } in moves {
                let Some(node) = to else {
                    hopeful.push(next);
                    continue;
                };
                let hash = Tree::hash(&node);
                let id = tree.find(hash, &node).unwrap_or_else(|| {
                    let heap_bytes = M::heap_bytes(&node);
                    sources.push(Vec::new());
                    tree.insert(hash, Record { node, parent: next, turns: 0 }, heap_bytes)
                });
                sources[id as usize].push(next);
            }
            lister.meter.hold(tree.bytes())?;
            next += 1;
        }
        let positions = sources.len() as u32;
        // A position whose moves were not listed may hold a win.
        hopeful.extend(next..positions);
        let dead_ends = count_stranded(&sources, hopeful);
        Ok(Self { positions, dead_ends, is_complete: next == positions })
    }
}

/// The positions that lead to none of the hopeful ones, given those that lead to each position.
fn count_stranded(sources: &[Vec<Id>], mut hopeful: Vec<Id>) -> u32 {
    let mut is_stranded = vec![true; sources.len()];
    while let Some(id) = hopeful.pop() {
        if std::mem::take(&mut is_stranded[id as usize]) {
            hopeful.extend(&sources[id as usize]);
        }
    }
    is_stranded.into_iter().map(u32::from).sum()
}

/// The ways to win within `par` turns. Moves that lead to the same position count as one.
/// `None` if it takes more than `nodes` moves to tell.
pub(super) fn count_wins<M: Model>(
    model: &mut M,
    par: u32,
    nodes: u64,
    meter: &mut Meter,
) -> Result<Option<u32>, Inconclusive> {
    let mut lister = MoveLister::<M>::new(nodes, meter);
    let mut ways_by_turn = BTreeMap::from([(0, FxHashMap::from_iter([(model.root(), 1)]))]);
    let mut wins: u32 = 0;
    let mut bytes = 0;
    while let Some((turn, layer)) = ways_by_turn.pop_first() {
        for (node, ways) in layer {
            // A bound can be slow to work out, so the watcher is called before each.
            lister.meter.watch()?;
            if model.bound(&node).is_none_or(|more| turn + more > par) {
                continue;
            }
            let Some(moves) = lister.list(model, &node)? else { return Ok(None) };
            let in_time = moves.into_iter().filter(|it| turn + it.turns <= par);
            for Move { to, turns } in in_time.collect::<FxHashSet<_>>() {
                bytes += to.as_ref().map_or(0, M::heap_bytes);
                let count = match to {
                    Some(to) => {
                        ways_by_turn.entry(turn + turns).or_default().entry(to).or_insert(0)
                    }
                    None => &mut wins,
                };
                *count = count.saturating_add(ways);
            }
            if lister.meter.hold(bytes).is_err() {
                return Ok(None);
            }
        }
    }
    Ok(Some(wins))
}

/// A move that does not lose at once.
#[derive(PartialEq, Eq, Hash)]
struct Move<N> {
    /// `None` if it wins.
    to: Option<N>,
    turns: u32,
}

/// Lists the moves from one node after another, until it has tried as many as it may.
struct MoveLister<'a, 'w, M: Model> {
    meter: &'a mut Meter<'w>,
    nodes_left: u64,
    moves: Vec<Move<M::Node>>,
    halt: Option<Inconclusive>,
}

impl<'a, 'w, M: Model> MoveLister<'a, 'w, M> {
    fn new(nodes: u64, meter: &'a mut Meter<'w>) -> Self {
        Self { meter, nodes_left: nodes, moves: Vec::new(), halt: None }
    }

    /// `None` once its nodes have run out.
    fn list(
        &mut self,
        model: &mut M,
        node: &M::Node,
    ) -> Result<Option<Vec<Move<M::Node>>>, Inconclusive> {
        let is_whole = model.expand(node, self).is_continue();
        let moves = std::mem::take(&mut self.moves);
        self.halt.map_or(Ok(is_whole.then_some(moves)), Err)
    }
}

impl<M: Model> Successors<M> for MoveLister<'_, '_, M> {
    fn reach(&mut self, node: &M::Node, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.moves.push(Move { to: Some(node.clone()), turns });
        self.discard()
    }

    fn win(&mut self, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        self.moves.push(Move { to: None, turns });
        self.discard()
    }

    fn discard(&mut self) -> Flow {
        self.halt = self.meter.count_node().err();
        if self.halt.is_some() || self.nodes_left == 0 {
            return ControlFlow::Break(());
        }
        self.nodes_left -= 1;
        ControlFlow::Continue(())
    }
}
