//! A level as its file says it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Direction;
use crate::core::cell::Cell;
use crate::core::limits;

/// An edge takes two of the eight ways that each node has.
pub(super) const MOST_EDGES: usize = 4 * limits::NODES;
const FARTHEST: i32 = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// The places to stand: one start, at least one goal, and any others.
    #[schemars(length(max = limits::NODES))]
    pub nodes: Vec<NodeDraft>,
    /// The paths between nodes.
    #[serde(default)]
    #[schemars(length(max = MOST_EDGES))]
    pub edges: Vec<EdgeDraft>,
    /// Guards and patrols. Patrols move in this order.
    #[serde(default)]
    #[schemars(length(max = limits::ENEMIES))]
    pub enemies: Vec<EnemyDraft>,
    /// Whether a player with no usable edge loses.
    #[serde(default = "trapped_loses")]
    pub trapped_loses: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NodeDraft {
    /// The name that edges and enemies know the node by. A number counts as its digits.
    #[schemars(length(min = 1, max = limits::NAME_CHARS))]
    pub id: String,
    /// The column.
    #[schemars(range(min = -FARTHEST, max = FARTHEST))]
    pub x: i32,
    /// The row, growing downward.
    #[schemars(range(min = -FARTHEST, max = FARTHEST))]
    pub y: i32,
    /// What the node does.
    #[serde(default, rename = "type")]
    pub kind: NodeKind,
    /// The way that a redirector sends the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum NodeKind {
    /// A place to stand.
    #[default]
    Normal,
    /// Where the player begins.
    Start,
    /// A move that ends here wins.
    Goal,
    /// Stops a slide, and collapses when the player leaves.
    Breakable,
    /// Sends the player on in its direction.
    Redirector,
    /// Reaching it loses.
    Trap,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EdgeDraft {
    /// The id of one end.
    pub from: String,
    /// The id of the other end, in a straight or diagonal line from the first.
    pub to: String,
    /// Whether it can be crossed only from `from` to `to`.
    #[serde(default)]
    pub directed: bool,
    /// Whether the player slides on from it along the next slippery edge in line.
    #[serde(default)]
    pub slippery: bool,
    /// Whether it breaks once it has been crossed.
    #[serde(default)]
    pub breakable: bool,
    /// Whether a wall stands on it, stopping both movement and sight.
    #[serde(default)]
    pub blocked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnemyDraft {
    /// The id of the node that it starts on.
    pub node: String,
    /// The way that it looks at the start.
    pub facing: Direction,
    /// How many nodes ahead it sees.
    #[serde(default = "vision")]
    #[schemars(range(max = limits::NODES))]
    pub vision: u16,
    /// The ids of the nodes that it walks, beginning with its own. Without any it stands still.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::NODES))]
    pub patrol: Vec<String>,
    /// Whether it goes on from the last node to the first, rather than turning back.
    #[serde(default, rename = "loop")]
    pub loops: bool,
}

impl NodeDraft {
    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

impl EnemyDraft {
    /// A guard that stands still and sees as far as usual.
    pub fn new(node: String, facing: Direction) -> Self {
        Self { node, facing, vision: vision(), patrol: Vec::new(), loops: false }
    }
}

fn trapped_loses() -> bool {
    true
}

fn vision() -> u16 {
    2
}
