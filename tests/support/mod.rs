//! What the tests share.

mod client;
mod events;
pub mod people;
mod scene;
mod server;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

pub use self::client::{Client, Reply, Table};
pub use self::events::Events;
pub use self::scene::Scene;
pub use self::server::{Server, test_campaigns, test_level_file};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The files of a folder whose names end so, in order.
pub fn files_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(suffix));
    files.sort();
    files
}

pub type Tables = BTreeMap<String, Vec<Vec<rusqlite::types::Value>>>;

/// All that a database holds.
pub fn rows_by_table(database: &Path) -> Tables {
    let db = rusqlite::Connection::open(database).unwrap();
    let rows = |table: &str| {
        let mut all = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = 0..all.column_count();
        let rows = all.query_map([], |row| columns.clone().map(|column| row.get(column)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    };
    let mut tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let tables = tables.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    tables.map(|table| (table.clone(), rows(&table))).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A move on `grid-hall`, where two to the east win and one to the south loses.
pub fn go(direction: &str) -> Value {
    json!({"type": "move", "direction": direction})
}

/// Undo, redo, restart or resign.
pub fn shell(action: &str) -> Value {
    json!({"type": action})
}

/// Asserts that `actual` has all that `expected` has. Its objects may have more keys.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    if let Some(difference) = first_difference(actual, &expected) {
        panic!("at {difference}\nin {actual}");
    }
}

/// Where `actual` lacks something that `expected` has.
pub fn first_difference(actual: &Value, expected: &Value) -> Option<String> {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().find_map(|(key, expected)| match actual.get(key) {
                Some(actual) => Some(format!("/{key}{}", first_difference(actual, expected)?)),
                None => Some(format!("/{key}: missing")),
            })
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual.iter().zip(expected).enumerate().find_map(|(index, (actual, expected))| {
                Some(format!("/{index}{}", first_difference(actual, expected)?))
            })
        }
        _ => (actual != expected).then(|| format!(": expected {expected}, found {actual}")),
    }
}
