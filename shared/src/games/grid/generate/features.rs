//! A level's stones, paths and enemies, without their names or their order.

use crate::core::cell::Cell;
use crate::engine::generate::Feature;
use crate::games::grid::{Draft, EnemyDraft, EnemyKind};

const NODE: u32 = 0;
const EDGE: u32 = 1;
const ENEMY: u32 = 2;

pub(super) fn of(draft: &Draft) -> Vec<Feature> {
    let place = |id: &str| draft.nodes.iter().find(|node| node.id == id).map(|node| node.cell());
    let mut features = Vec::new();
    for node in &draft.nodes {
        let ahead = node.direction.map(|way| node.cell().offset(way.step()));
        features
            .push(Feature::new(&[NODE, node.kind as u32], [node.cell()].into_iter().chain(ahead)));
    }
    for edge in &draft.edges {
        let gate = edge.gate.map_or(0, |gate| gate as u32 + 1);
        let kind = [EDGE, edge.slippery.into(), edge.breakable.into(), edge.blocked.into(), gate];
        let ends = [place(&edge.from), place(&edge.to)].into_iter().flatten();
        features.push(Feature::new(&kind, ends.clone()));
        features.extend((!edge.directed).then(|| Feature::new(&kind, ends.rev())));
    }
    for enemy in &draft.enemies {
        let Some(post) = place(&enemy.node) else { continue };
        let kind = [ENEMY, enemy.kind as u32, enemy.vision.into(), enemy.loops.into()];
        let route = enemy.patrol.iter().filter_map(|id| place(id));
        features.push(Feature::new(&kind, gaze(enemy, post).into_iter().chain(route)));
    }
    features
}

/// Its post, the cell that it faces and, for a sentry, the one that it faces next.
fn gaze(enemy: &EnemyDraft, post: Cell) -> Vec<Cell> {
    let turn = if enemy.anticlockwise { 6 } else { 2 };
    let next = enemy.facing.filter(|_| enemy.kind == EnemyKind::Sentry).map(|way| way.turned(turn));
    let faced = enemy.facing.into_iter().chain(next).map(|way| post.offset(way.step()));
    [post].into_iter().chain(faced).collect()
}
