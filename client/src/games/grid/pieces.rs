//! The figurines, each standing on the origin.

use leptos::prelude::*;
use turnstone_shared::games::grid::{Direction, EnemyKind, Level, Position};

use super::board;
use crate::kit::path;

const SHADOW: &str = "M-14 5a17 10 0 1 0 34 0a17 10 0 1 0-34 0";
const BASE_SIDE: &str = "M-15 0v4a15 9 0 0 0 30 0v-4z";
const BASE: &str = "M-15 0a15 9 0 1 0 30 0a15 9 0 1 0-30 0";
const HEAD: &str = "M-8-29a8 8 0 1 0 16 0a8 8 0 1 0-16 0";
const ALARM: &str = "M21-58v11m0 7v.1";

pub fn agent() -> Vec<AnyView> {
    on_base(vec![
        path("coat", "M-10 1q10 5 20 0l-2-19q-8-7-16 0z"),
        path("shade", "M2 3.5q4 0 8-2.5l-2-19q-3-3-6-3z"),
        path("skin", HEAD),
        path("scarf", "M-8-23q8 4 16 0l1 5-4 1 3 10-5-1-2-8q-6 0-10-2z"),
        path("hat", "M-14-33l6-2 2-8q6 2 12 0l2 8 6 2q-14 5-28 0z"),
        path("eyes", "M-3-28v.5M3-28v.5"),
    ])
}

/// One of a level's enemies, as it stands.
pub fn enemy(level: &Level, position: &Position, enemy: usize) -> Vec<AnyView> {
    let pose = position.enemies[enemy];
    match level.enemies[enemy].kind {
        EnemyKind::Guard => guard(pose.facing),
        EnemyKind::Sentry => sentry(pose.facing),
        EnemyKind::Hound => hound(level[position.player].cell.x < level[pose.node].cell.x),
    }
}

pub fn guard(facing: Direction) -> Vec<AnyView> {
    let (across, down) = facing.step();
    let peak = format!("M{} -34h16v3q-8 {} -16 0z", 6 * across - 8, 2 + 2 * down);
    soldier(facing, [path("peak", peak), path("hat", "M-8-33l-3-8q11-6 22 0l-3 8z")])
}

/// It wears a tall bearskin with a plume.
pub fn sentry(facing: Direction) -> Vec<AnyView> {
    let bearskin = path("bearskin", "M-10-31q-4-24 10-24t10 24q-10-3-20 0z");
    soldier(facing, [bearskin, path("plume", "M-8-37q-9-8-4-19q6 8 4 19z")])
}

/// It is seen from the side, with its nose toward the player.
pub fn hound(looks_west: bool) -> Vec<AnyView> {
    let dog = vec![
        path("tail", "M-16-17q-9-3-8-14"),
        path(
            "fur",
            "M-18 2l-1-17q1-7 9-7h13l3-9q2-6 9-5l5 5 8 2q1 6-4 7l-8 1-3 8v15h-6l-1-10h-16l-2 10z",
        ),
        path("muzzle", "M19-31l9 2q1 6-4 7l-7 1z"),
        path("hair", "M8-35q6-1 5 5l-3 8q-7-2-2-13z"),
        path("collar", "M3-22l11 5"),
        path("eyes", "M16.5-31v.3M27-28h.3"),
    ];
    standing([board::fixed_group(if looks_west { "westward" } else { "" }, dog)])
}

/// Its face turns the way that it looks.
fn soldier(facing: Direction, headgear: [AnyView; 2]) -> Vec<AnyView> {
    let (across, down) = facing.step();
    let eyes = match (across, down) {
        (_, -1) => String::new(),
        (0, _) => "M-3-27v.5m6 0v-.5".to_owned(),
        _ => format!("M{} -27v.5", 4 * across),
    };
    let body = [
        path("coat", "M-9 1q9 5 18 0l2-19q-11-8-22 0z"),
        path("shade", "M2 3.5q4 0 7-2.5l2-19q-4-3-9-4z"),
        path("belt", "M-10-8q10 3 20 0"),
        path(if down < 0 { "hair" } else { "skin" }, HEAD),
        path("eyes", eyes),
    ];
    standing(body.into_iter().chain(headgear))
}

/// An enemy on its base. The stylesheet shows the alarm when it has found the player.
fn standing(figure: impl IntoIterator<Item = AnyView>) -> Vec<AnyView> {
    let alarm = [path("alarm halo", ALARM), path("alarm", ALARM)];
    on_base(figure.into_iter().chain(alarm).collect())
}

/// The figurine is a group apart from its shadow, which stays on the ground when it is lifted.
fn on_base(figure: Vec<AnyView>) -> Vec<AnyView> {
    let shapes = vec![path("base-side", BASE_SIDE), path("base", BASE), figure.into_any()];
    let figurine = board::fixed_group("figurine", vec![board::fixed_group("", shapes)]);
    vec![path("shadow", SHADOW), figurine]
}
