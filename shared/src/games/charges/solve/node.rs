//! A position, less everything that has no say in its future:
//!
//! - the turn number, since a memory is kept as the turns that it has left;
//! - the bombs' timers, since the player may set each of them afresh in every turn;
//! - which guard is which, among those with the same traits, and which crate is which;
//! - which doors are open, since the pieces decide that;
//! - a memory of the tile that the guard stands on, unless it makes a brave guard ignore ticks.

use smallvec::SmallVec;

use super::site::{GuardTraits, Site, Spot, Targets};
use crate::games::charges::{GuardKind, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Guard {
    pub spot: Spot,
    /// The remembered explosion, or `spot` if there is none.
    pub goal: Spot,
    /// For how many more turns the memory steers.
    pub resolve: u16,
}

impl Guard {
    pub fn new(kind: GuardKind, spot: Spot, goal: Spot, resolve: u16) -> Self {
        if (goal == spot && kind != GuardKind::Brave) || resolve == 0 {
            Self { spot, goal: spot, resolve: 0 }
        } else {
            Self { spot, goal, resolve }
        }
    }
}

/// A position in the form that turns are played on.
#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    pub standing: Targets,
    /// In the order of [`Site::guard_traits`].
    pub guards: Vec<Guard>,
    pub crates: Vec<Spot>,
    pub bombs: Vec<Spot>,
    pub bombs_left: Option<u32>,
}

/// A [`Position`] as the search stores it. Those of ordinary levels need no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(SmallVec<[u16; 16]>);

impl Node {
    pub fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.len().next_power_of_two() * size_of::<u16>() } else { 0 }
    }
}

impl Position {
    pub fn new(site: &Site, view: &View) -> Self {
        let mut guards = view.guards.clone();
        guards.sort_by_key(GuardTraits::of);
        let guards = guards.iter().map(|guard| {
            let (goal, resolve) = guard.memory.map_or((guard.cell(), 0), |memory| {
                (memory.cell(), site.board.memory_ttl.saturating_sub(view.turn - memory.turn))
            });
            Guard::new(guard.kind, site.spot(guard.cell()), site.spot(goal), resolve as u16)
        });
        Self {
            standing: site.targets_among(&view.targets),
            guards: guards.collect(),
            crates: view.crates.iter().map(|&cell| site.spot(cell)).collect(),
            bombs: view.bombs.iter().map(|bomb| site.spot(bomb.cell())).collect(),
            bombs_left: site.board.bombs_left(view),
        }
    }

    /// Sorts the pieces that are alike, and writes the position into `node`.
    pub fn pack(&mut self, site: &Site, Node(words): &mut Node) {
        let mut rest = &mut self.guards[..];
        for alike in site.guard_traits.chunk_by(GuardTraits::eq) {
            let (group, others) = rest.split_at_mut(alike.len());
            group.sort_unstable();
            rest = others;
        }
        self.crates.sort_unstable();
        self.bombs.sort_unstable();

        words.clear();
        words.extend(self.standing.0.iter().copied());
        words.extend(self.bombs_left.map(|left| left as u16));
        for guard in &self.guards {
            words.extend([guard.spot, guard.goal, guard.resolve]);
        }
        words.extend(self.crates.iter().chain(&self.bombs).copied());
    }

    /// Takes on the position in `node`, which must be of the same search.
    pub fn unpack(&mut self, Node(words): &Node) {
        let (standing, mut rest) = words.split_at(self.standing.0.len());
        self.standing.0.copy_from_slice(standing);
        if let Some(left) = &mut self.bombs_left {
            *left = rest[0].into();
            rest = &rest[1..];
        }
        let (guards, rest) = rest.split_at(3 * self.guards.len());
        let (crates, bombs) = rest.split_at(self.crates.len());
        self.crates.copy_from_slice(crates);
        for (guard, &[spot, goal, resolve]) in self.guards.iter_mut().zip(guards.as_chunks().0) {
            *guard = Guard { spot, goal, resolve };
        }
        self.bombs.clear();
        self.bombs.extend_from_slice(bombs);
    }
}
