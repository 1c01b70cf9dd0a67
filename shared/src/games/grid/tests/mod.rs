mod cases;
mod checks;
mod hounds;
mod levers;
mod rules;
mod search;
mod sentries;

use serde_json::{Value, json};

use super::*;
use crate::engine::level_file::load_str;

fn level(file: &Value) -> Level {
    load_str::<Grid>(&file.to_string()).unwrap_or_else(|problems| panic!("{problems:#?}")).level
}

fn start(level: &Level) -> State {
    Grid::start(level, &Setup::default())
}

/// A level from a picture in which nodes take every other place, and have ids such as `2,0`.
///
/// Nodes are `o`, the start `S`, a goal `G`, a lever `L` and a trap `X`. Edges are `-`, `|` and
/// `\`, ice `=`, a bridge `b`, an open gate `_` and a shut one `#`.
fn drawn(rows: &[&str], enemies: &Value) -> Value {
    let id = |x: usize, y: usize| format!("{},{}", x / 2, y / 2);
    let mut nodes = Vec::new();
    let mut edges = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, mark) in row.chars().enumerate().filter(|&(_, mark)| mark != ' ') {
            if x % 2 == 0 && y % 2 == 0 {
                let kinds = [('S', "start"), ('G', "goal"), ('L', "lever"), ('X', "trap")];
                let kind = kinds.iter().find(|it| it.0 == mark).map_or("normal", |it| it.1);
                nodes.push(json!({"id": id(x, y), "x": x / 2, "y": y / 2, "type": kind}));
                continue;
            }
            let mut edge = json!({"from": id(x, y), "to": id(x + 1, y + 1)});
            match mark {
                '=' => edge["slippery"] = json!(true),
                'b' => edge["breakable"] = json!(true),
                '_' => edge["gate"] = json!("open"),
                '#' => edge["gate"] = json!("shut"),
                _ => {}
            }
            edges.push(edge);
        }
    }
    json!({"nodes": nodes, "edges": edges, "enemies": enemies})
}

/// The view after the moves, and the events of the last. Each move must be predicted, too.
fn after(file: &Value, moves: &[Direction]) -> (View, Vec<Event>) {
    let level = level(file);
    let board: Level = serde_json::from_value(json!(level)).unwrap();
    let mut state = start(&level);
    let mut events = Vec::new();
    for &direction in moves {
        let action = Action::Move { direction };
        let predicted = Grid::predict(&board, &View::of(&level, &state), &action).unwrap().unwrap();
        let (next, told) = Grid::apply(&level, &state, Seat::FIRST, &action).unwrap();
        assert_eq!(predicted.view, View::of(&level, &next));
        state = next;
        events = told.seen_by(Viewer::at(Seat::FIRST)).copied().collect();
    }
    (View::of(&level, &state), events)
}

fn lost_to(enemy: usize, cause: Cause) -> Option<Outcome> {
    Some(Outcome::Lost { cause, enemy: Some(enemy) })
}
