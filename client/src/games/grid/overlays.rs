//! What is laid over the terrain: sight, and where patrols and sentries turn next.

use std::ops::Range;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{Direction, EnemyKind, Event, Level, Position, heading};

use super::ray::{Ray, stamp};
use super::terrain::{DISC, is_bare};
use crate::kit::path;

const EYE: &str = "m-11 0q11-13 22 0q-11 13-22 0m8 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
pub const HALO: &str = "m-26 2a26 26 0 1 0 52 0a26 26 0 1 0-52 0";
/// How far to the side of an edge a patrol's route is drawn.
const LANE: i32 = 17;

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

/// The light of one enemy's torch. It is a stub if the enemy sees no node, and a hound has none.
pub fn beam(level: &Level, position: &Position, enemy: usize) -> String {
    if level.enemies[enemy].kind == EnemyKind::Hound {
        return String::new();
    }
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
    vec![path("route", routes), path("bearing halo", arrows.clone()), path("bearing", arrows)]
}

/// The way that each sentry turns, and the outline of the beam that it will cast next.
pub fn sentries(level: &Level, position: &Position) -> Vec<AnyView> {
    let mut turned = position.clone();
    let mut beams = String::new();
    let mut arrows = String::new();
    for (index, (enemy, pose)) in level.enemies.iter().zip(&position.enemies).enumerate() {
        let Some(facing) = enemy.next_facing(pose.facing) else { continue };
        turned.enemies[index].facing = facing;
        beams += &beam(level, &turned, index);
        arrows += &turning_arrow(level[pose.node].cell, pose.facing, enemy.anticlockwise);
    }
    vec![path("beam next", beams), path("bearing halo", arrows.clone()), path("bearing", arrows)]
}

/// A quarter circle from the way that a sentry looks to the way that it will.
pub fn turning_arrow(cell: Cell, facing: Direction, anticlockwise: bool) -> String {
    const ARC: [(i32, i32); 6] = [(46, 10), (43, 19), (39, 26), (33, 33), (26, 39), (15, 44)];
    const HEAD: [(i32, i32); 3] = [(20, 34), (15, 44), (26, 48)];
    let mirrored = |(along, right): (i32, i32)| (along, if anticlockwise { -right } else { right });
    let ray = Ray::new(cell, facing, 0);
    let mut data = String::new();
    ray.trace(&mut data, &ARC.map(mirrored));
    ray.trace(&mut data, &HEAD.map(mirrored));
    data
}

/// The afterglow of a sentry's lantern, over the quarter that it has just swept.
pub fn sweep(level: &Level, event: &Event) -> Option<AnyView> {
    let Event::SentryTurned { x, y, enemy, facing } = *event else { return None };
    let back = if level.enemies[enemy].anticlockwise { 1 } else { -1 };
    let sector = [(0, 0), (80, 0), (74, 31), (57, 57), (31, 74), (0, 80)];
    let mut data = String::new();
    Ray::new(Cell::new(x, y), facing, 0).polygon(&mut data, &sector.map(|(a, r)| (a, r * back)));
    Some(path("sweep", data))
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
