//! What is legal in a level but probably not meant.

use super::distances::Distances;
use super::{Draft, Level, NodeId, NodeKind, Position};
use crate::core::problem::{Findings, Problem};

pub(super) fn warn(draft: &Draft, level: &Level, findings: &mut Findings) {
    let mut warn = |path: String, place: NodeId, message: String| {
        findings.warn(Problem::at(path, message).in_cell(level[place].cell));
    };
    let start = Position::start(level);

    if Distances::new(level).from(level.start).is_none() {
        let message = "No line of moves leads from the start to a goal.".to_owned();
        warn(format!("/nodes/{}", level.start.0), level.start, message);
    }
    for (id, written) in level.node_ids().zip(&draft.nodes) {
        let node = &level[id];
        let name = &written.id;
        let mut warn = |message| warn(format!("/nodes/{}", id.0), id, message);
        if node.links.iter().all(Option::is_none) {
            warn(format!("Node `{name}` has no edges."));
        }
        if node.redirect != written.direction {
            warn(format!("Node `{name}` is not a redirector, so its `direction` has no effect."));
        }
    }
    for (index, (enemy, written)) in level.enemies.iter().zip(&draft.enemies).enumerate() {
        let mut warn = |place, message| warn(format!("/enemies/{index}"), place, message);
        let name = &written.node;
        let stands_still = enemy.patrol.is_empty();
        let sight: Vec<_> = start.sight(level, index).collect();
        for &goal in sight.iter().filter(|&&node| level[node].kind == NodeKind::Goal) {
            let goal_name = &level[goal].name;
            warn(
                goal,
                format!("Goal `{goal_name}` is watched, but reaching it wins all the same."),
            );
        }
        if stands_still && enemy.vision > 0 && level.link(enemy.node, enemy.facing).is_none() {
            warn(enemy.node, format!("The guard on `{name}` faces no edge, so it sees nothing."));
        }
        if stands_still && written.loops {
            warn(
                enemy.node,
                format!("The guard on `{name}` has no patrol, so `loop` has no effect."),
            );
        }
    }
}
