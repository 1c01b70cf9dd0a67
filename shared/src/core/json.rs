//! JSON that is carried without being parsed.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// JSON whose shape belongs to a game. It is valid, and keeps the spelling that it came in.
pub type Json = Box<serde_json::value::RawValue>;

/// Serialises a wire type.
///
/// # Panics
/// If the value holds a map whose keys are not strings, which no wire type does.
pub fn json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("wire types have string keys and cannot fail")
}

/// Reads carried JSON as the type that it is known to hold.
///
/// # Errors
/// If it holds something else.
pub fn parse<T: DeserializeOwned>(json: &Json) -> serde_json::Result<T> {
    serde_json::from_str(json.get())
}
