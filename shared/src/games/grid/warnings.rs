//! What is legal in a level but probably not meant.

use super::distances::Distances;
use super::draft::USUAL_VISION;
use super::{Draft, Enemy, EnemyDraft, EnemyKind, Level, NodeId, NodeKind, Position};
use crate::core::problem::{Findings, Problem};

pub(super) fn warn(draft: &Draft, level: &Level, findings: &mut Findings) {
    let mut warner = Warner { draft, level, findings };
    warner.start();
    warner.nodes();
    warner.gates();
    warner.enemies();
}

struct Warner<'a> {
    draft: &'a Draft,
    level: &'a Level,
    findings: &'a mut Findings,
}

impl Warner<'_> {
    fn start(&mut self) {
        let start = self.level.start;
        if Distances::new(self.level).from(start).is_none() {
            self.of_node(start, "No line of moves leads from the start to a goal.".to_owned());
        }
    }

    fn nodes(&mut self) {
        let level = self.level;
        let has_gate = level.edges.iter().any(|edge| edge.gate.is_some());
        for (id, written) in level.node_ids().zip(&self.draft.nodes) {
            let node = &level[id];
            let name = &written.id;
            let mut warn = |message| self.of_node(id, message);
            if node.links.iter().all(Option::is_none) {
                warn(format!("Node `{name}` has no edges."));
            }
            if node.redirect != written.direction {
                warn(format!(
                    "Node `{name}` is not a redirector, so its `direction` has no effect."
                ));
            }
            if node.kind == NodeKind::Lever && !has_gate {
                warn(format!("Lever `{name}` has no gate to swap."));
            }
        }
    }

    fn gates(&mut self) {
        let level = self.level;
        let has_lever = level.nodes.iter().any(|node| node.kind == NodeKind::Lever);
        for (index, edge) in level.edges.iter().enumerate().filter(|(_, it)| it.gate.is_some()) {
            let fault = if edge.blocked {
                "stands on a wall, so it has no effect"
            } else if !has_lever {
                "never moves, as the level has no lever"
            } else {
                continue;
            };
            let from = &level[edge.from].name;
            let to = &level[edge.to].name;
            let message = format!("The gate between `{from}` and `{to}` {fault}.");
            self.warn(format!("/edges/{index}"), edge.from, message);
        }
    }

    fn enemies(&mut self) {
        let level = self.level;
        let start = Position::start(level);
        for (index, (enemy, written)) in level.enemies.iter().zip(&self.draft.enemies).enumerate() {
            let mut warn = |place, message| self.warn(format!("/enemies/{index}"), place, message);
            let watched = start.sight(level, index);
            for goal in watched.filter(|&node| level[node].kind == NodeKind::Goal) {
                let name = &level[goal].name;
                warn(goal, format!("Goal `{name}` is watched, but reaching it wins all the same."));
            }
            let kind = enemy.kind.name();
            for doubt in doubts(level, enemy, written) {
                warn(enemy.node, format!("The {kind} on `{}` {doubt}.", written.node));
            }
        }
    }

    fn of_node(&mut self, node: NodeId, message: String) {
        self.warn(format!("/nodes/{}", node.0), node, message);
    }

    fn warn(&mut self, path: String, place: NodeId, message: String) {
        self.findings.warn(Problem::at(path, message).in_cell(self.level[place].cell));
    }
}

/// What is odd about an enemy, each as the end of a sentence about it.
fn doubts(
    level: &Level,
    enemy: &Enemy,
    written: &EnemyDraft,
) -> impl Iterator<Item = &'static str> {
    let facings = std::iter::successors(Some(enemy.facing), |&way| enemy.next_facing(way));
    let faces_nothing = facings.take(4).all(|way| level.link(enemy.node, way).is_none());
    let is_hound = enemy.kind == EnemyKind::Hound;
    let doubts = [
        (
            enemy.stands_still() && enemy.vision > 0 && faces_nothing,
            "faces no edge, so it sees nothing",
        ),
        (written.loops && !enemy.loops, "has no patrol, so `loop` has no effect"),
        (
            written.anticlockwise && !enemy.anticlockwise,
            "does not turn, so `anticlockwise` has no effect",
        ),
        (is_hound && written.facing.is_some(), "hunts by scent, so `facing` has no effect"),
        (
            is_hound && ![0, USUAL_VISION].contains(&written.vision),
            "hunts by scent, so `vision` has no effect",
        ),
    ];
    doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt))
}
