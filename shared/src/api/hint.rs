//! Hints for the present position of a puzzle.

use serde::{Deserialize, Serialize};

use super::Json;
use crate::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct HintRequest {
    /// The last `seq` that the player saw.
    pub seq: u32,
    pub step: HintStep,
}

/// How much a hint gives away. Each step adds to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum HintStep {
    /// Whether the position can still be won.
    Outlook,
    /// Where to look.
    Place,
    /// The move.
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Outlook {
    /// The solver has a win from here.
    Winnable,
    /// It is proven that there is none.
    Lost,
    /// The solver could not tell within its budget.
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    pub outlook: Outlook,
    /// When lost, the undos back to the last position known to be winnable. Null if there is none,
    /// or the level has no undo.
    pub undo: Option<usize>,
    /// Where to look. Empty before the step `place`.
    pub cells: Vec<Cell>,
    /// The next move, which may take several actions. Empty before the step `move`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub actions: Vec<Json>,
}
