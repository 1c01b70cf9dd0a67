//! Compares two JSON Schemas by the values that they allow, however they are spelt.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

/// Keywords that only explain.
const ANNOTATIONS: &[&str] = &["deprecated", "description", "example", "examples", "title"];
/// Keywords that may change in some ways. All others must stay exactly as they are.
const STRUCTURE: &[&str] = &["enum", "properties", "required", "type"];
/// Keywords whose value may be a schema.
const NESTED: &[&str] = &["additionalProperties", "items", "propertyNames"];

/// A request may come to allow more, and a reply to promise more, but not the reverse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Request,
    Reply,
}

pub struct Comparison<'a> {
    old_document: &'a Value,
    new_document: &'a Value,
    direction: Direction,
    /// The pairs being compared, so that a schema which contains itself is entered once.
    entered: Vec<[Value; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(old_document: &'a Value, new_document: &'a Value, direction: Direction) -> Self {
        Self { old_document, new_document, direction, entered: Vec::new() }
    }

    /// `at` names the place in each message.
    pub fn breaks(&mut self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let pair = [old.clone(), new.clone()];
        if self.entered.contains(&pair) {
            return Vec::new();
        }
        self.entered.push(pair);
        let old = shapes(self.old_document, old);
        let new = shapes(self.new_document, new);
        let breaks = self.compare_shapes(at, &old, &new);
        self.entered.pop();
        breaks
    }

    fn compare_shapes(&mut self, at: &str, old: &[Value], new: &[Value]) -> Vec<String> {
        let old_types = types(old);
        let new_types = types(new);
        let is_compatible = match self.direction {
            Direction::Request => old_types.is_subset(&new_types),
            Direction::Reply => {
                new_types.is_subset(&old_types)
                    && old_types.difference(&new_types).all(|lost| *lost == "null")
            }
        };
        if !is_compatible {
            return vec![format!("{at}: its type was {old_types:?} and is {new_types:?}")];
        }
        // Variants have no names, so each is compared with the one that is most like it.
        let mut breaks = Vec::new();
        for old in old {
            let candidates = new.iter().filter(|new| new["type"] == old["type"]);
            let closest = candidates.map(|new| self.compare(at, old, new)).min_by_key(Vec::len);
            breaks.extend(closest.unwrap_or_default());
        }
        breaks
    }

    fn compare(&mut self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let mut breaks = self.compare_words(at, old, new);
        breaks.extend(self.compare_fields(at, old, new));
        breaks.extend(self.compare_other_keywords(at, old, new));
        breaks
    }

    fn compare_words(&self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        if self.direction == Direction::Request && old["enum"].is_null() && new["enum"].is_array() {
            return vec![format!("{at}: allows only {}", new["enum"])];
        }
        let lost = list(&old["enum"]).iter().filter(|word| !list(&new["enum"]).contains(word));
        lost.map(|word| format!("{at}: {word} is gone")).collect()
    }

    fn compare_fields(&mut self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let mut breaks = Vec::new();
        for (name, old_field) in entries(&old["properties"]) {
            let at = format!("{at}.{name}");
            match new["properties"].get(name) {
                Some(new_field) => breaks.extend(self.breaks(&at, old_field, new_field)),
                None => breaks.push(format!("{at}: is gone")),
            }
        }
        let old_required = required(old);
        let new_required = required(new);
        let (changed, how) = match self.direction {
            Direction::Request => (&new_required - &old_required, "becomes required"),
            Direction::Reply => (&old_required - &new_required, "becomes optional"),
        };
        let present = changed.into_iter().filter(|name| new["properties"].get(name).is_some());
        breaks.extend(present.map(|name| format!("{at}.{name}: {how}")));
        breaks
    }

    fn compare_other_keywords(&mut self, at: &str, old: &Value, new: &Value) -> Vec<String> {
        let keywords = entries(old).chain(entries(new)).map(|(keyword, _)| keyword.as_str());
        let keywords: BTreeSet<_> = keywords.filter(|word| !STRUCTURE.contains(word)).collect();
        let mut breaks = Vec::new();
        for keyword in keywords {
            let [old, new] = [&old[keyword], &new[keyword]];
            if NESTED.contains(&keyword) && old.is_object() && new.is_object() {
                breaks.extend(self.breaks(&format!("{at}[]"), old, new));
            } else if old != new {
                breaks.push(format!("{at}: its {keyword} was {old} and is {new}"));
            }
        }
        breaks
    }
}

/// The alternatives that a schema allows, each of one type, with no reference or combination left
/// at its top level.
fn shapes(document: &Value, schema: &Value) -> Vec<Value> {
    let expand = |schema| shapes(document, schema);
    let mut own = Map::new();
    // A value must fit one shape from each of these.
    let mut choices: Vec<Vec<Value>> = Vec::new();
    for (keyword, value) in entries(schema) {
        match (keyword.as_str(), value) {
            ("$ref", Value::String(reference)) => {
                choices.push(expand(document.pointer(reference.trim_start_matches('#')).unwrap()));
            }
            ("allOf", Value::Array(parts)) => choices.extend(parts.iter().map(expand)),
            ("anyOf" | "oneOf", Value::Array(variants)) => {
                choices.push(variants.iter().flat_map(expand).collect());
            }
            ("type", Value::Array(types)) => {
                choices.push(types.iter().map(|name| json!({"type": name})).collect());
            }
            (keyword, _) if ANNOTATIONS.contains(&keyword) => {}
            _ => own.extend([(keyword.clone(), value.clone())]),
        }
    }
    choices.iter().fold(vec![Value::Object(own)], |shapes, choice| {
        shapes.iter().flat_map(|shape| choice.iter().map(|other| merge(shape, other))).collect()
    })
}

fn merge(shape: &Value, other: &Value) -> Value {
    let mut merged = shape.clone();
    for (keyword, value) in entries(other) {
        match (&mut merged[keyword], value.clone()) {
            (Value::Object(fields), Value::Object(more)) => fields.extend(more),
            (Value::Array(names), Value::Array(more)) => names.extend(more),
            (slot, value) => *slot = value,
        }
    }
    merged
}

fn types(shapes: &[Value]) -> BTreeSet<&str> {
    shapes.iter().map(|shape| shape["type"].as_str().unwrap_or("any")).collect()
}

fn required(shape: &Value) -> BTreeSet<&str> {
    list(&shape["required"]).iter().filter_map(Value::as_str).collect()
}

/// The members of an object, or none if it is absent.
pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The items of an array, or none if it is absent.
pub fn list(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
