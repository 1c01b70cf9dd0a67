//! A puzzle's undo history, with its game's types erased.

use serde::{Deserialize, Serialize};

use super::command::ShellAction;
use super::json::{Json, parse};

/// What undo and redo can reach in a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// The view before the first step.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub start: Json,
    /// The game's own actions and restarts, oldest first.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub steps: Vec<Json>,
    /// How many of the steps are done. The rest can be redone.
    pub position: usize,
    pub allows_undo: bool,
}

impl History {
    /// The actions that lead to the present position from the start or the latest restart.
    pub fn moves(&self) -> &[Json] {
        let done = self.steps.get(..self.position).unwrap_or(&self.steps);
        let is_restart = |step: &Json| matches!(parse(step), Ok(ShellAction::Restart));
        done.rsplit(is_restart).next().unwrap_or_default()
    }
}
