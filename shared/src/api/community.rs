//! Published levels, and what players do with them.

use serde::{Deserialize, Serialize};

use super::{CollectionId, LevelId, LevelSummary, Player};

/// Who made a level that is not shipped, and how it has been received.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Credit {
    /// The player who has it on this site.
    pub author: Player,
    /// Who made it, by the word of the pack file that it was imported from. It is only a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed_author: Option<String>,
    /// When it was first published, in milliseconds since 1970. Null if it never was.
    pub published_at: Option<i64>,
    pub likes: u32,
    /// Whether the caller likes it.
    pub liked: bool,
    /// How many sessions were opened on its published revisions.
    pub plays: u32,
    pub visibility: Visibility,
}

/// Whether everyone can find and play a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Visibility {
    Published,
    /// Never published, or taken back by its author.
    Unpublished,
    /// An admin has hidden it, or suspended its author.
    Hidden,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum LevelOrder {
    #[default]
    Newest,
    MostLiked,
    MostPlayed,
    /// By par.
    Shortest,
    Longest,
}

/// A part of the community's levels that depends on who is asking.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Shelf {
    Liked,
    Unplayed,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ReportReason {
    Offensive,
    Spam,
    Copied,
    Broken,
    Other,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewReport {
    pub reason: ReportReason,
    #[serde(default)]
    pub note: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CollectionEdit {
    pub name: String,
    /// Stays as it is if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Stay as they are if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<String>>,
    /// Ids in the order of play: the caller's own levels, or any that everyone can see.
    #[serde(default)]
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub levels: Vec<LevelId>,
}

/// A collection as its owner arranged it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct OwnCollection {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: CollectionId,
    pub name: String,
    /// Plain text, which may have several lines.
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub levels: Vec<LevelId>,
}

/// A collection as anyone with its link sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Collection {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: CollectionId,
    pub name: String,
    /// Plain text, which may have several lines.
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    pub owner: Player,
    /// Who made it, by the word of the pack file that it was imported from. It is only a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed_author: Option<String>,
    /// Those of its levels that everyone can see.
    pub levels: Vec<LevelSummary>,
}
