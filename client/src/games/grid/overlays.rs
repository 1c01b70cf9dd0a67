//! What is laid over the terrain: sight, patrol routes, and where a move leads.

use std::ops::Range;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Game, Status};
use turnstone_shared::games::grid::{
    Action, Direction, Event, Grid, Level, Position, View, heading,
};

use super::ray::{Ray, stamp};
use super::terrain::{DISC, is_bare};
use super::{pieces, position};
use crate::kit::{line_through, path, place};

const EYE: &str = "m-11 0q11-13 22 0q-11 13-22 0m8 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
const HALO: &str = "m-26 2a26 26 0 1 0 52 0a26 26 0 1 0-52 0";
const CROSS: &str = "M14-40l13 13m0-13l-13 13";
/// How far to the side of an edge a patrol's route is drawn.
const LANE: i32 = 17;

/// A move worked out in advance.
pub struct Forecast {
    /// The player's own cell, and each one that the move reaches.
    pub cells: Vec<Cell>,
    pub after: Position,
    pub status: Status,
}

impl Forecast {
    pub fn of(level: &Level, view: &View, direction: Direction) -> Option<Self> {
        let outcome = Grid::predict(level, view, &Action::Move { direction })?.ok()?;
        let mut cells = vec![level[level.node_named(&view.player)?].cell];
        for event in outcome.events {
            if let Event::Moved { x, y, .. } = event {
                cells.push(Cell::new(x, y));
            }
        }
        Some(Self { cells, after: position(level, &outcome.view), status: outcome.status })
    }

    pub fn shapes(&self, level: &Level, now: &Position) -> Vec<AnyView> {
        let end = level[self.after.player].cell;
        let loses = self.status == Status::Lost;
        let mut shapes = Vec::new();
        for (enemy, (pose, was)) in self.after.enemies.iter().zip(&now.enemies).enumerate() {
            if pose.node != was.node {
                shapes.push(path("beam coming", beam(level, &self.after, enemy)));
                shapes.push(place(
                    level[pose.node].cell,
                    "guard ghost",
                    pieces::guard(pose.facing),
                ));
            }
        }
        shapes.push(path("trail-halo", line_through(self.cells.iter().copied())));
        shapes.push(path(
            if loses { "trail fatal" } else { "trail" },
            line_through(self.cells.iter().copied()),
        ));
        shapes.push(place(end, "agent ghost", pieces::agent()));
        shapes.extend(
            loses.then(|| place(end, "fatal-mark", vec![path("halo", CROSS), path("", CROSS)])),
        );
        shapes
    }
}

/// The move that a hint suggests, as an arrow from the player.
pub fn suggestion(from: Cell, direction: Direction) -> AnyView {
    let mut data = String::new();
    let arrow = [(72, 0), (52, 17), (52, 7), (26, 7), (26, -7), (52, -7), (52, -17)];
    Ray::new(from, direction, 0).polygon(&mut data, &arrow);
    path("suggestion", data)
}

/// Rings on the nodes that the player can step toward.
pub fn exits(level: &Level, position: &Position) -> AnyView {
    let mut data = String::new();
    for link in position.exits(level).filter_map(|way| level.link(position.player, way)) {
        stamp(&mut data, level[link.to].cell, HALO);
    }
    path("exits", data)
}

/// The enemies' torches on the lawn, under the terrain so as to hide none of it.
pub fn light(level: &Level, position: &Position, culprit: Option<usize>) -> AnyView {
    path("beam", beams(level, position, culprit))
}

/// The torches' glow on the terrain, and an eye on each node that is watched.
pub fn sight(level: &Level, position: &Position, culprit: Option<usize>) -> Vec<AnyView> {
    let watched = lookouts(level, culprit).flat_map(|enemy| position.sight(level, enemy));
    // Other kinds of node keep their faces, and are only ringed.
    let mut rings = String::new();
    let mut discs = String::new();
    let mut eyes = String::new();
    for node in watched.map(|node| &level[node]) {
        if is_bare(node.kind) {
            stamp(&mut discs, node.cell, DISC);
            stamp(&mut eyes, node.cell, EYE);
        } else {
            stamp(&mut rings, node.cell, HALO);
        }
    }
    vec![
        path("beam glow", beams(level, position, culprit)),
        path("watched-ring", rings),
        path("watched", discs),
        path("eye", eyes),
    ]
}

/// Every enemy, or only the one that ended the game.
fn lookouts(level: &Level, culprit: Option<usize>) -> Range<usize> {
    culprit.map_or(0..level.enemies.len(), |enemy| enemy..enemy + 1)
}

fn beams(level: &Level, position: &Position, culprit: Option<usize>) -> String {
    lookouts(level, culprit).map(|enemy| beam(level, position, enemy)).collect()
}

pub fn cone(ray: Ray) -> String {
    let mut data = String::new();
    let (reach, spread) = if ray.length == 0 { (36, 17) } else { (ray.length + 20, 32) };
    let tip = [(reach, spread), (reach + spread / 3, 0), (reach, -spread)];
    ray.polygon(&mut data, &[(6, 9), tip[0], tip[1], tip[2], (6, -9)]);
    data
}

/// The light of one enemy's torch. It is a stub if the enemy sees no node.
fn beam(level: &Level, position: &Position, enemy: usize) -> String {
    let pose = position.enemies[enemy];
    let from = level[pose.node].cell;
    let farthest = position.sight(level, enemy).last();
    cone(
        farthest
            .map_or(Ray::new(from, pose.facing, 0), |node| Ray::between(from, level[node].cell)),
    )
}

/// Each patrol's route, with an arrow on the edge that it will try next.
pub fn patrols(level: &Level, position: &Position) -> Vec<AnyView> {
    let mut routes = String::new();
    let mut arrows = String::new();
    for (enemy, &pose) in level.enemies.iter().zip(&position.enemies) {
        let closing = enemy.patrol.first().filter(|_| enemy.loops);
        for (&from, &to) in enemy.patrol.iter().zip(enemy.patrol.iter().skip(1).chain(closing)) {
            footsteps(&mut routes, Ray::between(level[from].cell, level[to].cell));
        }
        if let Some((direction, _)) = heading(level, enemy, pose) {
            let ray = Ray::new(level[pose.node].cell, direction, 0);
            for along in [22, 29] {
                ray.trace(&mut arrows, &[(along, 7), (along + 7, 0), (along, -7)]);
            }
        }
    }
    vec![path("route", routes), path("heading halo", arrows.clone()), path("heading", arrows)]
}

pub fn footsteps(data: &mut String, ray: Ray) {
    for side in [-LANE, LANE] {
        ray.trace(data, &[(24, side), (ray.length - 22, side)]);
    }
}

/// The pieces of what broke, flying apart.
pub fn debris(level: &Level, event: &Event) -> Option<AnyView> {
    let (ray, class) = match *event {
        Event::Collapsed { x, y } => (Ray::new(Cell::new(x, y), Direction::E, 0), "slab"),
        Event::EdgeBroke { edge, .. } => {
            let ends = (level[level[edge].from].cell, level[level[edge].to].cell);
            (Ray::between(ends.0, ends.1).second_half(), "splinters")
        }
        _ => return None,
    };
    let mut data = String::new();
    for (along, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let shard = [(2, 3), (21, 1), (17, 13), (5, 19)].map(|(a, r)| (a * along, r * right));
        ray.polygon(&mut data, &shard);
    }
    Some(path(class, data))
}
