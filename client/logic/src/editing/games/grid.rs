//! Where things are in a draft of Silent Grid.

use std::collections::{BTreeMap, BTreeSet};

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Direction, Draft, EdgeDraft, EnemyDraft, EnemyKind, Grid, NodeDraft, NodeKind,
};

use crate::editing::{Contents, Editable, Motion, Relocation, Transform};
use crate::geometry::Area;
use crate::relocate_pieces;

/// The lawn of a new level. It grows to keep a free cell beyond every node.
const FIRST_LAWN: Area = Area { x: 0, y: 0, w: 7, h: 5 };

impl Editable for Grid {
    const SHORTEST_SIDE: Option<i32> = None;

    fn extent(draft: &Draft) -> Area {
        let cells = || draft.nodes.iter().map(|node| node.cell());
        let is_at_home = draft.nodes.is_empty() || cells().any(|cell| FIRST_LAWN.contains(cell));
        let surroundings = cells().map(|cell| Area::spanning(cell, cell).grown(1));
        surroundings
            .chain(is_at_home.then_some(FIRST_LAWN))
            .reduce(Area::union)
            .unwrap_or(FIRST_LAWN)
    }

    /// A node that is removed takes its edges and its enemy with it, and ends a route there.
    fn relocate(draft: &mut Draft, _: usize, to: Relocation) {
        let removed = draft.nodes.iter().filter(|node| to(node.cell()).is_none());
        let removed: BTreeSet<_> = removed.map(|node| node.id.clone()).collect();
        relocate_pieces!(to; draft.nodes);
        draft.edges.retain(|edge| !removed.contains(&edge.from) && !removed.contains(&edge.to));
        draft.enemies.retain(|enemy| !removed.contains(&enemy.node));
        for enemy in &mut draft.enemies {
            if let Some(gap) = enemy.patrol.iter().position(|stop| removed.contains(stop)) {
                enemy.patrol.truncate(if gap < 2 { 0 } else { gap });
                enemy.loops = false;
            }
        }
    }

    /// A node that lands on another takes its id, and so its edges to the rest of the level.
    fn paste(draft: &mut Draft, mut copy: Draft, motion: Motion) {
        Self::relocate(&mut copy, 0, &motion.carrying());
        let target = motion.target();
        let landing: BTreeSet<_> = copy.nodes.iter().map(NodeDraft::cell).collect();
        let stays = |cell| (!target.contains(cell) || landing.contains(&cell)).then_some(cell);
        Self::relocate(draft, 0, &stays);
        rename(&mut copy, draft);

        let covered = ids_in(draft, target);
        draft.nodes.retain(|node| !covered.contains(&node.id));
        draft.edges.retain(|edge| !(covered.contains(&edge.from) && covered.contains(&edge.to)));
        draft.enemies.retain(|enemy| !covered.contains(&enemy.node));
        if draft.nodes.iter().any(|node| node.kind == NodeKind::Start) {
            let starts = copy.nodes.iter_mut().filter(|node| node.kind == NodeKind::Start);
            starts.for_each(|node| node.kind = NodeKind::Normal);
        }
        draft.nodes.extend(copy.nodes);
        draft.edges.extend(copy.edges);
        draft.enemies.extend(copy.enemies);
    }

    fn transform_board(draft: &mut Draft, transform: Transform) {
        let cells = draft.nodes.iter().map(|node| Area::spanning(node.cell(), node.cell()));
        if let Some(used) = cells.reduce(Area::union) {
            Self::relocate(draft, 0, &Motion::in_place(used, transform).carrying());
        }
    }

    /// Edges and patrols name their nodes, and so have turned with them.
    fn reorient(draft: &mut Draft, area: Area, transform: Transform) {
        let turn = |way: Direction| {
            let origin = Cell::default();
            Direction::between(origin, origin.offset(transform.step(way.step())))
        };
        for node in draft.nodes.iter_mut().filter(|node| area.contains(node.cell())) {
            node.direction = node.direction.and_then(turn);
        }
        let moved = ids_in(draft, area);
        for enemy in draft.enemies.iter_mut().filter(|enemy| moved.contains(&enemy.node)) {
            enemy.facing = enemy.facing.and_then(turn);
            enemy.anticlockwise ^= enemy.kind == EnemyKind::Sentry && transform.is_mirror();
        }
    }

    fn asymmetry(draft: &Draft, transform: Transform) -> Option<&'static str> {
        let has_hound = draft.enemies.iter().any(|enemy| enemy.kind == EnemyKind::Hound);
        (has_hound && transform.swaps_axes())
            .then_some("Hounds still try east and west first, so par may change.")
    }

    fn list(draft: &Draft, contents: &mut Contents) {
        let places: BTreeMap<_, _> = draft.nodes.iter().map(|it| (&it.id, it.cell())).collect();
        let cell_of = |id: &String| places.get(id).copied();
        for node in &draft.nodes {
            contents.add_all("node", [node.cell()]);
            if let Some(noun) = noun_of(node.kind) {
                contents.add(noun, vec![node.cell()], &node.direction);
            }
        }
        for EdgeDraft { from, to, directed, slippery, breakable, blocked, gate } in &draft.edges {
            let mut ends: Vec<_> = [from, to].into_iter().filter_map(cell_of).collect();
            ends.sort_unstable();
            let entrance = cell_of(from).filter(|_| *directed);
            contents.add("edge", ends, &(entrance, slippery, breakable, blocked, gate));
        }
        for EnemyDraft { node, kind, facing, vision, patrol, loops, anticlockwise } in
            &draft.enemies
        {
            let route: Vec<_> = patrol.iter().map(cell_of).collect();
            let details = (facing, vision, route, loops, anticlockwise);
            contents.add(kind.name(), Vec::from_iter(cell_of(node)), &details);
        }
    }
}

fn noun_of(kind: NodeKind) -> Option<&'static str> {
    match kind {
        NodeKind::Normal => None,
        NodeKind::Start => Some("start"),
        NodeKind::Goal => Some("goal"),
        NodeKind::Breakable => Some("fragile node"),
        NodeKind::Redirector => Some("redirector"),
        NodeKind::Trap => Some("trap"),
        NodeKind::Lever => Some("lever"),
    }
}

fn ids_in(draft: &Draft, area: Area) -> BTreeSet<String> {
    let inside = draft.nodes.iter().filter(|node| area.contains(node.cell()));
    inside.map(|node| node.id.clone()).collect()
}

/// Gives each copied node the id of the node that it lands on, or else one that is free.
fn rename(copy: &mut Draft, draft: &Draft) {
    let beneath: BTreeMap<_, _> = draft.nodes.iter().map(|it| (it.cell(), &it.id)).collect();
    let mut taken: BTreeSet<_> = draft.nodes.iter().map(|node| node.id.clone()).collect();
    let mut spare = (draft.nodes.len() + 1..).map(|number| format!("n{number}"));
    let mut new_ids = BTreeMap::new();
    for node in &mut copy.nodes {
        let id = beneath.get(&node.cell()).map(|&id| id.clone()).or_else(|| {
            let mut choices = std::iter::once(node.id.clone()).chain(&mut spare);
            choices.find(|id| taken.insert(id.clone()))
        });
        let id = id.unwrap_or_default();
        new_ids.insert(std::mem::replace(&mut node.id, id.clone()), id);
    }
    let ends = copy.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
    let stops = copy.enemies.iter_mut().flat_map(|it| it.patrol.iter_mut().chain([&mut it.node]));
    for id in ends.chain(stops) {
        if let Some(new) = new_ids.get(id) {
            id.clone_from(new);
        }
    }
}
