//! A Silent Grid level in the making. Its nodes are called stones, as they are drawn.

use std::collections::BTreeMap;

use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::generate::{Size, Symmetry, is_connected};
use crate::games::grid::draft::USUAL_VISION;
use crate::games::grid::{
    Direction, Draft, EdgeDraft, EnemyDraft, EnemyKind, Gate, NodeDraft, NodeKind,
};

#[derive(Clone, PartialEq)]
pub struct GridSketch {
    pub(super) size: Size,
    pub(super) symmetry: Symmetry,
    pub(super) stones: BTreeMap<Cell, Stone>,
    pub(super) paths: BTreeMap<Ends, Path>,
    pub(super) enemies: Vec<SketchEnemy>,
    pub(super) start: Cell,
    pub(super) goal: Cell,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stone {
    Plain,
    Cracked,
    Spinner(Direction),
    Spikes,
    Lever,
}

/// Two neighbouring stones, in reading order.
pub(super) type Ends = (Cell, Cell);

/// Features are seldom combined, so that the board stays easy to read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Path {
    Plain,
    Ice,
    Bridge,
    /// Once broken, it stops the slide that it carried.
    IcyBridge,
    Wall,
    Gate(Gate),
    /// While shut, it stops a slide short.
    IcyGate(Gate),
    OneWay {
        is_reversed: bool,
    },
}

#[derive(Clone, PartialEq)]
pub(super) struct SketchEnemy {
    pub kind: EnemyKind,
    /// Only its post, unless it patrols.
    pub route: Vec<Cell>,
    pub facing: Direction,
    pub vision: u16,
    pub loops: bool,
    pub anticlockwise: bool,
}

impl SketchEnemy {
    pub(super) fn new(kind: EnemyKind, post: Cell, facing: Direction) -> Self {
        let route = vec![post];
        Self { kind, route, facing, vision: USUAL_VISION, loops: false, anticlockwise: false }
    }
}

impl Path {
    pub(super) fn is_icy(self) -> bool {
        matches!(self, Self::Ice | Self::IcyBridge | Self::IcyGate(_))
    }

    pub(super) fn gate(self) -> Option<Gate> {
        match self {
            Self::Gate(gate) | Self::IcyGate(gate) => Some(gate),
            _ => None,
        }
    }
}

pub(super) fn ends(one: Cell, other: Cell) -> Ends {
    (one.min(other), one.max(other))
}

impl GridSketch {
    /// An empty sketch, perhaps with its corners cut, whose start and goal lie far apart.
    pub(super) fn lay_out(size: Size, random: &mut Random) -> Self {
        let start = size.any_cell(random);
        let mut sketch = Self {
            size,
            symmetry: Symmetry::any(random),
            stones: BTreeMap::new(),
            paths: BTreeMap::new(),
            enemies: Vec::new(),
            start,
            goal: Symmetry::HalfTurn.twin(size, start),
        };
        size.cells().for_each(|cell| sketch.add_stone(cell));
        for corner in size.corners().into_iter().filter(|_| random.chance(35)) {
            sketch.remove_stone(corner);
            sketch.remove_stone(sketch.twin(corner));
        }
        sketch
    }

    pub(super) fn twin(&self, cell: Cell) -> Cell {
        self.symmetry.twin(self.size, cell)
    }

    pub(super) fn add_stone(&mut self, cell: Cell) {
        self.stones.insert(cell, Stone::Plain);
        for next in cell.neighbours() {
            self.lay(cell, next, Path::Plain);
        }
    }

    pub(super) fn remove_stone(&mut self, cell: Cell) {
        self.stones.remove(&cell);
        self.paths.retain(|&(one, other), _| one != cell && other != cell);
    }

    /// Does nothing unless both ends are stones.
    pub(super) fn lay(&mut self, one: Cell, other: Cell, path: Path) {
        if self.stones.contains_key(&one) && self.stones.contains_key(&other) {
            self.paths.insert(ends(one, other), path);
        }
    }

