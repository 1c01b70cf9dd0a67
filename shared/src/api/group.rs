//! A pack's group: players who let its owner see how they get on.

use serde::{Deserialize, Serialize};

use super::{Collection, CollectionId, GroupCode, GroupMemberId, LevelId, Player, ReplayRef};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GroupLink {
    /// For `GET /groups/{code}`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub code: GroupCode,
}

/// What someone is shown before they join.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GroupInvitation {
    pub pack: Collection,
    /// What the pack's owner will see, and for how long, a sentence each.
    pub terms: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct JoinGroup {
    /// The name that the pack's owner will see. It need not be the caller's own.
    pub name: String,
}

/// A group as one of its members sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Membership {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub pack: CollectionId,
    pub pack_name: String,
    pub owner: Player,
    /// The name that the owner sees.
    pub name: String,
    pub joined_at: i64,
}

/// A group as the pack's owner sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub pack_name: String,
    /// Null while its link is closed.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub code: Option<GroupCode>,
    /// The pack's levels that everyone can see, in order.
    pub levels: Vec<GroupLevel>,
    /// In the order of their names.
    pub members: Vec<GroupMember>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GroupLevel {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GroupMember {
    /// It says nothing of the player.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: GroupMemberId,
    /// The name that they gave.
    pub name: String,
    pub joined_at: i64,
    /// One for each of the group's `levels`.
    pub results: Vec<GroupResult>,
}

impl GroupMember {
    pub fn stars(&self) -> u32 {
        self.results.iter().map(|result| u32::from(result.stars)).sum()
    }
}

/// How one member has done on one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct GroupResult {
    /// 0 without a win.
    pub stars: u8,
    pub tries: u32,
    /// The steps of hints that they have taken.
    pub hints: u32,
    /// At most three: that of their best win, and then the latest. They are ids for the replay
    /// routes, which work for the owner alone, and only while the member stays.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub replays: Vec<ReplayRef>,
}
