//! A level as its file says it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Direction, Setting};
use crate::core::cell::Cell;
use crate::core::limits;

/// An edge takes two of the eight ways that each node has.
pub(super) const MOST_EDGES: usize = 4 * limits::NODES;
const FARTHEST: i32 = 100_000;
pub(super) const USUAL_VISION: u16 = 2;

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
    /// Guards, patrols, sentries and hounds. They act in this order.
    #[serde(default)]
    #[schemars(length(max = limits::ENEMIES))]
    pub enemies: Vec<EnemyDraft>,
    /// Whether a player with no usable edge loses.
    #[serde(default = "trapped_loses")]
    pub trapped_loses: bool,
    /// Where the level takes place. It changes only how the level looks and sounds.
    #[serde(default, skip_serializing_if = "Setting::is_default")]
    #[schemars(extend("default" = Setting::default()))]
    pub setting: Setting,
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
    /// A move that ends here opens every shut gate, and shuts every open one.
    Lever,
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
    /// How the gate on it stands at the start, if it has one. While shut it is as a wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Gate {
    Open,
    Shut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnemyDraft {
    /// The id of the node that it starts on.
    pub node: String,
    /// What it does each turn.
    #[serde(default, rename = "type", skip_serializing_if = "EnemyKind::is_guard")]
    #[schemars(extend("default" = "guard"))]
    pub kind: EnemyKind,
    /// The way that it looks at the start. Only a hound needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Direction>,
    /// How many nodes ahead it sees. A hound sees none.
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
    /// Whether a sentry turns to its left, rather than to its right.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anticlockwise: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum EnemyKind {
    /// Stands still, or walks its patrol.
    #[default]
    Guard,
    /// Stands still, and turns a quarter each turn.
    Sentry,
    /// Takes up to two steps toward the player each turn.
    Hound,
}

impl Gate {
    #[must_use]
    pub const fn swapped(self) -> Self {
        match self {
            Self::Open => Self::Shut,
            Self::Shut => Self::Open,
        }
    }
}

impl EnemyKind {
    pub fn is_guard(&self) -> bool {
        *self == Self::Guard
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Sentry => "sentry",
            Self::Hound => "hound",
        }
    }
}

impl NodeDraft {
    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

impl EnemyDraft {
    /// One without a patrol that, unless it is a hound, looks this way and as far as usual.
    pub fn new(node: String, kind: EnemyKind, facing: Direction) -> Self {
        Self {
            node,
            kind,
            facing: (kind != EnemyKind::Hound).then_some(facing),
            vision: USUAL_VISION,
            patrol: Vec::new(),
            loops: false,
            anticlockwise: false,
        }
    }
}

fn trapped_loses() -> bool {
    true
}

fn vision() -> u16 {
    USUAL_VISION
}
