//! Earlier states of a run, from which an undo replays.

use std::sync::Arc;

/// Among the latest steps, one in this many keeps its state.
pub(super) const INTERVAL: usize = 16;

/// They thin out with age, so even the longest session holds fewer than thirty.
pub(super) struct Snapshots<S>(Vec<(usize, Arc<S>)>);

impl<S: Clone> Snapshots<S> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Takes note of the state after so many steps, which must be more than any noted.
    pub fn offer(&mut self, steps: usize, state: &S) {
        if steps.is_multiple_of(INTERVAL) {
            let spacing = |age: usize| (age / 4).next_power_of_two().max(INTERVAL);
            self.0.retain(|&(at, _)| at.is_multiple_of(spacing(steps - at)));
            self.0.push((steps, Arc::new(state.clone())));
        }
    }

    /// Forgets those after so many steps, and returns the latest that is left.
    pub fn rewind(&mut self, steps: usize) -> Option<(usize, &S)> {
        self.0.retain(|&(at, _)| at <= steps);
        self.0.last().map(|(at, state)| (*at, &**state))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl<S> Clone for Snapshots<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::limits::SESSION_ACTIONS;

    #[test]
    fn few_are_kept_and_undoing_a_whole_session_replays_little() {
        let mut snapshots = Snapshots::new();
        for steps in 1..=SESSION_ACTIONS {
            snapshots.offer(steps, &steps);
            assert!(snapshots.count() < 30);
        }
        let mut replayed = 0;
        for steps in (0..SESSION_ACTIONS).rev() {
            let (from, &state) = snapshots.rewind(steps).unwrap_or((0, &0));
            assert_eq!(from, state);
            (from + 1..=steps).for_each(|again| snapshots.offer(again, &again));
            replayed += steps - from;
        }
        assert!(replayed < INTERVAL * SESSION_ACTIONS, "{replayed}");
    }
}
