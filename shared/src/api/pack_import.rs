//! What came of importing a pack file.

use serde::{Deserialize, Serialize};

use super::{CollectionId, LevelId};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackImport {
    /// The caller's collection.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: CollectionId,
    pub name: String,
    /// False if a collection that the caller had already was updated.
    pub created: bool,
    /// In the pack's order.
    pub levels: Vec<ImportedLevel>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ImportedLevel {
    /// Its id on this site.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub name: String,
    pub outcome: ImportOutcome,
    /// Whether the file has it as a draft, so that importing did not publish it.
    pub draft: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ImportOutcome {
    Added,
    Updated,
    Unchanged,
    /// The site has it already, as a shipped level or as another player's.
    Linked,
}
