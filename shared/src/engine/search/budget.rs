//! How far a search may go, and how far it has gone.

use std::ops::ControlFlow;

use super::{Flow, Inconclusive};

/// The watcher is called once in this many nodes. On a huge board, one can take a millisecond.
const WATCH_INTERVAL: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Positions tried, repeats and dead ends included.
    pub nodes: u64,
    pub bytes: usize,
}

impl Budget {
    /// For a search that a player is waiting for.
    pub const HINT: Self = Self { nodes: 5_000_000, bytes: 128 << 20 };

    /// For a search that must end alike on every target, where a count of bytes would not.
    pub const fn of_nodes(nodes: u64) -> Self {
        Self { nodes, bytes: usize::MAX }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { nodes: 100_000_000, bytes: 256 << 20 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchProgress {
    pub nodes: u64,
    /// The most memory held so far.
    pub bytes: usize,
    /// No win that the search could find takes fewer turns than this.
    pub at_least: u32,
    /// The turns of the best win so far.
    pub best: Option<u32>,
}

impl SearchProgress {
    /// Whether there is a win that the search could not beat.
    pub(super) fn is_settled(&self) -> bool {
        self.best.is_some_and(|best| best <= self.at_least)
    }
}

/// Is told of progress often, and stops the search by returning `Break`.
pub type Watcher<'a> = &'a mut dyn FnMut(&SearchProgress) -> Flow;

/// A watcher that leaves it to the budget to end the search.
pub fn unwatched(_: &SearchProgress) -> Flow {
    ControlFlow::Continue(())
}

/// Counts a search's work against its budget.
pub(super) struct Meter<'a> {
    pub progress: SearchProgress,
    budget: Budget,
    watcher: Watcher<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, watcher: Watcher<'a>) -> Self {
        Self { progress: SearchProgress::default(), budget, watcher }
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Inconclusive> {
        if self.progress.nodes >= self.budget.nodes {
            return Err(Inconclusive::Nodes);
        }
        self.progress.nodes += 1;
        if self.progress.nodes.is_multiple_of(WATCH_INTERVAL) { self.watch() } else { Ok(()) }
    }

    pub fn watch(&mut self) -> Result<(), Inconclusive> {
        (self.watcher)(&self.progress).continue_value().ok_or(Inconclusive::Stopped)
    }

    /// Asks to hold this much memory in all.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Inconclusive> {
        if bytes > self.budget.bytes {
            return Err(Inconclusive::Memory);
        }
        self.progress.bytes = self.progress.bytes.max(bytes);
        Ok(())
    }

    /// Gives the watcher the final figures, when it is too late to stop.
    pub fn report(mut self) {
        let _ = self.watch();
    }
}
