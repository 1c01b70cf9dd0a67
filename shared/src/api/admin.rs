//! What admins see and change.

use serde::{Deserialize, Serialize};

use super::{AccountStatus, LevelId, Picture, Player, PlayerId, ReportReason, Role};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Member {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: PlayerId,
    pub name: String,
    pub standing: AccountStatus,
    pub created_at: i64,
    /// How many levels they have published.
    pub levels: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SiteSettings {
    /// A blank one brings back `Turnstone`.
    pub name: String,
}

impl SiteSettings {
    pub const DEFAULT_NAME: &str = "Turnstone";
}

/// What is left out stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MemberEdit {
    pub role: Option<Role>,
    pub suspended: Option<bool>,
}

/// A level that is hidden, or has reports that no admin has settled.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct FlaggedLevel {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub game: String,
    pub name: String,
    pub description: String,
    pub tags: Vec<String>,
    pub author: Player,
    pub picture: Option<Picture>,
    pub hidden: bool,
    /// The newest of its open reports.
    pub reports: Vec<Report>,
    /// The newest of those that an admin has settled, such as the ones that it was hidden for.
    pub settled_reports: Vec<Report>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Their name.
    pub reporter: String,
    pub reason: ReportReason,
    pub note: String,
    pub created_at: i64,
}

/// An admin's decision on a level, which settles its reports.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Moderation {
    pub hidden: bool,
}
