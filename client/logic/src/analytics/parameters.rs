//! A query's named parameters, and what has been typed for them.

use std::collections::BTreeMap;

use serde_json::{Number, Value};
use turnstone_shared::api::Query as SqlQuery;

use crate::query::Query;

/// Sets a parameter's key apart from the page's own.
const PREFIX: &str = "p.";
/// What opens a stretch of SQL in which a colon means nothing, and what closes it.
const QUOTES: [(&str, &str); 6] =
    [("'", "'"), ("\"", "\""), ("`", "`"), ("[", "]"), ("--", "\n"), ("/*", "*/")];

/// Each once, in the order in which they first appear.
pub fn names_in<'a>(queries: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names = Vec::new();
    for mut rest in queries {
        while let Some(first) = rest.chars().next() {
            let quoted = |&(open, close): &(&str, &str)| {
                Some(rest.strip_prefix(open)?.split_once(close).map_or("", |(_, after)| after))
            };
            rest = QUOTES.iter().find_map(quoted).unwrap_or(&rest[first.len_utf8()..]);
            let is_in_name = |it: char| it.is_ascii_alphanumeric() || !it.is_ascii() || it == '_';
            let name = rest.split(|it| !is_in_name(it)).next().unwrap_or_default();
            if first == ':' && !name.is_empty() && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
    }
    names
}

/// By name. They outlast a change of query, so that a filter holds from one to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedValues(BTreeMap<String, String>);

impl TypedValues {
    pub fn read(address: &Query) -> Self {
        let own =
            |(key, value): (&str, &str)| Some((key.strip_prefix(PREFIX)?.into(), value.into()));
        Self(address.pairs().filter_map(own).collect())
    }

    pub fn to_address(&self) -> Query {
        let add = |query: Query, (name, value): (&String, &String)| {
            query.set(&format!("{PREFIX}{name}"), value)
        };
        self.0.iter().fold(Query::new(), add)
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn set(&mut self, name: &str, text: &str) {
        self.0.insert(name.to_owned(), text.trim().to_owned());
    }

    pub fn fill(&self, sql: &str) -> SqlQuery {
        let pair = |name: String| {
            let value = value_of(self.get(&name));
            (name, value)
        };
        SqlQuery {
            sql: sql.to_owned(),
            parameters: names_in([sql]).into_iter().map(pair).collect(),
        }
    }
}

/// Nothing is null. What only looks like a number, as the hash `12e34` does, stays text.
fn value_of(text: &str) -> Value {
    let is_plain = |number: &Number| {
        text.contains('.') && !text.contains(['e', 'E']) || number.to_string() == text
    };
    match text.parse().ok().filter(is_plain) {
        Some(number) => Value::Number(number),
        None if text.is_empty() => Value::Null,
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_colon_in_text_or_a_comment_is_no_parameter() {
        let sql = "SELECT ':a', 'it''s :b', \"c:d\", :é_1 -- :e\n /* :f */ + :to || :é_1 : ':open";
        assert_eq!(names_in([sql, ":from, :to"]), ["é_1", "to", "from"]);
    }

    #[test]
    fn what_is_typed_becomes_a_number_text_or_null() {
        let typed = ["", "5", "-0.50", "007", "12e34", "2026-01-31", "grid"];
        let values = json!([null, 5, -0.5, "007", "12e34", "2026-01-31", "grid"]);
        assert_eq!(json!(typed.map(value_of)), values);
    }

    #[test]
    fn values_survive_the_address_and_only_those_of_the_query_are_sent() {
        let mut values = TypedValues::default();
        values.set("sql", " a&b ");
        values.set("unused", "1");
        let address = Query::parse(&values.to_address().with("sql", &"SELECT").to_string());
        assert_eq!(TypedValues::read(&address), values);
        assert_eq!(json!(values.fill(":sql, :day").parameters), json!({"sql": "a&b", "day": null}));
    }
}
