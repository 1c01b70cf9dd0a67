//! Finds a draft's pieces by their shape in JSON, whatever the game.

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::core::cell::Cell;

use super::Document;
use super::schema::label;

/// A name and a JSON Pointer for each thing on a cell.
pub fn at(document: Document, cell: Cell) -> Vec<(String, String)> {
    let mut found = Vec::new();
    document.file.with(|file| search(file, "", "", cell, &mut found));
    found.extend(document.draft().attached(cell));
    found
}

fn search(value: &Value, name: &str, pointer: &str, cell: Cell, found: &mut Vec<(String, String)>) {
    match value {
        Value::Array(items) => {
            let name = singular(name);
            for (index, item) in items.iter().enumerate() {
                search(item, &name, &format!("{pointer}/{index}"), cell, found);
            }
        }
        Value::Object(fields) => {
            // What has a width as well is an area.
            if value["x"] == cell.x && value["y"] == cell.y && !fields.contains_key("w") {
                found.push((label(name), pointer.to_owned()));
            }
            for (key, field) in fields.iter().filter(|(_, it)| it.is_array() || it.is_object()) {
                search(field, key, &format!("{pointer}/{key}"), cell, found);
            }
        }
        _ => {}
    }
}

fn singular(plural: &str) -> String {
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').unwrap_or(plural).to_owned(),
    }
}
