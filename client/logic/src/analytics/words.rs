//! The games' names and actions, in words.

use serde_json::{Map, Value};
use turnstone_shared::core::json::{Json, parse};

use super::chart::text;

/// `guardKilled` as `Guard killed`.
pub fn in_words(name: &str) -> String {
    let spaced = name.chars().enumerate().flat_map(|(index, letter)| match (index, letter) {
        (0, _) => [None, Some(letter.to_ascii_uppercase())],
        (_, '_') => [None, Some(' ')],
        _ => [letter.is_uppercase().then_some(' '), Some(letter.to_ascii_lowercase())],
    });
    spaced.flatten().collect()
}

/// An action of any game. One that bundles orders is told as its lists of them.
pub fn action_in_words(action: &Json) -> String {
    let mut fields: Map<String, Value> = parse(action).unwrap_or_default();
    let kind = fields.remove("type").as_ref().map(text).unwrap_or_default();
    let list = |(name, orders): (&String, &Value)| {
        let orders = orders.as_array()?.iter().filter_map(Value::as_object).map(details);
        let orders = orders.collect::<Vec<_>>().join("; ");
        (!orders.is_empty()).then(|| format!("{} {orders}", in_words(name)))
    };
    let lists: Vec<_> = fields.iter().filter_map(list).collect();
    match details(&fields) {
        _ if !lists.is_empty() => lists.join(". "),
        details if !details.is_empty() => format!("{} {details}", in_words(&kind)),
        _ if matches!(kind.as_str(), "turn" | "plan") => "Wait".to_owned(),
        _ => in_words(&kind),
    }
}

/// Its cell, and then its other plain fields.
fn details(fields: &Map<String, Value>) -> String {
    let cell = fields.get("x").zip(fields.get("y")).map(|(x, y)| format!("({x}, {y})"));
    let others = fields.iter().filter_map(|(name, value)| match value {
        Value::String(word) => Some(word.clone()),
        Value::Number(number) if name != "x" && name != "y" => Some(format!("{name} {number}")),
        _ => None,
    });
    cell.into_iter().chain(others).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use serde_json::json as value;
    use turnstone_shared::core::json::json;

    use super::*;

    #[test]
    fn every_shape_of_action_has_words() {
        let bombs = value!([{"x": 1, "y": 2, "timer": 3}, {"x": 0, "y": 0}]);
        for (action, words) in [
            (value!({"type": "move", "direction": "NE"}), "Move NE"),
            (value!({"type": "move", "unit": 2, "x": 3, "y": 4}), "Move (3, 4), unit 2"),
            (value!({"type": "interact"}), "Interact"),
            (value!({"type": "turn"}), "Wait"),
            (value!({"type": "plan", "steps": []}), "Wait"),
            (
                value!({"type": "turn", "place": bombs, "retime": [{"x": 5, "y": 5}]}),
                "Place (1, 2), timer 3; (0, 0). Retime (5, 5)",
            ),
        ] {
            assert_eq!(action_in_words(&json(&action)), words);
        }
    }
}
