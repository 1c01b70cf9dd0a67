//! Best-first search over a model, one expansion at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::Inconclusive;
use super::budget::Meter;
use super::model::{Flow, Model, Successors};
use super::path::NodePath;
use super::tree::{Id, ROOT, Record, Tree};

/// Bounds can be slow to work out, so the watcher is also called once in this many of them.
const BOUNDS_PER_WATCH: usize = 256;

/// Which node is expanded next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The one that could win soonest. This is A*, and proves what it finds.
    Bound,
    /// The one that the model's guide likes best.
    Guide,
}

pub(super) enum Exploration {
    Searching,
    /// No node is left that could lead to a better win than the best one known.
    Exhausted,
    Halted(Inconclusive),
}

/// A node waiting to be expanded. Among equals the deepest goes first, as it is nearest to a win,
/// and then the oldest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: Reverse<u32>,
    turns: u32,
    id: Reverse<Id>,
    /// The fewest turns from the root of a win by the moves that have yet to be tried.
    soonest: u32,
}

pub(super) struct Explorer<M: Model> {
    order: Order,
    tree: Tree<M::Node>,
    frontier: BinaryHeap<Waiting>,
    /// Nodes that the present expansion found, or found a shorter way to.
    reached: Vec<Id>,
    effort: u64,
}

