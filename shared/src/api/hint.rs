//! Hints for the present position of a puzzle.

use serde::{Deserialize, Serialize};

use super::HintStep;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct HintRequest {
    /// The last `seq` that the player saw.
    pub seq: u32,
    pub step: HintStep,
}
