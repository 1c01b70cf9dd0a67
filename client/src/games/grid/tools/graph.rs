//! Changes to a draft's nodes, edges and enemies, told in cells. Each makes what it needs to exist.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Direction, Draft, EdgeDraft, EnemyDraft, EnemyKind, Gate, NodeDraft, NodeKind,
};

pub fn node_at(draft: &Draft, cell: Cell) -> Option<&NodeDraft> {
    draft.nodes.iter().find(|node| node.cell() == cell)
}

pub fn cell_of(draft: &Draft, id: &str) -> Option<Cell> {
    draft.nodes.iter().find(|node| node.id == id).map(NodeDraft::cell)
}

fn node(draft: &mut Draft, cell: Cell) -> &mut NodeDraft {
    let index = draft.nodes.iter().position(|node| node.cell() == cell).unwrap_or_else(|| {
        let mut names = (draft.nodes.len() + 1..).map(|number| format!("n{number}"));
        let id = names.find(|id| cell_of(draft, id).is_none()).unwrap_or_default();
        draft.nodes.push(NodeDraft {
            id,
            x: cell.x,
            y: cell.y,
            kind: NodeKind::Normal,
            direction: None,
        });
        draft.nodes.len() - 1
    });
    &mut draft.nodes[index]
}

pub fn set_kind(draft: &mut Draft, cells: &[Cell], kind: NodeKind) {
    for &cell in cells {
        let node = node(draft, cell);
        node.kind = kind;
        node.direction = None;
    }
}

pub fn make_plain(draft: &mut Draft, cells: &[Cell]) {
    set_kind(draft, cells, NodeKind::Normal);
    let ids = ids(draft, cells);
    draft.enemies.retain(|enemy| !ids.contains(&enemy.node));
}

pub fn move_start(draft: &mut Draft, cells: &[Cell]) {
    let starts = draft.nodes.iter_mut().filter(|node| node.kind == NodeKind::Start);
    starts.for_each(|node| node.kind = NodeKind::Normal);
    set_kind(draft, cells, NodeKind::Start);
}

pub fn aim_redirector(draft: &mut Draft, cells: &[Cell]) {
    let node = node(draft, cells[0]);
    node.kind = NodeKind::Redirector;
    node.direction = Some(aim(cells, node.direction));
}

/// Aims the enemy of this kind that is there, or puts one in the place of any other.
pub fn post(draft: &mut Draft, cells: &[Cell], kind: EnemyKind) {
    let id = node(draft, cells[0]).id.clone();
    let fresh = EnemyDraft::new(id, kind, aim(cells, None));
    match draft.enemies.iter_mut().find(|enemy| enemy.node == fresh.node) {
        Some(enemy) if enemy.kind == kind => {
            enemy.facing = fresh.facing.map(|_| aim(cells, enemy.facing));
        }
        Some(enemy) => *enemy = fresh,
        None => draft.enemies.push(fresh),
    }
}

pub fn post_sentry(draft: &mut Draft, cells: &[Cell]) {
    let id = node(draft, cells[0]).id.clone();
    let is_clicked = |enemy: &&mut EnemyDraft| {
        cells.len() == 1 && enemy.node == id && enemy.kind == EnemyKind::Sentry
    };
    match draft.enemies.iter_mut().find(is_clicked) {
        Some(sentry) => sentry.anticlockwise = !sentry.anticlockwise,
        None => post(draft, cells, EnemyKind::Sentry),
    }
}

/// A stroke that goes nowhere takes a guard's route away.
pub fn route_patrol(draft: &mut Draft, cells: &[Cell]) {
    let stops = stops(draft, cells);
    post(draft, cells, EnemyKind::Guard);
    join(draft, &stops, |_| {});
    let mut route = ids(draft, &stops);
    let post = route[0].clone();
    let loops = route.len() > 1 && route.pop_if(|last| *last == post).is_some();
    if let Some(enemy) = draft.enemies.iter_mut().find(|enemy| enemy.node == post) {
        enemy.patrol = if route.len() > 1 { route } else { Vec::new() };
        enemy.loops = loops;
    }
}

/// The way that a stroke sets out. A click turns what is there by one point.
fn aim(cells: &[Cell], present: Option<Direction>) -> Direction {
    let dragged = cells.get(1).and_then(|&next| Direction::between(cells[0], next));
    let turned = present.map(|way| Direction::ALL[(way.index() + 1) % Direction::ALL.len()]);
    dragged.or(turned).unwrap_or(Direction::E)
}

/// The cells of a stroke that need a node: its ends, its turns, and those that have one already.
pub fn stops(draft: &Draft, cells: &[Cell]) -> Vec<Cell> {
    let is_passed = |index: usize| {
        let before = *cells.get(index.checked_sub(1)?)?;
        let cell = cells[index];
        let is_straight =
            Direction::between(before, cell) == Direction::between(cell, *cells.get(index + 1)?);
        (is_straight && node_at(draft, cell).is_none()).then_some(())
    };
    (0..cells.len()).filter(|&index| is_passed(index).is_none()).map(|index| cells[index]).collect()
}

fn ids(draft: &mut Draft, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| node(draft, cell).id.clone()).collect()
}

fn joins(edge: &EdgeDraft, one: &str, other: &str) -> bool {
    (edge.from == one && edge.to == other) || (edge.from == other && edge.to == one)
}

/// Joins each cell to the next, and changes those edges.
pub fn join(draft: &mut Draft, cells: &[Cell], change: impl Fn(&mut EdgeDraft)) {
    each_edge(draft, cells, &|edge, _| change(edge));
}

pub fn hang_gates(draft: &mut Draft, cells: &[Cell]) {
    join(draft, &stops(draft, cells), |edge| {
        edge.blocked = false;
        edge.gate = Some(edge.gate.map_or(Gate::Shut, Gate::swapped));
    });
}

pub fn make_one_way(draft: &mut Draft, cells: &[Cell]) {
    each_edge(draft, &stops(draft, cells), &|edge, from| {
        edge.directed = true;
        if edge.from != from {
            std::mem::swap(&mut edge.from, &mut edge.to);
        }
    });
}

/// `change` is also told the end that the stroke came from.
fn each_edge(draft: &mut Draft, cells: &[Cell], change: &dyn Fn(&mut EdgeDraft, &str)) {
    for [from, to] in ids(draft, cells).array_windows() {
        let index =
            draft.edges.iter().position(|edge| joins(edge, from, to)).unwrap_or_else(|| {
                draft.edges.push(EdgeDraft {
                    from: from.clone(),
                    to: to.clone(),
                    ..EdgeDraft::default()
                });
                draft.edges.len() - 1
            });
        change(&mut draft.edges[index], from);
    }
}

pub fn cut(draft: &mut Draft, cells: &[Cell]) {
    for [from, to] in ids(draft, &stops(draft, cells)).array_windows() {
        draft.edges.retain(|edge| !joins(edge, from, to));
    }
}
