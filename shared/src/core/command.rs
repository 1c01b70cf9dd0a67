//! What a player can ask of a run, and how a run says no.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::core::game::Game;

/// One entry of a log: an action of the game's own, or one that the shell has for every game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Command<A> {
    Shell(ShellAction),
    Play(A),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ShellAction {
    Undo,
    Redo,
    /// Returns to the start. It is a step like any other, so it can be undone.
    Restart,
    Resign,
}

impl<A: for<'de> Deserialize<'de>> Command<A> {
    /// Reads the JSON that a player sent.
    ///
    /// # Errors
    /// `malformed_action`, if it is neither one of the shell's actions nor an `A`.
    pub fn read(json: &Value) -> Result<Self, Refusal> {
        let Some(fields) = json.as_object() else {
            return Err(Refusal::malformed("expected an object with a `type`"));
        };
        // Nearly every action is a game's own, and serde would word an error for each of those.
        match fields.get("type").and_then(|word| word.as_str()?.parse().ok()) {
            Some(action) => match fields.keys().find(|key| *key != "type") {
                Some(key) => Err(Refusal::malformed(format!("unknown field `{key}`"))),
                None => Ok(Self::Shell(action)),
            },
            None if has_float(json) => Self::play(&with_whole_numbers(json)),
            None => Self::play(json),
        }
    }

    fn play(json: &Value) -> Result<Self, Refusal> {
        A::deserialize(json).map(Self::Play).map_err(Refusal::malformed)
    }
}

/// Spares almost every action the copy that [`with_whole_numbers`] makes.
fn has_float(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().any(has_float),
        Value::Object(fields) => fields.values().any(has_float),
        scalar => scalar.is_f64(),
    }
}

/// Spells `34.0` as `34`. JSON makes no difference between them, and many programs write the first.
fn with_whole_numbers(json: &Value) -> Value {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX);
    match json {
        Value::Array(items) => items.iter().map(with_whole_numbers).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| (key, with_whole_numbers(value))).collect()
        }
        scalar => scalar.as_f64().filter(is_whole).map_or(scalar.clone(), |it| (it as i64).into()),
    }
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// Stable, in `snake_case`.
    pub code: String,
    pub message: String,
}

impl Refusal {
    fn new(code: &str, message: String) -> Self {
        Self { code: code.to_owned(), message }
    }

    /// A refusal of something that cannot be read as an action.
    pub fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::new("malformed_action", format!("This is not an action: {cause}."))
    }

    /// A refusal by the rules of `G`.
    pub fn by_rules<G: Game>(reason: &G::Refusal) -> Self {
        Self::coded(reason)
    }

    fn coded(reason: &(impl Serialize + ToString)) -> Self {
        let code = serde_json::to_value(reason).unwrap_or_default();
        Self::new(code.as_str().unwrap_or("illegal_action"), reason.to_string())
    }
}

/// The refusals that are the same in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum ShellRefusal {
    #[error("The game is over.")]
    GameOver,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is nothing to redo.")]
    NothingToRedo,
    #[error("Moves cannot be taken back here.")]
    UndoDisabled,
    #[error("This game cannot be restarted; open a new session instead.")]
    RestartDisabled,
    #[error("Nothing in this game moves without an action.")]
    CannotAdvance,
    #[error("A session holds at most 100,000 actions; open a new one.")]
    SessionFull,
    #[error("A puzzle has no clock and no opponent.")]
    NotAContest,
}

impl From<ShellRefusal> for Refusal {
    fn from(reason: ShellRefusal) -> Self {
        Self::coded(&reason)
    }
}
