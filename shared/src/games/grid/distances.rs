//! The fewest moves from each node to a goal in an easier game, which bounds the real one.
//!
//! In the easier game nobody sees or walks and nothing stays broken or shut, but a slide may also
//! stop wherever a gate or something breakable could come to stop it.

use std::collections::VecDeque;

use super::{Direction, Level, Link, NodeId, NodeKind};

/// At each node the player is at rest, or arriving in one of eight directions.
const STAGES_PER_NODE: usize = 9;

pub(super) struct Distances(Vec<Option<u32>>);

impl Distances {
    pub fn new(level: &Level) -> Self {
        let sources = sources(level);
        let mut moves = vec![None; sources.len()];
        let goals = level.node_ids().filter(|&node| level[node].kind == NodeKind::Goal);
        let mut queue: VecDeque<_> = goals.map(|goal| (resting(goal), 0)).collect();
        while let Some((stage, distance)) = queue.pop_front() {
            if moves[stage].is_some() {
                continue;
            }
            moves[stage] = Some(distance);
            for &source in &sources[stage] {
                // Only setting off from rest takes a move.
                if source.is_multiple_of(STAGES_PER_NODE) {
                    queue.push_back((source, distance + 1));
                } else {
                    queue.push_front((source, distance));
                }
            }
        }
        Self(moves.into_iter().step_by(STAGES_PER_NODE).collect())
    }

    /// `None` if no goal can be reached.
    pub fn from(&self, node: NodeId) -> Option<u32> {
        self.0[node.index()]
    }
}

/// For each stage, those that can come just before it.
fn sources(level: &Level) -> Vec<Vec<usize>> {
    let mut sources = vec![Vec::new(); STAGES_PER_NODE * level.nodes.len()];
    let mut is_deadly: Vec<_> =
        level.nodes.iter().map(|node| node.kind == NodeKind::Trap).collect();
    for guard in level.enemies.iter().filter(|enemy| enemy.stands_still()) {
        is_deadly[guard.node.index()] = true;
    }
    for (from, way) in level.node_ids().flat_map(|node| Direction::ALL.map(|way| (node, way))) {
        let Some(link) = level.passage(from, way).filter(|link| !is_deadly[link.to.index()]) else {
            continue;
        };
        let arrival = arriving(link.to, way);
        sources[arrival].push(resting(from));
        for stage in sequels(level, link, way).into_iter().flatten() {
            sources[stage].push(arrival);
        }
    }
    sources
}

/// What can follow the crossing of `link`: going on, stopping, or either.
fn sequels(level: &Level, link: Link, way: Direction) -> [Option<usize>; 2] {
    let node = link.to;
    if let Some(onward) = level[node].redirect {
        return [level.passage(node, onward).map(|next| arriving(next.to, onward)), None];
    }
    let is_breakable = |node: NodeId| level[node].kind == NodeKind::Breakable;
    let slide = level.passage(node, way).filter(|next| {
        level[link.edge].slippery && level[next.edge].slippery && !is_breakable(node)
    });
    let may_stop = slide.is_none_or(|next| {
        level[next.edge].breakable || level[next.edge].gate.is_some() || is_breakable(next.to)
    });
    [slide.map(|next| arriving(next.to, way)), may_stop.then(|| resting(node))]
}

fn resting(node: NodeId) -> usize {
    STAGES_PER_NODE * node.index()
}

fn arriving(node: NodeId, way: Direction) -> usize {
    resting(node) + 1 + way.index()
}
