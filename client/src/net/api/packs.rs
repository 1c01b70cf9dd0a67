//! Finding packs, and testing and publishing one as a whole.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    CollectionId, FeaturedPacks, LevelRef, ModeratedPack, Moderation, PackListing, PackOverview,
    PackPlaytest, PackPublication, PackPublishRequest, PackSummary, PlaytestCode, Stage,
    TestedPack,
};
use turnstone_shared::core::json::Json;

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn packs(filters: &Query, page_size: u32) -> Listing<PackSummary> {
    Listing::new("/packs", Query::new().with("limit", &page_size).followed_by(filters))
}

pub fn featured_packs() -> Listing<PackSummary> {
    Listing::new("/packs", Query::new().with("featured", &"true"))
}

pub async fn pack_overview(id: &CollectionId) -> Result<PackOverview, Failure> {
    Request::get(&format!("/collections/{}/overview", segment(id))).fetch().await
}

pub fn pack_funnel(id: &CollectionId) -> Listing<Stage> {
    Listing::new(&format!("/collections/{}/funnel", segment(id)), Query::new())
}

/// For the solver.
pub async fn file_to_study(level: &LevelRef) -> Result<Json, Failure> {
    Request::get(&format!("/levels/{}/file", segment(level))).fetch().await
}

pub async fn set_pack_listed(id: &CollectionId, listed: bool) -> Result<(), Failure> {
    let path = format!("/collections/{}/listing", segment(id));
    Request::put(&path).json(&PackListing { listed }).send().await
}

pub async fn open_pack_playtest(id: &CollectionId) -> Result<PackPlaytest, Failure> {
    Request::post(&format!("/collections/{}/playtest", segment(id))).patient().fetch().await
}

pub async fn close_pack_playtest(id: &CollectionId) -> Result<(), Failure> {
    Request::delete(&format!("/collections/{}/playtest", segment(id))).send().await
}

pub async fn tested_pack(code: &PlaytestCode) -> Result<TestedPack, Failure> {
    Request::get(&format!("/pack-playtests/{}", segment(code))).fetch().await
}

pub async fn publish_pack(
    id: &CollectionId,
    request: &PackPublishRequest,
) -> Result<PackPublication, Failure> {
    let path = format!("/collections/{}/publish", segment(id));
    Request::post(&path).json(request).patient().fetch().await
}

pub fn moderated_packs(search: &str, page_size: u32) -> Listing<ModeratedPack> {
    Listing::new("/admin/packs", Query::new().with("q", &search).with("limit", &page_size))
}

pub async fn moderate_pack(id: &CollectionId, hidden: bool) -> Result<(), Failure> {
    let path = format!("/admin/packs/{}", segment(id));
    Request::patch(&path).json(&Moderation { hidden }).send().await
}

pub async fn feature_packs(packs: Vec<CollectionId>) -> Result<(), Failure> {
    Request::put("/admin/featured").json(&FeaturedPacks { packs }).send().await
}
