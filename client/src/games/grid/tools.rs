//! Silent Grid in the editor.

mod graph;

use leptos::prelude::*;
use turnstone_client_logic::editing::Editable;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Action, Direction, Draft, EnemyKind, Grid, Level, NodeKind, Position, Setting,
};

use self::graph::{cell_of, join, node_at, set_kind, stops};
use super::ray::Ray;
use super::terrain::Terrain;
use super::{board, grounds, overlays, pieces};
use crate::kit::tools::Stroke::{Paint, Place, Trace};
use crate::kit::tools::{Tool, Tools};
use crate::kit::{Scenery, line_through, path, place};

impl Tools for Grid {
    const TOOLS: &'static [Tool<Draft>] = &[
        Tool::new(
            "Path",
            Trace,
            "Drag to lay nodes and join them, diagonally too.",
            |draft, cells| {
                join(draft, cells, |_| {});
            },
        ),
        Tool::new("Start", Place, "Where the player begins.", graph::move_start),
        Tool::new("Goal", Place, "A move that ends here wins.", |draft, cells| {
            set_kind(draft, cells, NodeKind::Goal);
        }),
        Tool::new(
            "Guard",
            Trace,
            "Drag the way that it should look. Click to turn it.",
            |draft, cells| graph::post(draft, cells, EnemyKind::Guard),
        ),
        Tool::new(
            "Patrol",
            Trace,
            "Drag a guard's route. End where it began for a loop.",
            graph::route_patrol,
        ),
        Tool::new(
            "Sentry",
            Trace,
            "Drag the way that it looks first. Click to reverse its turning.",
            graph::post_sentry,
        ),
        Tool::new(
            "Hound",
            Place,
            "It takes two steps toward the player each turn.",
            |draft, cells| {
                graph::post(draft, cells, EnemyKind::Hound);
            },
        ),
        Tool::new("Node", Paint, "A plain node, with no enemy on it.", graph::make_plain),
        Tool::new(
            "Fragile",
            Paint,
            "This node collapses when the player leaves it.",
            |draft, cells| {
                set_kind(draft, cells, NodeKind::Breakable);
            },
        ),
        Tool::new("Trap", Paint, "Reaching this node loses.", |draft, cells| {
            set_kind(draft, cells, NodeKind::Trap);
        }),
        Tool::new(
            "Redirector",
            Trace,
            "Drag the way that it sends the player.",
            graph::aim_redirector,
        ),
        Tool::new("Lever", Paint, "A move that ends here swaps every gate.", |draft, cells| {
            set_kind(draft, cells, NodeKind::Lever);
        }),
        Tool::new(
            "Edge",
            Trace,
            "Drag between nodes, however far apart, for a plain edge.",
            |draft, cells| {
                join(draft, &stops(draft, cells), |edge| {
                    edge.directed = false;
                    edge.slippery = false;
                    edge.breakable = false;
                    edge.blocked = false;
                    edge.gate = None;
                });
            },
        ),
        Tool::new(
            "One-way",
            Trace,
            "Drag the way that the edge can be crossed.",
            graph::make_one_way,
        ),
        Tool::new("Ice", Trace, "Drag along edges: the player slides on them.", |draft, cells| {
            join(draft, &stops(draft, cells), |edge| edge.slippery = true);
        }),
        Tool::new("Planks", Trace, "Drag along edges: they break once crossed.", |draft, cells| {
            join(draft, &stops(draft, cells), |edge| edge.breakable = true);
        }),
        Tool::new(
            "Wall",
            Trace,
            "Drag along edges: walls stop moves and sight.",
            |draft, cells| {
                join(draft, &stops(draft, cells), |edge| edge.blocked = true);
            },
        ),
        Tool::new(
            "Gate",
            Trace,
            "Drag along edges for shut gates, and again to open them.",
            graph::hang_gates,
        ),
        Tool::new(
            "Cut",
            Trace,
            "Drag along edges to remove them and leave their nodes.",
            graph::cut,
        ),
    ];

    fn blank() -> Draft {
        Draft {
            nodes: Vec::new(),
            edges: Vec::new(),
            enemies: Vec::new(),
            trapped_loses: true,
            setting: Setting::default(),
        }
    }

    fn draw(draft: &Draft, _: usize) -> Vec<AnyView> {
        let level = Level::sketch(draft);
        let position = Position::start(&level);
        let scenery = Scenery::of(draft.setting);
        let mut shapes = grounds::base(scenery, Self::extent(draft));
        shapes.push(overlays::light(&level, &position, None));
        shapes.push(path("crooked", crooked_edges(draft, &level)));
        shapes.extend(Terrain::of(&level, &position).shapes());
        shapes.push(path("route", routes(&level)));
        shapes.extend(board::pieces_at_rest(&level, &position));
        let starts = level.nodes.iter().filter(|node| node.kind == NodeKind::Start);
        shapes.extend(starts.map(|node| place(node.cell, "agent", pieces::agent())));
        vec![scenery.around(vec![board::diorama(shapes)])]
    }

    fn ground(draft: &Draft, cell: Cell) -> String {
        node_at(draft, cell)
            .map_or("lawn".to_owned(), |node| format!("{:?}", node.kind).to_lowercase())
    }

    fn attached(draft: &Draft, cell: Cell) -> Vec<(String, String)> {
        let Some(id) = node_at(draft, cell).map(|node| &node.id) else { return Vec::new() };
        let guards = draft.enemies.iter().enumerate().filter(|(_, enemy)| enemy.node == *id);
        let edges = draft.edges.iter().enumerate().filter_map(|(index, edge)| {
            let ends = [(&edge.from, &edge.to), (&edge.to, &edge.from)];
            let (_, other) = ends.into_iter().find(|(end, _)| *end == id)?;
            let way = cell_of(draft, other).and_then(|other| Direction::between(cell, other));
            let name = way.map_or("Crooked edge".to_owned(), |way| format!("Edge {way}"));
            Some((name, format!("/edges/{index}")))
        });
        let guards =
            guards.map(|(index, enemy)| (format!("{:?}", enemy.kind), format!("/enemies/{index}")));
        guards.chain(edges).collect()
    }

    fn opening(draft: &Draft, actions: &[Action]) -> (String, Vec<Cell>) {
        let Some(&Action::Move { direction }) = actions.first() else { return Default::default() };
        let level = Level::sketch(draft);
        let link =
            level.nodes.get(level.start.index()).and_then(|start| start.links[direction.index()]);
        (format!("Go {direction}"), link.map(|link| level[link.to].cell).into_iter().collect())
    }
}

/// The edges that the rules could not place, which must be seen to be mended.
fn crooked_edges(draft: &Draft, level: &Level) -> String {
    if draft.edges.len() == level.edges.len() {
        return String::new();
    }
    let ends = draft.edges.iter().filter_map(|edge| {
        let from = level.node_named(&edge.from)?;
        let to = level.node_named(&edge.to)?;
        level[from].toward(to).is_none().then(|| [level[from].cell, level[to].cell])
    });
    ends.map(line_through).collect()
}

fn routes(level: &Level) -> String {
    let mut data = String::new();
    for enemy in &level.enemies {
        let closing = enemy.patrol.first().filter(|_| enemy.loops);
        for (&from, &to) in enemy.patrol.iter().zip(enemy.patrol.iter().skip(1).chain(closing)) {
            if level[from].toward(to).is_some() {
                overlays::footsteps(&mut data, Ray::between(level[from].cell, level[to].cell));
            }
        }
    }
    data
}
