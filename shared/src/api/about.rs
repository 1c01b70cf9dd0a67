//! Descriptions and tags.

use serde::{Deserialize, Serialize};

/// What its maker says of a level or a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct About {
    /// Plain text, which may have several lines.
    pub description: String,
    /// Each is stored in lower case, without accents, and with hyphens between its words.
    pub tags: Vec<String>,
}
