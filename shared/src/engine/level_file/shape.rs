//! The part of JSON Schema that drafts use.

use serde_json::{Map, Value};

/// The schema of one value.
#[derive(Clone, Copy)]
pub struct Shape<'a>(pub &'a Value);

impl<'a> Shape<'a> {
    /// Looks through an `Option`, which is any of its content and null.
    pub fn of(schema: &'a Value) -> Self {
        Self(schema["anyOf"].get(0).unwrap_or(schema))
    }

    pub fn kind(self) -> &'a str {
        let kind = &self.0["type"];
        kind.get(0).unwrap_or(kind).as_str().unwrap_or("string")
    }

    pub fn keys(self) -> Vec<&'a str> {
        self.0["properties"]
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .map(String::as_str)
            .collect()
    }

    pub fn required(self) -> Vec<&'a str> {
        strings(&self.0["required"]).collect()
    }

    pub fn property(self, key: &str) -> Self {
        Self::of(&self.0["properties"][key])
    }

    pub fn items(self) -> Self {
        Self::of(&self.0["items"])
    }

    /// The words of an enum. Documented variants are listed apart from the others.
    pub fn choices(self) -> Vec<&'a str> {
        let groups = self.0["oneOf"].as_array().into_iter().flatten().chain([self.0]);
        groups.flat_map(|group| strings(&group["enum"]).chain(group["const"].as_str())).collect()
    }

    /// Checks a value against a pair of keywords, and on failure puts the range into words.
    pub(super) fn admits(self, value: f64, least: &str, most: &str) -> Result<(), String> {
        let least = &self.0[least];
        let most = &self.0[most];
        if least.as_f64().is_none_or(|least| value >= least)
            && most.as_f64().is_none_or(|most| value <= most)
        {
            return Ok(());
        }
        Err(match (least, most) {
            (Value::Null, _) => format!("at most {most}"),
            (_, Value::Null) => format!("at least {least}"),
            _ => format!("from {least} to {most}"),
        })
    }
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
