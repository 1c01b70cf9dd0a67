//! Levels that are within the limits, and as costly as those allow. The tests use this file too.

use serde_json::{Value, json};

const SIDE: i32 = 64;
const GUARDS: usize = 256;

/// One winding corridor, with every guard at its far end and hearing all of it.
pub fn maze() -> Value {
    let row = |y: i32| match y % 4 {
        1 => format!("{}.", "#".repeat(SIDE as usize - 1)),
        3 => format!(".{}", "#".repeat(SIDE as usize - 1)),
        _ => ".".repeat(SIDE as usize),
    };
    let corridors = cells(SIDE).rev().filter(|(_, y)| y % 2 == 0);
    json!({
        "game": "charges", "name": "Maze",
        "bounds": {"x": 0, "y": 0, "w": SIDE, "h": SIDE},
        "tiles": Vec::from_iter((0..SIDE).map(row)),
        "guards": places(corridors.take(GUARDS)),
        "targets": [{"x": 0, "y": 0}],
        "bombs": {"timersAllowed": false},
        "config": {"hearingRadius": 4096},
    })
}

/// A turn of the maze in which every guard finds its way to a bomb.
pub fn maze_lure() -> Value {
    json!({"type": "turn", "place": [{"x": 30, "y": 0}]})
}

pub fn maze_solution(lures: usize) -> Vec<Value> {
    let mut actions = vec![maze_lure(); lures];
    actions.push(json!({"type": "turn", "place": [{"x": 1, "y": 0}]}));
    actions
}

/// An open room of 24 by 24 that is nearly half full of guards.
pub fn crowded_room() -> Value {
    json!({
        "game": "charges", "name": "Crowd",
        "bounds": {"x": 0, "y": 0, "w": 24, "h": 24},
        "guards": places(cells(24).rev().take(GUARDS)),
        "targets": [{"x": 0, "y": 0}],
        "bombs": {"timersAllowed": true},
        "config": {"hearingRadius": 64},
    })
}

/// Places a bomb in that room and then keeps it ticking, so that the guards jostle for ever.
pub fn crowd_turn(number: usize) -> Value {
    let order = if number == 0 { "place" } else { "retime" };
    json!({"type": "turn", order: [{"x": 12, "y": 3, "timer": 3}]})
}

/// Three full networks under a floor that is strewn with hazards. The robot is walled in, at a
/// consumer that it can switch for ever.
pub fn full_plant() -> Value {
    let mut tiles = vec![".".repeat(SIDE as usize); SIDE as usize];
    tiles[0].replace_range(..4, ".#.#");
    tiles[1].replace_range(..4, "####");
    let network = vec!["+".repeat(SIDE as usize); SIDE as usize];
    let hazard = |(x, y): (i32, i32)| {
        let kind = ["fuel", "water", "electricity", "heat"][(x / 4 + y / 4) as usize % 4];
        json!({"x": x, "y": y, kind: (7 * x + 3 * y) % 10})
    };
    let source = |(x, carrier)| json!({"x": x, "y": 40, "carrier": carrier, "enabled": true});
    json!({
        "game": "reactor", "name": "Plant",
        "tiles": tiles, "fuel": network, "coolant": network, "electricity": network,
        "robot": {"x": 0, "y": 0},
        "reactors": [{"x": 2, "y": 0}],
        "consumers": [{"x": 0, "y": 0, "enabled": true}],
        "sources": Vec::from_iter((30..).zip(["fuel", "coolant", "electricity"]).map(source)),
        "hazards": Vec::from_iter(cells(SIDE).filter(|&(_, y)| y > 1).map(hazard)),
    })
}

/// A lattice of 4,096 nodes, won by one move east.
pub fn lattice(name: &str) -> Value {
    let id = |x: i32, y: i32| format!("{x}-{y}");
    let node = |(x, y)| {
        let kind = [(0, "start"), (1, "goal")].into_iter().find(|&(at, _)| (at, 0) == (x, y));
        json!({"id": id(x, y), "x": x, "y": y, "type": kind.map_or("normal", |(_, kind)| kind)})
    };
    let edges = cells(SIDE).flat_map(|(x, y)| {
        let ends = [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < SIDE && y < SIDE);
        ends.map(move |(to_x, to_y)| json!({"from": id(x, y), "to": id(to_x, to_y)}))
    });
    json!({
        "game": "grid", "name": name,
        "nodes": Vec::from_iter(cells(SIDE).map(node)),
        "edges": Vec::from_iter(edges),
    })
}

fn cells(side: i32) -> impl DoubleEndedIterator<Item = (i32, i32)> {
    (0..side * side).map(move |index| (index % side, index / side))
}

fn places(cells: impl Iterator<Item = (i32, i32)>) -> Vec<Value> {
    cells.map(|(x, y)| json!({"x": x, "y": y})).collect()
}
