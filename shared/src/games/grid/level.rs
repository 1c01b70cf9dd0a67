//! A level that can be played: a graph whose ids are resolved and whose edges have directions.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::check::check;
use super::{
    Direction, Draft, EdgeDraft, EnemyDraft, EnemyKind, Gate, NodeDraft, NodeKind, Setting,
};
use crate::core::cell::Cell;
use crate::core::problem::Findings;

/// A node's place in the level file's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u16);

/// An edge's place in the level file's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EdgeId(pub u16);

/// Nothing in a level is secret, so it is also the board, and travels as its normal draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Draft", try_from = "Draft")]
pub struct Level {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub enemies: Vec<Enemy>,
    pub start: NodeId,
    pub trapped_loses: bool,
    pub setting: Setting,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The id that the file gives it.
    pub name: String,
    pub cell: Cell,
    pub kind: NodeKind,
    /// Set for redirectors, and only for them.
    pub redirect: Option<Direction>,
    /// By [`Direction::index`].
    pub links: [Option<Link>; 8],
}

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub edge: EdgeId,
    pub to: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub directed: bool,
    pub slippery: bool,
    pub breakable: bool,
    pub blocked: bool,
    /// As it stands at the start.
    pub gate: Option<Gate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub node: NodeId,
    pub kind: EnemyKind,
    /// A hound's never changes, and means nothing.
    pub facing: Direction,
    /// Zero for a hound.
    pub vision: u16,
    /// Empty for a guard that stands still.
    pub patrol: Vec<NodeId>,
    pub loops: bool,
    /// Set only for a sentry.
    pub anticlockwise: bool,
}

impl Level {
    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..).map(NodeId).take(self.nodes.len())
    }

    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        self.node_ids().find(|&node| self[node].name == name)
    }

    pub fn link(&self, from: NodeId, direction: Direction) -> Option<Link> {
        self[from].links[direction.index()]
    }

    /// The link that way if it can be crossed while nothing is broken or shut.
    pub fn passage(&self, from: NodeId, direction: Direction) -> Option<Link> {
        self.link(from, direction).filter(|link| self[link.edge].lets_through(from))
    }

    /// The draft that says exactly this level.
    pub fn draft(&self) -> Draft {
        let name = |node: NodeId| self[node].name.clone();
        let nodes = self.nodes.iter().map(|node| NodeDraft {
            id: node.name.clone(),
            x: node.cell.x,
            y: node.cell.y,
            kind: node.kind,
            direction: node.redirect,
        });
        let edges = self.edges.iter().map(|edge| {
            let &Edge { from, to, directed, slippery, breakable, blocked, gate } = edge;
            let from = name(from);
            let to = name(to);
            EdgeDraft { from, to, directed, slippery, breakable, blocked, gate }
        });
        let enemies = self.enemies.iter().map(|enemy| EnemyDraft {
            vision: enemy.vision,
            patrol: enemy.patrol.iter().copied().map(name).collect(),
            loops: enemy.loops,
            anticlockwise: enemy.anticlockwise,
            ..EnemyDraft::new(name(enemy.node), enemy.kind, enemy.facing)
        });
        Draft {
            nodes: nodes.collect(),
            edges: edges.collect(),
            enemies: enemies.collect(),
            trapped_loses: self.trapped_loses,
            setting: self.setting,
        }
    }
}

impl Node {
    /// The direction of the edge to `neighbour`, if there is one.
    pub fn toward(&self, neighbour: NodeId) -> Option<Direction> {
        let leads_there =
            |way: &Direction| self.links[way.index()].is_some_and(|link| link.to == neighbour);
        Direction::ALL.into_iter().find(leads_there)
    }
}

impl Edge {
    /// Whether it can be entered at this end, as long as it is whole and not shut.
    pub fn lets_through(&self, end: NodeId) -> bool {
        !self.blocked && (!self.directed || self.from == end)
    }
}

impl Enemy {
    /// Whether it holds its node for the whole game.
    pub fn stands_still(&self) -> bool {
        self.patrol.is_empty() && self.kind != EnemyKind::Hound
    }

    /// The way that a sentry looks one turn after looking this way.
    pub fn next_facing(&self, facing: Direction) -> Option<Direction> {
        let eighths = if self.anticlockwise { 6 } else { 2 };
        (self.kind == EnemyKind::Sentry).then(|| facing.turned(eighths))
    }
}

impl NodeId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Index<NodeId> for Level {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }
}

impl Index<EdgeId> for Level {
    type Output = Edge;

    fn index(&self, EdgeId(edge): EdgeId) -> &Edge {
        &self.edges[usize::from(edge)]
    }
}

impl From<Level> for Draft {
    fn from(level: Level) -> Self {
        level.draft()
    }
}

impl TryFrom<Draft> for Level {
    type Error = &'static str;

    fn try_from(draft: Draft) -> Result<Self, Self::Error> {
        check(&draft, &mut Findings::default()).ok_or("the board is not a valid level")
    }
}
