//! Cases recorded from an independent implementation of the rules.

use serde_json::json;

use super::*;
use crate::core::command::Command;
use crate::core::run::Run;
use crate::engine::search::{self, Aim, Answer, Budget, unwatched};

const TRACES: &str = include_str!("../../../../../tests/cases/grid-traces.jsonl");
const OPTIMAL: &str = include_str!("../../../../../tests/cases/grid-optimal.jsonl");

fn cases(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The view less the fields that the cases do not record.
fn recorded_part(view: &View) -> Value {
    let enemies = view.enemies.iter().map(|it| json!({"node": it.node, "facing": it.facing}));
    json!({
        "turn": view.turn,
        "player": view.player,
        "enemies": enemies.collect::<Value>(),
        "brokenNodes": view.broken_nodes,
        "brokenEdges": view.broken_edges,
    })
}

#[test]
fn every_trace_matches_and_is_predicted() {
    let traces = cases(TRACES);
    assert_eq!(traces.len(), 150);
    for trace in traces {
        let level = level(&trace["level"]);
        let board: Level = serde_json::from_value(json!(level)).unwrap();
        let mut run = Run::<Grid>::new(level.into(), &Setup::default());
        for (step, action) in trace["actions"].as_array().unwrap().iter().enumerate() {
            let action = Action::deserialize(action).unwrap();
            let predicted = Grid::predict(&board, &run.view(Seat::FIRST), &action).unwrap();
            let actual = match run.apply(Seat::FIRST, &Command::Play(action)) {
                Ok(()) => {
                    let view = run.view(Seat::FIRST);
                    assert_eq!(predicted.unwrap().view, view);
                    json!({"status": run.status(Seat::FIRST), "view": recorded_part(&view)})
                }
                Err(_) => json!({"refused": true}),
            };
            assert_eq!(actual, trace["expect"][step], "{}, step {step}", trace["name"]);
        }
    }
}

#[test]
fn the_solver_proves_every_known_optimum() {
    let optima = cases(OPTIMAL);
    assert_eq!(optima.len(), 20);
    for case in optima {
        let level = level(&case["level"]);
        let budget = Budget::default();
        let turns = match search::solve::<Grid>(
            &level,
            &start(&level),
            Aim::Shortest,
            budget,
            &mut unwatched,
        ) {
            Answer::Solved(solution) if solution.optimal => Some(solution.turns),
            Answer::Unsolvable => None,
            unproven => panic!("{}: {unproven:?}", case["name"]),
        };
        assert_eq!(json!(turns), case["turns"], "{}", case["name"]);
    }
}
