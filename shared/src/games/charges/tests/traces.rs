//! Recorded games from an independent implementation of the rules.

use serde::Deserialize;
use serde_json::Value;

use crate::core::game::{Seat, Setup};
use crate::games;

const TRACES: &str = include_str!("../../../../../tests/cases/charges-traces.jsonl");

#[derive(Deserialize)]
struct Trace {
    name: String,
    level: Value,
    actions: Vec<Value>,
    expect: Vec<Value>,
}

/// Whether `actual` has everything that `expected` has. Objects may have more keys.
fn covers(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, value)| actual.get(key).is_some_and(|actual| covers(actual, value))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| covers(a, e))
        }
        _ => actual == expected,
    }
}

#[test]
fn every_recorded_trace_matches() {
    for line in TRACES.lines() {
        let Trace { name, level, actions, expect } = serde_json::from_str(line).unwrap();
        let loaded = games::load_level(level.to_string().as_bytes());
        let level = loaded.unwrap_or_else(|problems| panic!("{name}: {problems:?}")).level;
        let mut run = level.start(&Setup::default());
        assert_eq!(actions.len(), expect.len(), "{name}");
        for (action, expected) in actions.iter().zip(&expect) {
            let result = run.apply(Seat::FIRST, action);
            assert_eq!(result.is_err(), expected.get("refused").is_some(), "{name}: {action}");
            if result.is_ok() {
                let status = run.status(Seat::FIRST);
                let view = run.view(Seat::FIRST);
                let actual = serde_json::json!({ "status": status, "view": view });
                assert!(covers(&actual, expected), "{name}: {action}\n{actual}\n{expected}");
            }
        }
    }
}
