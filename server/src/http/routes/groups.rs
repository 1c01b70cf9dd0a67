//! A pack's group, for its owner and for its members.

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use turnstone_shared::api::{
    CollectionId, Group, GroupCode, GroupInvitation, GroupLink, GroupMemberId, JoinGroup,
    Membership, Page,
};

use super::analytics::CsvOptions;
use super::attachment;
use crate::http::caller::Caller;
use crate::http::extract::{Body, Id, Params};
use crate::http::origin;
use crate::http::state::Service;
use crate::platform::config::Config;
use crate::platform::error::Result;
use crate::services::access::{Access, Identity};
use crate::services::analytics::console::write_csv;
use crate::services::analytics::export::Format;
use crate::services::groups::{Groups, group_rows};

/// Opens the link by which players join the group of one of the caller's packs.
#[utoipa::path(post, path = "/collections/{id}/group/link", tag = "groups", params(("id" = String, Path)),
    responses((status = OK, description = "The link", body = GroupLink)))]
pub async fn open_group_link(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<Json<GroupLink>> {
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(groups.open_link(&pack).await?))
}

/// Closes the link. Those who have joined stay.
#[utoipa::path(delete, path = "/collections/{id}/group/link", tag = "groups",
    params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Closed")))]
pub async fn close_group_link(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<StatusCode> {
    let pack = access.own_collection(&id, caller.key()).await?;
    groups.close_link(&pack).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Shows a pack's owner how each member of its group has done on each level.
#[utoipa::path(get, path = "/collections/{id}/group", tag = "groups", params(("id" = String, Path)),
    responses((status = OK, description = "The grid", body = Group)))]
pub async fn get_group(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<Json<Group>> {
    let pack = access.own_collection(&id, caller.key()).await?;
    Ok(Json(groups.grid(&pack).await?))
}

/// Gives the same as a file for a spreadsheet.
#[utoipa::path(get, path = "/collections/{id}/group/csv", tag = "groups",
    params(("id" = String, Path), CsvOptions),
    responses((status = OK, description = "A row for each member", content((String = "text/csv")))))]
pub async fn download_group(
    State(config): Service<Config>,
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Params(options): Params<CsvOptions>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let pack = access.own_collection(&id, caller.key()).await?;
    let site = origin::of_site(&headers, config.public_url.as_ref()).unwrap_or_default();
    let rows = group_rows(&groups.grid(&pack).await?, &site);
    let mut csv = options.preamble(Format::Csv);
    write_csv(&rows, &mut csv)?;
    let name = format!("group-{}.csv", pack.record().id);
    Ok((attachment(&name), [(CONTENT_TYPE, Format::Csv.media_type())], csv))
}

/// Ends a pack's group: closes its link, and removes every member.
#[utoipa::path(delete, path = "/collections/{id}/group", tag = "groups", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Ended")))]
pub async fn end_group(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
) -> Result<StatusCode> {
    let pack = access.own_collection(&id, caller.key()).await?;
    groups.end(&pack).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Removes a member from the group of one of the caller's packs.
#[utoipa::path(delete, path = "/group-members/{id}", tag = "groups", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Removed")))]
pub async fn remove_group_member(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(id): Id<GroupMemberId>,
) -> Result<StatusCode> {
    groups.remove(&access.own_group_member(&id, caller.key()).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Tells anyone who has a group's link what joining would let the pack's owner see.
#[utoipa::path(get, path = "/groups/{code}", tag = "groups", security(()),
    params(("code" = String, Path)),
    responses((status = OK, description = "The pack and the terms", body = GroupInvitation)))]
pub async fn get_group_invitation(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Id(code): Id<GroupCode>,
) -> Result<Json<GroupInvitation>> {
    Ok(Json(groups.invitation(access.open_group(&code).await?).await?))
}

/// Joins a group on those terms, or changes the name under which the caller is in it.
#[utoipa::path(post, path = "/groups/{code}", tag = "groups", params(("code" = String, Path)),
    request_body = JoinGroup,
    responses((status = OK, description = "The caller's place in it", body = Membership)))]
pub async fn join_group(
    State(access): Service<Access>,
    State(groups): Service<Groups>,
    Caller(caller): Caller,
    Id(code): Id<GroupCode>,
    Body(request): Body<JoinGroup>,
) -> Result<Json<Membership>> {
    Ok(Json(groups.join(access.open_group(&code).await?, caller.key(), request).await?))
}

/// Lists the groups that the caller is in.
#[utoipa::path(get, path = "/me/groups", tag = "groups",
    responses((status = OK, description = "All of them", body = Page<Membership>)))]
pub async fn list_memberships(
    State(groups): Service<Groups>,
    Caller(caller): Caller,
) -> Result<Json<Page<Membership>>> {
    Ok(Json(Page::whole(groups.memberships(caller.key()).await?)))
}

/// Leaves the group of the pack that has this id. A suspended player may too.
#[utoipa::path(delete, path = "/me/groups/{id}", tag = "groups", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The caller is not in it")))]
pub async fn leave_group(
    State(groups): Service<Groups>,
    caller: Identity,
    Id(id): Id<CollectionId>,
) -> Result<StatusCode> {
    groups.leave(&id, caller.key()).await?;
    Ok(StatusCode::NO_CONTENT)
}
