//! Finding packs, and testing and publishing one as a whole. In the API's older names, a pack is a
//! [`Collection`].

use serde::{Deserialize, Serialize};

use super::{
    Collection, CollectionId, LevelId, LevelSummary, OwnCollection, OwnLevel, Picture, Player,
    PlaytestCode, Publication,
};

/// A pack as the community's list and the home page show it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackSummary {
    /// For `GET /collections/{id}`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: CollectionId,
    pub name: String,
    pub description: String,
    pub tags: Vec<String>,
    pub owner: Player,
    /// Who made it, by the word of the pack file that it was imported from. It is only a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed_author: Option<String>,
    /// Those of its levels that everyone can see, in order.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub levels: Vec<LevelId>,
    /// The game of the first of them.
    pub game: String,
    /// The picture of the first of them.
    pub picture: Picture,
}

/// A pack that its owner has listed, as admins see it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ModeratedPack {
    pub pack: PackSummary,
    /// Whether it is on the home page.
    pub featured: bool,
    /// Whether an admin has taken it off the list.
    pub hidden: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FeaturedPacks {
    /// Ids of listed packs, in the order of the home page.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub packs: Vec<CollectionId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PackListing {
    /// Whether the community's list should have it.
    pub listed: bool,
}

/// A pack as its owner works on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackOverview {
    pub pack: OwnCollection,
    /// Whether its owner has listed it.
    pub listed: bool,
    /// Whether an admin has taken it off the list.
    pub hidden: bool,
    /// Whether it is on the home page.
    pub featured: bool,
    /// The code of its playtest link, while that is open.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub playtest: Option<PlaytestCode>,
    /// How many have joined its group.
    pub members: u32,
    /// All of them, in order.
    pub levels: Vec<OverviewLevel>,
}

/// Another's level that has gone out of sight has neither `draft` nor `public`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct OverviewLevel {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    /// Null unless the level is the owner's.
    pub draft: Option<OwnLevel>,
    /// What everyone gets, if anything.
    pub public: Option<LevelSummary>,
    /// The level's own playtest link, to which the pack's leads.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub playtest: Option<PlaytestCode>,
    /// Whether that link plays the draft as it is now.
    pub playtest_is_current: bool,
}

impl OverviewLevel {
    /// The draft's, if there is one.
    pub fn name(&self) -> Option<&str> {
        let public = self.public.as_ref().map(|level| level.name.as_str());
        self.draft.as_ref().map(|draft| draft.name.as_str()).or(public)
    }
}

/// A level that was left out of an action on its whole pack.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct RefusedLevel {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: LevelId,
    pub name: String,
    /// Why, in words.
    pub detail: String,
    /// Whether all that it waits for is `resetRecords`.
    pub resets_records: bool,
}

/// One link to all of a pack's drafts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackPlaytest {
    /// For `GET /pack-playtests/{code}`. It stays the same until the link is closed.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub code: PlaytestCode,
    /// Each stays in the link as it last was, if it was there before.
    pub refused: Vec<RefusedLevel>,
}

/// A pack as its testers see it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct TestedPack {
    /// The `id` of each of the owner's levels is a playtest code.
    pub pack: Collection,
    /// Those codes whose revision the caller has won.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub won: Vec<PlaytestCode>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PackPublishRequest {
    /// Also publish the edits that start players' records afresh.
    #[serde(default)]
    pub reset_records: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct PackPublication {
    /// The levels that were new or had changed.
    pub published: Vec<Publication>,
    pub refused: Vec<RefusedLevel>,
    /// Whether the pack is now in the community's list. A refusal leaves that as it was.
    pub listed: bool,
}
