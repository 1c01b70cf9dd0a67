//! Named positions of a puzzle, to come back to.

use serde::{Deserialize, Serialize};

use super::CheckpointId;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Checkpoint {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: CheckpointId,
    pub name: String,
    /// The turns that lead to it.
    pub turns: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewCheckpoint {
    /// The last `seq` that the player saw.
    pub seq: u32,
    /// A checkpoint of the same name moves here.
    pub name: String,
}
