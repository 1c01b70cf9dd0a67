//! Players' own pages.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::{PlayerId, Profile, Sharing};

use crate::http::caller::{Caller, Viewer};
use crate::http::extract::{Body, Id};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::profiles::Profiles;

/// Shows the caller's stars, ratings, strengths, dailies and contests.
#[utoipa::path(get, path = "/me/profile", tag = "players",
    responses((status = OK, description = "The caller's page", body = Profile)))]
pub async fn get_own_profile(
    State(access): Service<Access>,
    State(profiles): Service<Profiles>,
    Caller(caller): Caller,
) -> Result<Json<Profile>> {
    let profile = access.view_profile(&caller.player.id, Some(caller.key())).await?;
    Ok(Json(profiles.show(profile).await?))
}

/// Shows the same of a player who shares their page.
#[utoipa::path(get, path = "/players/{id}/profile", tag = "players",
    security((), ("token" = []), ("cookie" = [])), params(("id" = String, Path)),
    responses((status = OK, description = "Their page", body = Profile)))]
pub async fn get_profile(
    State(access): Service<Access>,
    State(profiles): Service<Profiles>,
    Viewer(viewer): Viewer,
    Id(id): Id<PlayerId>,
) -> Result<Json<Profile>> {
    Ok(Json(profiles.show(access.view_profile(&id, viewer).await?).await?))
}

/// Lets anyone see the caller's page, or makes it private again.
#[utoipa::path(put, path = "/me/profile/sharing", tag = "players", request_body = Sharing,
    responses((status = OK, description = "As it now stands", body = Sharing)))]
pub async fn share_profile(
    State(profiles): Service<Profiles>,
    Caller(caller): Caller,
    Body(sharing): Body<Sharing>,
) -> Result<Json<Sharing>> {
    profiles.share(caller.key(), sharing.shared).await?;
    Ok(Json(sharing))
}
