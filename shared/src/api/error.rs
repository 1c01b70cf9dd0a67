//! How the API says no.

use serde::{Deserialize, Serialize};

use crate::core::problem::Problem;

/// An RFC 9457 problem document.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ProblemDocument {
    #[serde(rename = "type")]
    pub kind: String,
    pub title: String,
    pub status: u16,
    /// Stable, in `snake_case`: the field for programs to match on.
    pub code: String,
    /// The cause, for people.
    pub detail: String,
    /// Everything wrong with a level file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
}
