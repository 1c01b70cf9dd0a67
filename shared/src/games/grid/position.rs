//! Where everyone stands and what is broken or shut, and what follows from that.

use smallvec::SmallVec;

use super::{Direction, EdgeId, Gate, Level, Link, NodeId};
use crate::core::digest::Encoder;

/// All that play changes but the turn number. On an ordinary level it owns no heap memory, so the
/// search stores it as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: NodeId,
    /// In the level's order.
    pub enemies: SmallVec<[Pose; 4]>,
    pub broken_nodes: Broken<NodeId>,
    pub broken_edges: Broken<EdgeId>,
    /// Whether every gate stands the other way than at the start.
    pub gates_swapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub node: NodeId,
    pub facing: Direction,
    /// Whether it is going through its patrol's list from last to first.
    pub backward: bool,
}

/// A small set, kept sorted so that the order of breaking does not tell positions apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Broken<T>(SmallVec<[T; 8]>);

impl Position {
    pub fn start(level: &Level) -> Self {
        let poses = level.enemies.iter();
        Self {
            player: level.start,
            enemies: poses
                .map(|it| Pose { node: it.node, facing: it.facing, backward: false })
                .collect(),
            broken_nodes: Broken(SmallVec::new()),
            broken_edges: Broken(SmallVec::new()),
            gates_swapped: false,
        }
    }

    /// The link that way if it is usable.
    pub fn exit(&self, level: &Level, from: NodeId, direction: Direction) -> Option<Link> {
        level.passage(from, direction).filter(|&link| self.is_clear(level, link))
    }

    /// How an edge's gate stands, if it has one.
    pub fn gate(&self, level: &Level, edge: EdgeId) -> Option<Gate> {
        level[edge].gate.map(|gate| if self.gates_swapped { gate.swapped() } else { gate })
    }

    /// The directions in which the player may move.
    pub fn exits(&self, level: &Level) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&way| self.exit(level, self.player, way).is_some())
    }

    /// The nodes that an enemy sees, nearest first.
    pub fn sight(&self, level: &Level, enemy: usize) -> impl Iterator<Item = NodeId> {
        let Pose { node, facing, .. } = self.enemies[enemy];
        let next = move |&from: &NodeId| {
            let link = level.link(from, facing)?;
            (!level[link.edge].blocked && self.is_clear(level, link)).then_some(link.to)
        };
        std::iter::successors(Some(node), next).skip(1).take(level.enemies[enemy].vision.into())
    }

    pub fn enemy_on(&self, node: NodeId) -> Option<usize> {
        self.enemies.iter().position(|pose| pose.node == node)
    }

    /// The first enemy that sees the player.
    pub fn witness(&self, level: &Level) -> Option<usize> {
        (0..self.enemies.len())
            .find(|&enemy| self.sight(level, enemy).any(|node| node == self.player))
    }

    pub(super) fn encode(&self, encoder: &mut Encoder) {
        encoder.u32(self.player.0.into());
        encoder.count(self.enemies.len());
        for pose in &self.enemies {
            encoder.u32(pose.node.0.into());
            encoder.u8(pose.facing as u8);
            encoder.flag(pose.backward);
        }
        encoder.count(self.broken_nodes.iter().len());
        self.broken_nodes.iter().for_each(|NodeId(node)| encoder.u32(node.into()));
        encoder.count(self.broken_edges.iter().len());
        self.broken_edges.iter().for_each(|EdgeId(edge)| encoder.u32(edge.into()));
        // A level without levers adds no byte, so its digests are those of rules without them.
        if self.gates_swapped {
            encoder.flag(true);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        fn spilled<A: smallvec::Array>(list: &SmallVec<A>) -> usize {
            if list.spilled() { list.capacity() * size_of::<A::Item>() } else { 0 }
        }
        spilled(&self.enemies) + spilled(&self.broken_nodes.0) + spilled(&self.broken_edges.0)
    }

    fn is_clear(&self, level: &Level, link: Link) -> bool {
        !self.broken_edges.contains(link.edge)
            && !self.broken_nodes.contains(link.to)
            && self.gate(level, link.edge) != Some(Gate::Shut)
    }
}

impl<T: Copy + Ord> Broken<T> {
    pub fn contains(&self, piece: T) -> bool {
        self.0.binary_search(&piece).is_ok()
    }

    /// Returns whether the piece was whole until now.
    pub fn insert(&mut self, piece: T) -> bool {
        self.0.binary_search(&piece).map_err(|place| self.0.insert(place, piece)).is_err()
    }

    /// In ascending order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.0.iter().copied()
    }
}