impl<M: Model> Explorer<M> {
    pub fn new(model: &mut M, root: &M::Node, order: Order) -> Self {
        let tree = Tree::new(root, M::heap_bytes(root));
        let mut explorer =
            Self { order, tree, frontier: BinaryHeap::new(), reached: Vec::new(), effort: 0 };
        explorer.enqueue(model, ROOT, None);
        explorer
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// The nodes that this explorer has tried.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The memory held, with room for the frontier to take in every node just reached.
    pub fn bytes(&self) -> usize {
        let waiting = self.frontier.len() + self.reached.len();
        let room = self.frontier.capacity();
        let room = if waiting > room { waiting.max(2 * room) } else { room };
        self.tree.bytes() + room * size_of::<Waiting>() + self.reached.capacity() * size_of::<Id>()
    }

    /// Expands the next node, and replaces `best` if a move from it wins sooner.
    pub fn step(
        &mut self,
        model: &mut M,
        meter: &mut Meter,
        held_by_others: usize,
        best: &mut Option<NodePath<M::Node>>,
    ) -> Exploration {
        let Some(waiting) = self.pop() else { return Exploration::Exhausted };
        let Waiting { rank: Reverse(rank), id: Reverse(id), soonest, .. } = waiting;
        if self.order == Order::Bound {
            if meter.progress.best.is_some_and(|best| best <= rank) {
                return Exploration::Exhausted;
            }
            meter.progress.at_least = meter.progress.at_least.max(rank);
        }
        let Record { node, turns, .. } = self.tree.get(id);
        let node = node.clone();
        let turns = *turns;
        let nodes_before = meter.progress.nodes;
        let best_before = meter.progress.best;

        let mut expansion = Expansion {
            explorer: self,
            meter,
            held_by_others,
            parent: id,
            turns,
            soonest,
            put_off_until: None,
            halt: None,
        };
        let flow = model.expand(&node, &mut expansion);
        let Expansion { put_off_until, halt, .. } = expansion;

        self.effort += meter.progress.nodes - nodes_before;
        if let Some(turns) = meter.progress.best.filter(|&turns| Some(turns) != best_before) {
            *best = Some(NodePath::new(&self.tree.path(id), turns));
        }
        let outcome = match flow {
            ControlFlow::Break(()) => Err(halt.unwrap_or(Inconclusive::Incomplete)),
            ControlFlow::Continue(()) => halt.map_or(Ok(()), Err),
        };
        if meter.progress.is_settled() {
            return Exploration::Exhausted;
        }
        match outcome.and_then(|()| self.enqueue_reached(model, meter, held_by_others)) {
            Ok(()) => {
                let later = |later| Waiting {
                    rank: Reverse(rank.saturating_add(later - soonest)),
                    soonest: later,
                    ..waiting
                };
                self.frontier.extend(put_off_until.map(later));
                Exploration::Searching
            }
            Err(reason) => {
                // The node is not done with, and the search may go on once memory is freed.
                self.frontier.push(waiting);
                Exploration::Halted(reason)
            }
        }
    }

    /// Skips entries whose node was queued again by a shorter way.
    fn pop(&mut self) -> Option<Waiting> {
        loop {
            let waiting = self.frontier.pop()?;
            if waiting.turns == self.tree.get(waiting.id.0).turns {
                return Some(waiting);
            }
        }
    }

    fn enqueue_reached(
        &mut self,
        model: &mut M,
        meter: &mut Meter,
        held_by_others: usize,
    ) -> Result<(), Inconclusive> {
        meter.hold(held_by_others + self.bytes())?;
        self.frontier.reserve(self.reached.len());
        while let Some(id) = self.reached.pop() {
            self.enqueue(model, id, meter.progress.best);
            if (self.reached.len() + 1).is_multiple_of(BOUNDS_PER_WATCH) {
                meter.watch()?;
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, model: &mut M, id: Id, best: Option<u32>) {
        let &Record { ref node, turns, .. } = self.tree.get(id);
        let Some(soonest) = model.bound(node).map(|bound| turns.saturating_add(bound)) else {
            return;
        };
        if best.is_none_or(|best| soonest < best) {
            let rank = match self.order {
                Order::Bound => soonest,
                Order::Guide => model.guide(node, turns).unwrap_or(soonest),
            };
            self.frontier.push(Waiting { rank: Reverse(rank), turns, id: Reverse(id), soonest });
        }
    }
}

/// Takes in the moves from one node.
struct Expansion<'a, 'w, M: Model> {
    explorer: &'a mut Explorer<M>,
    meter: &'a mut Meter<'w>,
    held_by_others: usize,
    parent: Id,
    /// The turns taken to reach the parent.
    turns: u32,
    /// Moves that cannot win this soon after the root are not wanted yet.
    soonest: u32,
    /// The soonest win by the moves that the model left out.
    put_off_until: Option<u32>,
    halt: Option<Inconclusive>,
}

impl<M: Model> Expansion<'_, '_, M> {
    #[inline]
    fn record(&mut self, node: &M::Node, turns: u32) -> Result<(), Inconclusive> {
        self.meter.count_node()?;
        if self.meter.progress.best.is_some_and(|best| best <= turns) {
            return Ok(());
        }
        let explorer = &mut *self.explorer;
        let parent = self.parent;
        let hash = Tree::hash(node);
        match explorer.tree.find(hash, node) {
            None => {
                let heap_bytes = M::heap_bytes(node);
                self.meter.hold(self.held_by_others + explorer.bytes() + heap_bytes)?;
                let record = Record { node: node.clone(), parent, turns };
                explorer.reached.push(explorer.tree.insert(hash, record, heap_bytes));
            }
            // A guided search wants any win, so it never visits a node twice.
            Some(id) if explorer.order == Order::Bound && turns < explorer.tree.get(id).turns => {
                explorer.tree.reroute(id, parent, turns);
                explorer.reached.push(id);
            }
            Some(_) => {}
        }
        Ok(())
    }

    #[inline]
    fn go_on_unless(&mut self, result: Result<(), Inconclusive>) -> Flow {
        let Err(reason) = result else { return ControlFlow::Continue(()) };
        self.halt = Some(reason);
        ControlFlow::Break(())
    }
}

impl<M: Model> Successors<M> for Expansion<'_, '_, M> {
    #[inline]
    fn reach(&mut self, node: &M::Node, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        let result = self.record(node, self.turns.saturating_add(turns));
        self.go_on_unless(result)
    }

    fn win(&mut self, turns: u32, _: impl FnOnce() -> Vec<M::Action>) -> Flow {
        let turns = self.turns.saturating_add(turns);
        let progress = &mut self.meter.progress;
        progress.best = Some(progress.best.map_or(turns, |best| best.min(turns)));
        if progress.is_settled() { ControlFlow::Break(()) } else { self.discard() }
    }

    #[inline]
    fn discard(&mut self) -> Flow {
        let result = self.meter.count_node();
        self.go_on_unless(result)
    }

    fn wants(&mut self, turns: u32) -> bool {
        let soonest = self.turns.saturating_add(turns);
        self.put_off_until = (soonest > self.soonest).then_some(soonest);
        self.put_off_until.is_none()
    }
}
