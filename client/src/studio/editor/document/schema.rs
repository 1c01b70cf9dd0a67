//! The fields that a JSON Schema describes.

use serde_json::Value;
use turnstone_client_logic::editing::in_words;
use turnstone_shared::engine::level_file::Shape;

use crate::studio::editor::parts::capitalised;

/// What the header and the board edit, and what ties pieces together.
const EDITED_ELSEWHERE: &[&str] =
    &["game", "id", "name", "width", "height", "x", "y", "node", "from", "to"];
/// A list of up to so many strings is prose, such as a briefing, and gets a field a line.
const MOST_LINES: u64 = 4;

#[derive(Clone)]
pub struct Field {
    pub pointer: String,
    pub label: String,
    pub help: String,
    pub default: Value,
    pub is_required: bool,
    pub kind: FieldKind,
}

impl Field {
    /// One that stands for no part of the file.
    pub fn required(label: &str, help: &str, kind: FieldKind) -> Self {
        let pointer = format!("/{label}");
        let label = label.to_owned();
        let help = help.to_owned();
        Self { pointer, label, help, default: Value::Null, is_required: true, kind }
    }
}

#[derive(Clone)]
pub enum FieldKind {
    Switch,
    Number { least: Option<f64>, most: Option<f64>, is_whole: bool },
    Choice(Vec<String>),
    Lines(u64),
    Text,
    Group(Vec<Field>),
}

/// The fields of the object at a pointer, with groups last.
pub fn fields_at(schema: &Value, pointer: &str) -> Vec<Field> {
    let object = pointer.split('/').skip(1).fold(Shape::of(schema), |shape, key| {
        if shape.kind() == "array" { shape.items() } else { shape.property(key) }
    });
    fields(object, pointer)
}

fn fields(object: Shape, pointer: &str) -> Vec<Field> {
    let keys = object.keys().into_iter().filter(|key| !EDITED_ELSEWHERE.contains(key));
    let field = |key| {
        let shape = object.property(key);
        let pointer = format!("{pointer}/{key}");
        let help = object.0["properties"][key]["description"].as_str().unwrap_or_default();
        Some(Field {
            label: label(key),
            help: help.replace('`', "").replace('\n', " "),
            default: shape.0["default"].clone(),
            is_required: object.required().contains(&key),
            kind: kind(shape, &pointer)?,
            pointer,
        })
    };
    let mut fields: Vec<_> = keys.filter_map(field).collect();
    fields.sort_by_key(|field| matches!(field.kind, FieldKind::Group(_)));
    fields
}

/// `None` for what is drawn, fixed or only an older spelling.
fn kind(shape: Shape, pointer: &str) -> Option<FieldKind> {
    if shape.0["deprecated"] == true || !shape.0["const"].is_null() {
        return None;
    }
    match shape.kind() {
        "boolean" => Some(FieldKind::Switch),
        kind @ ("integer" | "number") => Some(FieldKind::Number {
            least: shape.0["minimum"].as_f64(),
            most: shape.0["maximum"].as_f64(),
            is_whole: kind == "integer",
        }),
        "array" => {
            let most = shape.0["maxItems"].as_u64().filter(|&most| most <= MOST_LINES);
            most.filter(|_| shape.items().kind() == "string").map(FieldKind::Lines)
        }
        "object" if shape.keys().contains(&"x") => None,
        "object" => {
            Some(fields(shape, pointer)).filter(|all| !all.is_empty()).map(FieldKind::Group)
        }
        _ if shape.choices().is_empty() => Some(FieldKind::Text),
        _ => Some(FieldKind::Choice(shape.choices().into_iter().map(str::to_owned).collect())),
    }
}

/// `maxPerTurn` as `Max per turn`, and `memoryTTL` as `Memory TTL`.
pub fn label(key: &str) -> String {
    capitalised(&in_words(key))
}
