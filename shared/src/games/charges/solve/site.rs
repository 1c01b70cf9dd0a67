//! What stays the same throughout a search, on tiles numbered in reading order.

use smallvec::SmallVec;

use crate::core::cell::Cell;
use crate::games::charges::{Board, GuardKind, GuardView, Tile, View};

/// A tile's place among the cells of the bounds, so that lower numbers win the rules' ties.
pub(super) type Spot = u16;

/// A set of the targets that stood when the search began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Targets(pub SmallVec<[u16; 4]>);

impl Targets {
    const WORD: usize = u16::BITS as usize;

    /// Those among `all` that pass the test.
    pub fn among(all: &[Spot], test: impl Fn(Spot) -> bool) -> Self {
        let word =
            |chunk: &[Spot]| chunk.iter().rfold(0, |word, &spot| word << 1 | u16::from(test(spot)));
        Self(all.chunks(Self::WORD).map(word).collect())
    }

    pub fn first(&self) -> Option<usize> {
        let (at, word) = self.0.iter().enumerate().find(|&(_, &word)| word != 0)?;
        Some(at * Self::WORD + word.trailing_zeros() as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn contains(&self, target: usize) -> bool {
        self.0[target / Self::WORD] >> (target % Self::WORD) & 1 == 1
    }

    pub fn meets(&self, others: &Self) -> bool {
        self.0.iter().zip(&others.0).any(|(word, other)| word & other != 0)
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn remove(&mut self, target: usize) {
        self.0[target / Self::WORD] &= !(1 << (target % Self::WORD));
    }

    pub fn remove_all(&mut self, others: &Self) {
        self.0.iter_mut().zip(&others.0).for_each(|(word, other)| *word &= !other);
    }

    #[must_use]
    pub fn without(&self, others: &Self) -> Self {
        let mut rest = Self(SmallVec::from_slice(&self.0));
        rest.remove_all(others);
        rest
    }
}

/// The two ends of a blast's row and of its column.
#[derive(Clone, Copy)]
struct Cross {
    least: Cell,
    most: Cell,
}

/// All that sets a guard apart from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuardTraits {
    pub hearing: u16,
    pub kind: GuardKind,
}

impl GuardTraits {
    pub fn of(guard: &GuardView) -> Self {
        Self { hearing: guard.earshot() as u16, kind: guard.kind }
    }

    /// The most steps that it takes in a turn.
    pub fn stride(self) -> u16 {
        if self.kind == GuardKind::Fast { 2 } else { 1 }
    }
}

/// Blasts here are at their widest, as if there were no crates and no doors.
pub(super) struct Site<'a> {
    pub board: &'a Board,
    pub floor: Vec<Spot>,
    /// Each guard's, ascending, as a node orders its guards.
    pub guard_traits: Vec<GuardTraits>,
    /// Whether there are crates or doors, which change where blasts and sound go.
    pub is_furnished: bool,
    pub targets: Vec<Spot>,
    /// By spot, the targets that a blast from there destroys.
    pub victims: Vec<Targets>,
    /// By target, the spots whose blast destroys it.
    pub firing_spots: Vec<Vec<Spot>>,
    /// By target, those that one blast could destroy along with it, itself included.
    pub companions: Vec<Targets>,
    cells: Vec<Cell>,
    crosses: Vec<Cross>,
}

impl<'a> Site<'a> {
    pub fn new(board: &'a Board, view: &View) -> Self {
        let cells: Vec<_> = board.bounds.cells().collect();
        let cross = |&origin: &Cell| {
            let ends = Cross { least: origin, most: origin };
            board.blast_among(origin, &[]).iter().fold(ends, |Cross { least, most }, cell| Cross {
                least: Cell::new(least.x.min(cell.x), least.y.min(cell.y)),
                most: Cell::new(most.x.max(cell.x), most.y.max(cell.y)),
            })
        };
        let spots = 0..cells.len() as Spot;
        let is_floor = |&spot: &Spot| board.tile(cells[usize::from(spot)]) == Tile::Floor;
        let mut site = Self {
            board,
            floor: spots.clone().filter(is_floor).collect(),
            guard_traits: view.guards.iter().map(GuardTraits::of).collect(),
            is_furnished: !view.crates.is_empty() || !board.doors.is_empty(),
            targets: Vec::new(),
            victims: Vec::new(),
            firing_spots: Vec::new(),
            companions: Vec::new(),
            crosses: cells.iter().map(cross).collect(),
            cells,
        };
        site.guard_traits.sort_unstable();
        site.targets = view.targets.iter().map(|&target| site.spot(target)).collect();
        let victims = |origin| Targets::among(&site.targets, |target| site.hits(origin, target));
        site.victims = spots.map(victims).collect();
        site.firing_spots = site.targets.iter().map(|&target| site.aiming_at(target)).collect();
        site.companions = site.firing_spots.iter().map(|spots| site.victims_of(spots)).collect();
        site
    }

    fn aiming_at(&self, target: Spot) -> Vec<Spot> {
        let aims = |&spot: &Spot| spot != target && self.hits(spot, target);
        self.floor.iter().copied().filter(aims).collect()
    }

    fn victims_of(&self, origins: &[Spot]) -> Targets {
        let mut spared = self.all_targets();
        origins.iter().for_each(|&origin| spared.remove_all(&self.victims[usize::from(origin)]));
        self.all_targets().without(&spared)
    }

    pub fn all_targets(&self) -> Targets {
        Targets::among(&self.targets, |_| true)
    }

    /// `cells` must be in reading order.
    pub fn targets_among(&self, cells: &[Cell]) -> Targets {
        Targets::among(&self.targets, |spot| cells.binary_search(&self.cell(spot)).is_ok())
    }

    pub fn spot_count(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[usize::from(spot)]
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.board.bounds.index(cell).expect("pieces and paths stay within the bounds") as Spot
    }

    /// Whether a blast from `origin` covers `spot`.
    pub fn hits(&self, origin: Spot, spot: Spot) -> bool {
        let from = self.cell(origin);
        let at = self.cell(spot);
        let Cross { least, most } = self.crosses[usize::from(origin)];
        (at.y == from.y && (least.x..=most.x).contains(&at.x))
            || (at.x == from.x && (least.y..=most.y).contains(&at.y))
    }

    /// Whether a blast from `origin` might cover a guard on `spot` once it has taken `steps`.
    pub fn threatens(&self, origin: Spot, spot: Spot, steps: u32) -> bool {
        let from = self.cell(origin);
        let at = self.cell(spot);
        let across = from.x.abs_diff(at.x);
        let down = from.y.abs_diff(at.y);
        across.min(down) <= steps && across.max(down) <= self.board.blast_range + steps
    }
}
