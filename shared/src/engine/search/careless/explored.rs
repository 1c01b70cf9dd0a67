//! The positions and previews that the players have met. Their tries mostly cover the same ground,
//! so each preview is worked out once.

use std::marker::PhantomData;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Greed, Lookahead, Preview};
use crate::core::game::{Game, Setup};
use crate::core::random::Random;
use crate::engine::search::Inconclusive;
use crate::engine::search::budget::Meter;
use crate::engine::search::tree::{Id, ROOT, Record, Tree};

/// Past this, all is forgotten before the next try. That costs time and changes no result.
const MOST_KEPT_BYTES: usize = 32 << 20;
/// Looking this many moves up costs about as much as working one out.
const LOOKUPS_PER_NODE: u32 = 6;

pub(super) type StepId = usize;

/// A move that does not lose.
pub(super) struct Step<M> {
    from: Id,
    chosen: M,
    /// `None` if it wins.
    pub to: Option<Id>,
    pub walk: u32,
}

/// How a position looks.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub distance: u32,
    pub beeline: u32,
    pub place: Option<usize>,
}

pub(in crate::engine::search) struct Explored<'a, 'w, G: Game, L: Lookahead<G>> {
    lookahead: L,
    meter: &'a mut Meter<'w>,
    positions: Tree<L::Position>,
    /// By position.
    looks: Vec<Look>,
    /// By position, once they are asked for.
    aims: Vec<Option<Range<StepId>>>,
    steps: Vec<Step<L::Move>>,
    drawn: FxHashMap<(Id, L::Move), Option<StepId>>,
    lookups: u32,
    game: PhantomData<G>,
}

impl<'a, 'w, G: Game, L: Lookahead<G>> Explored<'a, 'w, G, L> {
    pub fn new(level: &G::Level, mut lookahead: L, meter: &'a mut Meter<'w>) -> Self {
        let start = lookahead.position(&G::start(level, &Setup::default()));
        let mut explored = Self {
            lookahead,
            meter,
            positions: Tree::new(&start, L::heap_bytes(&start)),
            looks: Vec::new(),
            aims: Vec::new(),
            steps: Vec::new(),
            drawn: FxHashMap::default(),
            lookups: 0,
            game: PhantomData,
        };
        explored.describe(&start);
        explored
    }

    /// Makes room for a try. Of the ids given so far, only the start's stays valid.
    pub(super) fn begin_try(&mut self) {
        if self.bytes() > MOST_KEPT_BYTES {
            let start = &self.positions.get(ROOT).node;
            self.positions = Tree::new(start, L::heap_bytes(start));
            self.looks.truncate(1);
            self.aims = vec![None];
            self.steps.clear();
            self.drawn.clear();
        }
    }

    pub(super) fn step(&self, id: StepId) -> &Step<L::Move> {
        &self.steps[id]
    }

    pub(super) fn look(&self, at: Id) -> Look {
        self.looks[at as usize]
    }

    pub(super) fn find(&mut self, state: &G::State) -> Result<Id, Inconclusive> {
        let position = self.lookahead.position(state);
        self.add(position)
    }

    pub(super) fn actions(&mut self, id: StepId) -> Vec<G::Action> {
        let Step { from, chosen, .. } = &self.steps[id];
        self.lookahead.actions(&self.positions.get(*from).node, chosen)
    }

    /// The safe moves that a greedy player chooses among.
    pub(super) fn aims(&mut self, at: Id) -> Result<Range<StepId>, Inconclusive> {
        self.count_lookup()?;
        if let Some(known) = &self.aims[at as usize] {
            return Ok(known.clone());
        }
        let first = self.steps.len();
        for chosen in self.lookahead.aims(&self.positions.get(at).node) {
            self.try_aim(at, chosen)?;
        }
        if self.steps.len() == first {
            for chosen in self.lookahead.further_aims(&self.positions.get(at).node) {
                self.try_aim(at, chosen)?;
            }
        }
        self.aims[at as usize] = Some(first..self.steps.len());
        Ok(first..self.steps.len())
    }

    pub(super) fn any_move(&mut self, at: Id, random: &mut Random) -> Option<L::Move> {
        self.lookahead.any_move(&self.positions.get(at).node, random)
    }

    /// `None` if the move is unsafe.
    pub(super) fn try_move(
        &mut self,
        at: Id,
        chosen: L::Move,
    ) -> Result<Option<StepId>, Inconclusive> {
        self.count_lookup()?;
        let key = (at, chosen);
        if let Some(&known) = self.drawn.get(&key) {
            return Ok(known);
        }
        let step = self.preview(at, key.1.clone())?.map(|step| {
            self.steps.push(step);
            self.steps.len() - 1
        });
        self.drawn.insert(key, step);
        Ok(step)
    }

    fn try_aim(&mut self, at: Id, chosen: L::Move) -> Result<(), Inconclusive> {
        let Some(step) = self.preview(at, chosen)? else { return Ok(()) };
        let is_progress = step.to.is_none_or(|to| self.look(to).distance < self.look(at).distance);
        if is_progress || L::GREED == Greed::Nearest {
            let walk = self.lookahead.walk(&self.positions.get(at).node, &step.chosen);
            self.steps.push(Step { walk, ..step });
        }
        Ok(())
    }

    fn preview(
        &mut self,
        from: Id,
        chosen: L::Move,
    ) -> Result<Option<Step<L::Move>>, Inconclusive> {
        self.meter.count_node()?;
        let to = match self.lookahead.preview(&self.positions.get(from).node, &chosen) {
            Preview::Unsafe => return Ok(None),
            Preview::Wins => None,
            Preview::Safe(position) => Some(self.add(position)?),
        };
        Ok(Some(Step { from, chosen, to, walk: 0 }))
    }

    fn add(&mut self, position: L::Position) -> Result<Id, Inconclusive> {
        let hash = Tree::hash(&position);
        if let Some(known) = self.positions.find(hash, &position) {
            return Ok(known);
        }
        self.meter.count_node()?;
        self.meter.hold(self.bytes())?;
        self.describe(&position);
        let heap_bytes = L::heap_bytes(&position);
        let record = Record { node: position, parent: ROOT, turns: 0 };
        Ok(self.positions.insert(hash, record, heap_bytes))
    }

    fn describe(&mut self, position: &L::Position) {
        let distance = self.lookahead.distance(position);
        let beeline = self.lookahead.beeline(position);
        self.looks.push(Look { distance, beeline, place: self.lookahead.place(position) });
        self.aims.push(None);
    }

    fn count_lookup(&mut self) -> Result<(), Inconclusive> {
        self.lookups = (self.lookups + 1) % LOOKUPS_PER_NODE;
        if self.lookups == 0 { self.meter.count_node() } else { Ok(()) }
    }

    fn bytes(&self) -> usize {
        self.positions.bytes() + (self.steps.len() + self.drawn.len()) * size_of::<Step<L::Move>>()
    }
}
