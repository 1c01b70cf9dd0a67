//! What a level has been: its revisions, and the snapshots of its draft.

use serde::{Deserialize, Serialize};

use super::Rating;

/// A frozen copy of a level, as its author's list shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct RevisionSummary {
    pub revision: u32,
    pub name: String,
    /// When it was frozen, in milliseconds since 1970.
    pub created_at: i64,
    /// The turns of its proof. Null for a contest, and for a revision that was never published.
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    /// Whether it is the one that players get.
    pub published: bool,
    /// Whether a playtest link opens it.
    pub playtest: bool,
}

/// An earlier text of a draft, as a list shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct DraftSnapshotSummary {
    /// The version that the draft had.
    pub version: u32,
    pub name: String,
    /// When the draft got this text, in milliseconds since 1970.
    pub saved_at: i64,
}

/// An earlier text of a draft.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct DraftSnapshot {
    pub snapshot: DraftSnapshotSummary,
    /// Exactly as it was saved.
    pub text: String,
}
