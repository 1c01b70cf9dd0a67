//! Looking after players and reported levels. Every route needs the admin role.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use turnstone_shared::api::{FlaggedLevel, Member, MemberEdit, Moderation, OneTimeCode, Page};
use utoipa::IntoParams;

use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::Admin;
use crate::http::extract::{Body, Id, Params};
use crate::http::paging::Paging;
use crate::text;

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
    State(app): AppState,
    _: Admin,
    Params(filter): Params<MemberFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Member>>> {
    let search = text::fold(&filter.q.unwrap_or_default());
    Ok(Json(app.store.read.members(&search, paging.window()?).await?))
}

/// Sets another player's role, or suspends or reinstates them.
#[utoipa::path(patch, path = "/admin/players/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = MemberEdit, responses((status = NO_CONTENT, description = "Changed")))]
pub async fn edit_member(
    State(app): AppState,
    Admin(admin): Admin,
    Id(id): Id,
    Body(edit): Body<MemberEdit>,
) -> Result<StatusCode> {
    app.accounts.edit_member(&admin, &id, edit.clone()).await?;
    tracing::info!(admin = admin.player.id, player = id, ?edit, "changed a player");
    Ok(StatusCode::NO_CONTENT)
}

/// Issues a code with which a player sets a new password, once and within a day.
#[utoipa::path(post, path = "/admin/players/{id}/reset", tag = "admin",
    params(("id" = String, Path)),
    responses((status = CREATED, description = "The code, for `POST /recover`", body = OneTimeCode)))]
pub async fn issue_reset(
    State(app): AppState,
    Admin(admin): Admin,
    Id(id): Id,
) -> Result<(StatusCode, Json<OneTimeCode>)> {
    let code = app.accounts.issue_reset(&id).await?;
    tracing::info!(admin = admin.player.id, player = id, "issued a password reset");
    Ok((StatusCode::CREATED, Json(code)))
}

/// Lists the levels that are hidden or have open reports, the most reported first.
#[utoipa::path(get, path = "/admin/reports", tag = "admin", params(Paging),
    responses((status = OK, description = "A page of levels", body = Page<FlaggedLevel>)))]
pub async fn list_reports(
    State(app): AppState,
    _: Admin,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<FlaggedLevel>>> {
    Ok(Json(app.store.read.flagged_levels(paging.window()?).await?))
}

/// Hides a level or lets it be seen. Either way, its reports are settled.
#[utoipa::path(patch, path = "/admin/levels/{id}", tag = "admin", params(("id" = String, Path)),
    request_body = Moderation, responses((status = NO_CONTENT, description = "Decided")))]
pub async fn moderate(
    State(app): AppState,
    Admin(admin): Admin,
    Id(id): Id,
    Body(Moderation { hidden }): Body<Moderation>,
) -> Result<StatusCode> {
    if !app.store.write.moderate(&id, hidden, app.config.clock.now()).await? {
        return Err(Error::NotFound("community level"));
    }
    tracing::info!(admin = admin.player.id, level = id, hidden, "moderated a level");
    Ok(StatusCode::NO_CONTENT)
}
