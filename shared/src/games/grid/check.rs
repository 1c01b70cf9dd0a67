//! From a draft to a level, reporting every error on the way.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::MOST_EDGES;
use super::level::{Edge, EdgeId, Enemy, Level, Link, Node, NodeId};
use super::{Direction, Draft, EdgeDraft, EnemyDraft, EnemyKind, NodeKind};
use crate::core::limits;
use crate::core::problem::{Findings, Problem};

pub(super) fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
    check_size(draft, findings)?;
    let level = build(draft, findings);
    (!findings.has_errors()).then_some(level)
}

impl Level {
    /// As much of any draft as can be drawn. It may have no start, and must not be played.
    pub fn sketch(draft: &Draft) -> Self {
        build(draft, &mut Findings::default())
    }
}

fn build(draft: &Draft, findings: &mut Findings) -> Level {
    let may_lack_nodes = findings.has_error_under("/nodes");
    let may_lack_edges = may_lack_nodes || findings.has_error_under("/edges");
    let mut builder = Builder {
        findings,
        may_lack_nodes,
        may_lack_edges,
        ids: BTreeMap::new(),
        nodes: Vec::new(),
        edges: Vec::new(),
    };
    builder.add_nodes(draft);
    for (index, edge) in draft.edges.iter().enumerate() {
        builder.add_edge(&format!("/edges/{index}"), edge);
    }
    builder.check_redirectors();
    builder.check_goal();
    let start = builder.start().unwrap_or(NodeId(0));
    let enemies = builder.enemies(draft);

    let Builder { nodes, edges, .. } = builder;
    Level {
        nodes,
        edges,
        enemies,
        start,
        trapped_loses: draft.trapped_loses,
        setting: draft.setting,
    }
}

/// The file reader enforces these too, but drafts also come from code, and ids are 16 bits.
fn check_size(draft: &Draft, findings: &mut Findings) -> Option<()> {
    let lists = [
        ("nodes", draft.nodes.len(), limits::NODES),
        ("edges", draft.edges.len(), MOST_EDGES),
        ("enemies", draft.enemies.len(), limits::ENEMIES),
    ];
    let Some((list, count, most)) = lists.into_iter().find(|(_, count, most)| count > most) else {
        return Some(());
    };
    findings.error(Problem::at(
        format!("/{list}"),
        format!("A level has at most {most} {list}, not {count}."),
    ));
    None
}

