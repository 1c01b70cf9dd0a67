//! What one of the player's levels has been: its revisions, and the snapshots of its draft.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{DraftSnapshot, DraftSnapshotSummary, LevelId, RevisionSummary};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn revisions(level: &LevelId) -> Listing<RevisionSummary> {
    Listing::new(&format!("/levels/{}/revisions", segment(level)), Query::new().with("limit", &200))
}

/// As the server lays it out.
pub async fn revision_file(level: &LevelId, revision: u32) -> Result<String, Failure> {
    Request::get(&format!("/levels/{}/file?revision={revision}", segment(level))).text().await
}

pub fn draft_snapshots(level: &LevelId) -> Listing<DraftSnapshotSummary> {
    Listing::new(&format!("/drafts/{}/snapshots", segment(level)), Query::new())
}

pub async fn draft_snapshot(level: &LevelId, version: u32) -> Result<DraftSnapshot, Failure> {
    Request::get(&format!("/drafts/{}/snapshots/{version}", segment(level))).fetch().await
}

pub async fn take_draft_snapshot(level: &LevelId) -> Result<(), Failure> {
    Request::post(&format!("/drafts/{}/snapshots", segment(level))).send().await
}
