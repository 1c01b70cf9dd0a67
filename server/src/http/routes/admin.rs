//! Looking after players and reported levels. Every route needs the admin role.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use turnstone_shared::api::{
    FlaggedLevel, LevelId, Member, MemberEdit, Moderation, OneTimeCode, Page, PlayerId,
};
use utoipa::IntoParams;

use crate::http::extract::{Body, Id, Params};
use crate::http::paging::Paging;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Admin;
use crate::services::accounts::Accounts;
use crate::services::community::Community;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MemberFilter {
    /// Part of a name, or a whole id.
    q: Option<String>,
}

/// Lists players: those with a role, then those with an account, then guests.
#[utoipa::path(get, path = "/admin/players", tag = "admin", params(MemberFilter, Paging),
    responses((status = OK, description = "A page of players", body = Page<Member>)))]
pub async fn list_members(
    State(accounts): Service<Accounts>,
    admin: Admin,
    Params(filter): Params<MemberFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Member>>> {
    let search = filter.q.unwrap_or_default();
    Ok(Json(accounts.members(&admin, &search, paging.window()?).await?))
}

/// Sets another player's role, or suspends or reinstates them.
#[utoipa::path(patch, path = "/admin/players/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = MemberEdit, responses((status = NO_CONTENT, description = "Changed")))]
pub async fn edit_member(
    State(accounts): Service<Accounts>,
    admin: Admin,
    Id(id): Id<PlayerId>,
    Body(edit): Body<MemberEdit>,
) -> Result<StatusCode> {
    accounts.edit_member(&admin, &id, edit).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Issues a code with which a player sets a new password, once and within a day.
#[utoipa::path(post, path = "/admin/players/{id}/reset", tag = "admin",
    params(("id" = String, Path)),
    responses((status = CREATED, description = "The code, for `POST /recover`", body = OneTimeCode)))]
pub async fn issue_reset(
    State(accounts): Service<Accounts>,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<(StatusCode, Json<OneTimeCode>)> {
    Ok((StatusCode::CREATED, Json(accounts.issue_reset(&admin, &id).await?)))
}

/// Lists the levels that are hidden or have open reports, the most reported first.
#[utoipa::path(get, path = "/admin/reports", tag = "admin", params(Paging),
    responses((status = OK, description = "A page of levels", body = Page<FlaggedLevel>)))]
pub async fn list_reports(
    State(community): Service<Community>,
    admin: Admin,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<FlaggedLevel>>> {
    Ok(Json(community.flagged_levels(&admin, paging.window()?).await?))
}

/// Hides a level or lets it be seen. Either way, its reports are settled.
#[utoipa::path(patch, path = "/admin/levels/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = Moderation, responses((status = NO_CONTENT, description = "Decided")))]
pub async fn moderate(
    State(community): Service<Community>,
    admin: Admin,
    Id(id): Id<LevelId>,
    Body(Moderation { hidden }): Body<Moderation>,
) -> Result<StatusCode> {
    community.moderate(&admin, &id, hidden).await?;
    Ok(StatusCode::NO_CONTENT)
}