    /// The stones that a path joins to this one.
    pub(super) fn joined(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = Direction::ALL.into_iter().map(move |way| cell.offset(way.step()));
        around.filter(move |&next| self.paths.contains_key(&ends(cell, next)))
    }

    /// The places where the lattice lacks a path.
    pub(super) fn gaps(&self) -> impl Iterator<Item = Ends> {
        let pairs = |&cell: &Cell| [(cell, cell.offset((1, 0))), (cell, cell.offset((0, 1)))];
        (self.stones.keys().flat_map(pairs))
            .filter(|pair| self.stones.contains_key(&pair.1) && !self.paths.contains_key(pair))
    }

    /// Whether it is in one piece, no two things share a stone, and no two paths cross.
    pub(super) fn is_sound(&self) -> bool {
        let posts = || self.enemies.iter().map(|enemy| enemy.route[0]);
        let is_plain = |cell| self.stones.get(&cell) == Some(&Stone::Plain);
        let is_crossed = |&(one, other): &Ends| {
            let across = ends(Cell::new(one.x, other.y), Cell::new(other.x, one.y));
            one.manhattan(other) == 2 && self.paths.contains_key(&across)
        };
        self.start != self.goal
            && posts().all(|post| post != self.goal)
            && posts().chain([self.start, self.goal]).all(is_plain)
            && !self.paths.keys().any(is_crossed)
            && is_connected(self.stones.keys().copied(), |cell| self.joined(cell))
    }

    pub(super) fn to_draft(&self) -> Draft {
        Draft {
            nodes: self.stones.iter().map(|(&cell, &stone)| self.node(cell, stone)).collect(),
            edges: self.paths.iter().map(|(&ends, &path)| edge(ends, path)).collect(),
            enemies: self.enemies.iter().map(enemy).collect(),
            trapped_loses: true,
            setting: Default::default(),
        }
    }

    fn node(&self, cell: Cell, stone: Stone) -> NodeDraft {
        let (kind, direction) = match stone {
            Stone::Plain if cell == self.start => (NodeKind::Start, None),
            Stone::Plain if cell == self.goal => (NodeKind::Goal, None),
            Stone::Plain => (NodeKind::Normal, None),
            Stone::Cracked => (NodeKind::Breakable, None),
            Stone::Spinner(way) => (NodeKind::Redirector, Some(way)),
            Stone::Spikes => (NodeKind::Trap, None),
            Stone::Lever => (NodeKind::Lever, None),
        };
        NodeDraft { id: name(cell), x: cell.x, y: cell.y, kind, direction }
    }
}

fn edge((one, other): Ends, path: Path) -> EdgeDraft {
    let is_reversed = path == Path::OneWay { is_reversed: true };
    let (from, to) = if is_reversed { (other, one) } else { (one, other) };
    EdgeDraft {
        from: name(from),
        to: name(to),
        directed: matches!(path, Path::OneWay { .. }),
        slippery: path.is_icy(),
        breakable: matches!(path, Path::Bridge | Path::IcyBridge),
        blocked: path == Path::Wall,
        gate: path.gate(),
    }
}

fn enemy(enemy: &SketchEnemy) -> EnemyDraft {
    let &SketchEnemy { kind, ref route, facing, vision, loops, anticlockwise } = enemy;
    let patrol = route.iter().filter(|_| route.len() > 1).copied().map(name).collect();
    EnemyDraft {
        vision,
        patrol,
        loops,
        anticlockwise,
        ..EnemyDraft::new(name(route[0]), kind, facing)
    }
}

/// As on a chessboard. A cell outside the sketch gets a name that no node has.
fn name(Cell { x, y }: Cell) -> String {
    [b'a', b'1']
        .into_iter()
        .zip([x, y])
        .map(|(first, n)| char::from(first.wrapping_add(n as u8)))
        .collect()
}
