//! The player's own levels: drafts, publishing and playtests.

use turnstone_client_logic::address::AnyLevelId;
use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    About, Draft, DraftEdit, LevelId, NewDraft, OwnLevel, Playtest, PlaytestCode, PlaytestRequest,
    PlaytestSession, Publication, PublishRequest, RecordsAtStake,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn own_levels(page_size: Option<u32>) -> Listing<OwnLevel> {
    Listing::new("/drafts", Query::new().with_optional("limit", page_size))
}

pub async fn create_draft(draft: &NewDraft) -> Result<Draft, Failure> {
    Request::post("/drafts").json(draft).fetch().await
}

pub async fn draft(level: &LevelId) -> Result<Draft, Failure> {
    Request::get(&format!("/drafts/{}", segment(level))).fetch().await
}

pub async fn save_draft(level: &LevelId, edit: &DraftEdit) -> Result<OwnLevel, Failure> {
    Request::put(&format!("/drafts/{}", segment(level))).json(edit).fetch().await
}

pub async fn set_about(level: &LevelId, about: &About) -> Result<(), Failure> {
    Request::put(&format!("/levels/{}/about", segment(level))).json(about).send().await
}

/// Copies a level into a new draft.
pub async fn remix(level: &dyn AnyLevelId) -> Result<Draft, Failure> {
    Request::post(&format!("/levels/{}/remix", segment(level))).fetch().await
}

pub async fn records_at_stake(level: &LevelId) -> Result<RecordsAtStake, Failure> {
    Request::get(&format!("/drafts/{}/records", segment(level))).fetch().await
}

pub async fn publish(level: &LevelId, request: &PublishRequest) -> Result<Publication, Failure> {
    Request::post(&format!("/levels/{}/publish", segment(level))).json(request).fetch().await
}

pub async fn unpublish(level: &LevelId) -> Result<(), Failure> {
    Request::post(&format!("/levels/{}/unpublish", segment(level))).send().await
}

pub async fn delete_level(level: &LevelId) -> Result<(), Failure> {
    Request::delete(&format!("/levels/{}", segment(level))).send().await
}

pub fn playtests(level: &LevelId) -> Listing<Playtest> {
    Listing::new(&format!("/levels/{}/playtests", segment(level)), Query::new())
}

/// Refused if the draft has left `version` behind.
pub async fn create_playtest(level: &LevelId, version: u32) -> Result<Playtest, Failure> {
    let request = PlaytestRequest { version: Some(version) };
    Request::post(&format!("/levels/{}/playtests", segment(level))).json(&request).fetch().await
}

pub async fn close_playtest(code: &PlaytestCode) -> Result<(), Failure> {
    Request::delete(&format!("/playtests/{}", segment(code))).send().await
}

pub fn playtest_sessions(code: &PlaytestCode, page_size: u32) -> Listing<PlaytestSession> {
    Listing::new(
        &format!("/playtests/{}/sessions", segment(code)),
        Query::new().with("limit", &page_size),
    )
}
