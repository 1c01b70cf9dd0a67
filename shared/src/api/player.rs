//! Players and what they have achieved.

use serde::{Deserialize, Serialize};

use super::{AccountStatus, LevelId, PlayerId};

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewGuest {
    /// Needed where the server was started with `--join-code`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub join_code: Option<String>,
}

/// A player who has just been made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Guest {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: PlayerId,
    pub name: String,
    /// Shown this once. Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Player {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: PlayerId,
    pub name: String,
}

/// A player's record on one level that they have played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), schema(as = Progress))]
#[serde(rename_all = "camelCase")]
pub struct LevelProgress {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub level: LevelId,
    /// Whether they have won any revision, other than in a test of their own draft.
    pub won: bool,
    /// The fewest turns in which they have won the current revision, or one that plays like it.
    pub best: Option<u32>,
    /// 1 to 3 for their best win against par, and 0 without a win.
    pub stars: u8,
    /// Whether they have taken a hint on those revisions.
    pub hinted: bool,
    /// Whether they reached `best` only after a hint.
    pub best_hinted: bool,
    /// Whether their latest session on those revisions has moves, and is neither won nor closed.
    pub under_way: bool,
}

/// Who is asking, if anyone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Visitor {
    pub player: Option<Player>,
    pub standing: AccountStatus,
    /// Whether the site is closed to them until they give its join code, or sign in.
    pub join_code_needed: bool,
    /// The address at which the site is meant to be reached, if it was started with one.
    pub public_url: Option<String>,
    /// What an admin has named the site, or else `Turnstone`.
    #[serde(default)]
    pub site_name: String,
}
