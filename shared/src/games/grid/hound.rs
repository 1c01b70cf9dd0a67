//! The one rule by which a hound chases.

use super::{Direction, Level, Link, NodeId, NodeKind, Position};

/// The most steps that it takes in a turn.
pub(super) const STEPS: usize = 2;

/// The step that brings a hound nearer to the player: east or west if it can, else north or south.
pub(super) fn step(level: &Level, position: &Position, from: NodeId) -> Option<(Direction, Link)> {
    let quarry = level[position.player].cell;
    let distance = |node: NodeId| level[node].cell.manhattan(quarry);
    let will_enter = |node: NodeId| {
        distance(node) < distance(from)
            && !matches!(level[node].kind, NodeKind::Trap | NodeKind::Redirector)
            && position.enemy_on(node).is_none()
    };
    [Direction::E, Direction::W, Direction::N, Direction::S].into_iter().find_map(|way| {
        position.exit(level, from, way).filter(|link| will_enter(link.to)).map(|link| (way, link))
    })
}
