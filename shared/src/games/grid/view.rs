//! A position as players see it. Nothing is hidden, so it can be turned back into a state.

use serde::{Deserialize, Serialize};

use super::{Direction, EdgeId, EnemyKind, Level, NodeId, Outcome, Pose, Position, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The moves accepted so far.
    pub turn: u32,
    /// The id of the player's node.
    pub player: String,
    /// In the level's order.
    pub enemies: Vec<EnemyView>,
    /// Ids, in the level's order.
    pub broken_nodes: Vec<String>,
    /// Ascending. The edges of a collapsed node are not listed.
    pub broken_edges: Vec<EdgeId>,
    /// Whether every gate stands the other way than at the start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gates_swapped: bool,
    /// Null while the game goes on.
    pub ending: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyView {
    pub node: String,
    #[serde(default, rename = "type", skip_serializing_if = "EnemyKind::is_guard")]
    pub kind: EnemyKind,
    pub facing: Direction,
    /// Whether it is going through its patrol's list from last to first.
    pub backward: bool,
}

impl View {
    pub(super) fn of(level: &Level, State { turn, position, ending }: &State) -> Self {
        let name = |node: NodeId| level[node].name.clone();
        let enemies = level.enemies.iter().zip(&position.enemies).map(|(enemy, pose)| {
            let &Pose { node, facing, backward } = pose;
            EnemyView { node: name(node), kind: enemy.kind, facing, backward }
        });
        Self {
            turn: *turn,
            player: name(position.player),
            enemies: enemies.collect(),
            broken_nodes: position.broken_nodes.iter().map(name).collect(),
            broken_edges: position.broken_edges.iter().collect(),
            gates_swapped: position.gates_swapped,
            ending: *ending,
        }
    }

    /// `None` if this is not a view of `level`.
    pub fn state(&self, level: &Level) -> Option<State> {
        let mut position = Position::start(level);
        position.player = level.node_named(&self.player)?;
        position.gates_swapped = self.gates_swapped;
        for (pose, &EnemyView { ref node, facing, backward, .. }) in
            position.enemies.iter_mut().zip(&self.enemies)
        {
            *pose = Pose { node: level.node_named(node)?, facing, backward };
        }
        for name in &self.broken_nodes {
            position.broken_nodes.insert(level.node_named(name)?);
        }
        for &edge in &self.broken_edges {
            position.broken_edges.insert(edge);
        }
        Some(State { turn: self.turn, position, ending: self.ending })
    }
}