struct Builder<'a> {
    findings: &'a mut Findings,
    /// The reader leaves out a node that it cannot read, and its absence is no second error.
    may_lack_nodes: bool,
    /// Likewise for an edge that could not be read.
    may_lack_edges: bool,
    ids: BTreeMap<&'a str, NodeId>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl<'a> Builder<'a> {
    fn add_nodes(&mut self, draft: &'a Draft) {
        let mut cells = BTreeMap::new();
        for (id, node) in (0..).map(NodeId).zip(&draft.nodes) {
            let name = &node.id;
            let cell = node.cell();
            let kind = node.kind;
            let redirect = node.direction.filter(|_| kind == NodeKind::Redirector);
            self.nodes.push(Node { name: name.clone(), cell, kind, redirect, links: [None; 8] });
            if *self.ids.entry(name).or_insert(id) != id {
                self.node_error(id, format!("Two nodes have the id `{name}`."));
            }
            if let Some(other) = cells.insert(cell, name) {
                self.node_error(id, format!("Nodes `{other}` and `{name}` are on one point."));
            }
        }
    }

    fn add_edge(&mut self, path: &str, edge: &EdgeDraft) {
        let ends = (
            self.find(&format!("{path}/from"), &edge.from),
            self.find(&format!("{path}/to"), &edge.to),
        );
        let (Some(from), Some(to)) = ends else { return };
        let Some(direction) = Direction::between(self.node(from).cell, self.node(to).cell) else {
            let fault = if from == to {
                "joins a node to itself"
            } else {
                "is not level, upright or at 45 degrees"
            };
            return self.error(
                path,
                from,
                format!("The edge from `{}` to `{}` {fault}.", edge.from, edge.to),
            );
        };
        let ends = [(from, direction, to), (to, direction.opposite(), from)];
        let taken =
            ends.into_iter().find(|&(end, way, _)| self.node(end).links[way.index()].is_some());
        if let Some((end, way, _)) = taken {
            let message = format!("Two edges meet node `{}` from the {way}.", self.node(end).name);
            return self.error(path, end, message);
        }
        let id = EdgeId(self.edges.len() as u16);
        for (end, way, other) in ends {
            self.nodes[end.index()].links[way.index()] = Some(Link { edge: id, to: other });
        }
        let &EdgeDraft { directed, slippery, breakable, blocked, gate, .. } = edge;
        self.edges.push(Edge { from, to, directed, slippery, breakable, blocked, gate });
    }

    fn check_redirectors(&mut self) {
        for id in self.nodes_of(NodeKind::Redirector) {
            let Node { name, redirect, links, .. } = self.node(id);
            let is_usable = |link: Link| self.edges[usize::from(link.edge.0)].lets_through(id);
            let message = match redirect {
                None => format!("Redirector `{name}` needs a `direction`."),
                Some(way) if self.may_lack_edges || links[way.index()].is_some_and(is_usable) => {
                    continue;
                }
                Some(way) => format!("Redirector `{name}` has no usable edge to the {way}."),
            };
            self.node_error(id, message);
        }
    }

    fn check_goal(&mut self) {
        if self.nodes_of(NodeKind::Goal).is_empty() && !self.may_lack_nodes {
            self.findings.error(Problem::at("/nodes", "A level needs a node of type `goal`."));
        }
    }

    fn start(&mut self) -> Option<NodeId> {
        let starts = self.nodes_of(NodeKind::Start);
        if starts.is_empty() && !self.may_lack_nodes {
            self.findings.error(Problem::at("/nodes", "A level needs a node of type `start`."));
        }
        for &extra in starts.iter().skip(1) {
            let message =
                format!("Node `{}` is a second start; a level has one.", self.node(extra).name);
            self.node_error(extra, message);
        }
        starts.first().copied()
    }

    fn enemies(&mut self, draft: &Draft) -> Vec<Enemy> {
        let mut held = BTreeSet::new();
        let mut enemies = Vec::new();
        for (index, enemy) in draft.enemies.iter().enumerate() {
            let path = format!("/enemies/{index}");
            let Some(node) = self.find(&format!("{path}/node"), &enemy.node) else { continue };
            if self.node(node).kind == NodeKind::Start {
                self.error(&path, node, "An enemy cannot stand on the start.".to_owned());
            }
            if !held.insert(node) {
                self.error(&path, node, format!("Two enemies stand on node `{}`.", enemy.node));
            }
            enemies.push(self.enemy(&path, node, enemy));
        }
        enemies
    }

    fn enemy(&mut self, path: &str, node: NodeId, enemy: &EnemyDraft) -> Enemy {
        let kind = enemy.kind;
        let has_eyes = kind != EnemyKind::Hound;
        if has_eyes && enemy.facing.is_none() {
            let message = format!("The {} on `{}` needs a `facing`.", kind.name(), enemy.node);
            self.error(path, node, message);
        }
        let patrol = self.patrol(&format!("{path}/patrol"), node, enemy);
        Enemy {
            node,
            kind,
            facing: enemy.facing.filter(|_| has_eyes).unwrap_or(Direction::E),
            vision: if has_eyes { enemy.vision } else { 0 },
            loops: enemy.loops && !patrol.is_empty(),
            patrol,
            anticlockwise: enemy.anticlockwise && kind == EnemyKind::Sentry,
        }
    }

    fn patrol(&mut self, path: &str, post: NodeId, enemy: &EnemyDraft) -> Vec<NodeId> {
        let Some(first) = enemy.patrol.first() else { return Vec::new() };
        if !enemy.kind.is_guard() {
            let kind = enemy.kind.name();
            let message = format!("Only a guard can have a `patrol`, and this is a {kind}.");
            self.error(path, post, message);
            return Vec::new();
        }
        if *first != enemy.node {
            self.error(
                path,
                post,
                format!("A patrol begins at its enemy's node, `{}`.", enemy.node),
            );
        }
        if enemy.loops && enemy.patrol.len() < 3 {
            self.error(path, post, "A patrol that loops needs three nodes or more.".to_owned());
        } else if enemy.patrol.len() < 2 {
            self.error(path, post, "A patrol needs two nodes or more.".to_owned());
        }
        let stops: Vec<_> = enemy.patrol.iter().map(|name| self.find(path, name)).collect();
        let mut visited = BTreeSet::new();
        for &stop in stops.iter().flatten() {
            let Node { name, kind, .. } = self.node(stop);
            let message = if !matches!(kind, NodeKind::Normal | NodeKind::Start | NodeKind::Goal) {
                format!(
                    "A patrol keeps to normal, start and goal nodes, and `{name}` is none of them."
                )
            } else if !visited.insert(stop) {
                format!("This patrol lists node `{name}` twice.")
            } else {
                continue;
            };
            self.error(path, stop, message);
        }
        let closing = stops.first().filter(|_| enemy.loops && stops.len() > 2);
        for leg in stops.iter().zip(stops.iter().skip(1).chain(closing)) {
            if let (&Some(from), &Some(to)) = leg
                && from != to
                && !self.may_lack_edges
                && self.node(from).toward(to).is_none()
            {
                let here = &self.node(from).name;
                let there = &self.node(to).name;
                self.error(
                    path,
                    from,
                    format!("No edge takes this patrol from `{here}` to `{there}`."),
                );
            }
        }
        stops.into_iter().flatten().collect()
    }

    fn find(&mut self, path: &str, name: &str) -> Option<NodeId> {
        let found = self.ids.get(name).copied();
        if found.is_none() && !self.may_lack_nodes {
            let shown: String = name.chars().take(limits::NAME_CHARS).collect();
            self.findings.error(Problem::at(path, format!("There is no node `{shown}`.")));
        }
        found
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn nodes_of(&self, kind: NodeKind) -> Vec<NodeId> {
        (0..)
            .map(NodeId)
            .zip(&self.nodes)
            .filter(|(_, node)| node.kind == kind)
            .map(|(id, _)| id)
            .collect()
    }

    fn node_error(&mut self, node: NodeId, message: String) {
        self.error(&format!("/nodes/{}", node.0), node, message);
    }

    fn error(&mut self, path: &str, place: NodeId, message: String) {
        self.findings.error(Problem::at(path, message).in_cell(self.node(place).cell));
    }
}
