//! The levels that a device keeps for playing without the server, and the games that come back.

use serde::{Deserialize, Serialize};

use super::{GameSummary, LevelId, LevelSummary, SessionId};
use crate::core::json::Json;

/// All that is needed to play the puzzle campaigns. It holds no proof and no hint.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct OfflineLevels {
    /// Every game, though only the puzzles have their levels here.
    pub games: Vec<GameSummary>,
    /// In the order of play.
    pub levels: Vec<OfflineLevel>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct OfflineLevel {
    pub summary: LevelSummary,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub file: Json,
}

/// Play on a shipped puzzle that the server has not seen. Browsers also store it in this form.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OfflineGame {
    /// The session that was played on, or a new id that the caller drew.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String, pattern = "^[0-9a-hjkmnp-tv-z]{16}$"))]
    pub session: SessionId,
    /// Another new id, for a second game if `session` has moved on.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String, pattern = "^[0-9a-hjkmnp-tv-z]{16}$"))]
    pub spare: SessionId,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    pub revision: u32,
    /// The session's `seq` before `actions`. 0 for a new one.
    pub seq: u32,
    /// At most `seq` actions that lead from the level's start to the position at `seq`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub opening: Vec<Json>,
    /// What was played from there, undos and restarts included.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub actions: Vec<Json>,
}

/// Where an offline game has been recorded.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Recorded {
    /// The game's `session`, or else its `spare`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub session: SessionId,
}
