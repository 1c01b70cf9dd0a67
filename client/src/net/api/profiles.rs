//! Players' own pages.

use turnstone_client_logic::query::segment;
use turnstone_shared::api::{PlayerId, Profile, Sharing};

use crate::net::Failure;
use crate::net::http::Request;

pub async fn own_profile() -> Result<Profile, Failure> {
    Request::get("/me/profile").fetch().await
}

pub async fn profile(player: &PlayerId) -> Result<Profile, Failure> {
    Request::get(&format!("/players/{}/profile", segment(player))).fetch().await
}

pub async fn share_profile(shared: bool) -> Result<(), Failure> {
    Request::put("/me/profile/sharing").json(&Sharing { shared }).send().await
}
