//! Moderating levels and players.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{
    FlaggedLevel, LevelId, Member, MemberEdit, Moderation, OneTimeCode, PlayerId, SiteSettings,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn flagged_levels(page_size: u32) -> Listing<FlaggedLevel> {
    Listing::new("/admin/reports", Query::new().with("limit", &page_size))
}

pub async fn moderate(level: &LevelId, moderation: &Moderation) -> Result<(), Failure> {
    Request::patch(&format!("/admin/levels/{}", segment(level))).json(moderation).send().await
}

pub fn members(search: &str) -> Listing<Member> {
    Listing::new("/admin/players", Query::new().with("q", &search))
}

pub async fn edit_member(player: &PlayerId, edit: &MemberEdit) -> Result<(), Failure> {
    Request::patch(&format!("/admin/players/{}", segment(player))).json(edit).send().await
}

pub async fn issue_password_reset(player: &PlayerId) -> Result<OneTimeCode, Failure> {
    Request::post(&format!("/admin/players/{}/reset", segment(player))).fetch().await
}

pub async fn name_site(settings: &SiteSettings) -> Result<SiteSettings, Failure> {
    Request::put("/admin/site").json(settings).fetch().await
}
