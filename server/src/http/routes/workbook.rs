//! The queries and dashboards that analysts keep.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use turnstone_shared::api::{
    Dashboard, DashboardId, DashboardRequest, QueryId, SavedQuery, Workbook,
};

use crate::http::extract::{Body, Id};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Analyst;
use crate::services::analytics::Console;

/// Describes the tables, and lists the starter queries and the caller's own queries and dashboards.
#[utoipa::path(get, path = "/analytics/workbook", tag = "analytics",
    responses((status = OK, description = "Tables and queries", body = Workbook)))]
pub async fn get_workbook(
    State(console): Service<Console>,
    analyst: Analyst,
) -> Result<Json<Workbook>> {
    Ok(Json(console.workbook(&analyst).await?))
}

/// Keeps a query under a name.
#[utoipa::path(post, path = "/analytics/queries", tag = "analytics", request_body = SavedQuery,
    responses((status = CREATED, description = "The query, with its id", body = SavedQuery)))]
pub async fn save_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Body(query): Body<SavedQuery>,
) -> Result<(StatusCode, Json<SavedQuery>)> {
    Ok((StatusCode::CREATED, Json(console.save(&analyst, query).await?)))
}

/// Shows a saved query to any analyst who has its id.
#[utoipa::path(get, path = "/analytics/queries/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = OK, description = "The query", body = SavedQuery)))]
pub async fn get_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<QueryId>,
) -> Result<Json<SavedQuery>> {
    Ok(Json(console.saved(&analyst, &id).await?))
}

/// Deletes one of the caller's saved queries.
#[utoipa::path(delete, path = "/analytics/queries/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<QueryId>,
) -> Result<StatusCode> {
    console.delete(&analyst, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Changes one of the caller's saved queries, on every dashboard too.
#[utoipa::path(put, path = "/analytics/queries/{id}", tag = "analytics", params(("id" = String, Path)),
    request_body = SavedQuery, responses((status = OK, description = "The query", body = SavedQuery)))]
pub async fn replace_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<QueryId>,
    Body(query): Body<SavedQuery>,
) -> Result<Json<SavedQuery>> {
    Ok(Json(console.replace(&analyst, id, query).await?))
}

/// Makes a dashboard of saved queries.
#[utoipa::path(post, path = "/analytics/dashboards", tag = "analytics", request_body = DashboardRequest,
    responses((status = CREATED, description = "The dashboard", body = Dashboard)))]
pub async fn create_dashboard(
    State(console): Service<Console>,
    analyst: Analyst,
    Body(request): Body<DashboardRequest>,
) -> Result<(StatusCode, Json<Dashboard>)> {
    Ok((StatusCode::CREATED, Json(console.create_dashboard(&analyst, request).await?)))
}

/// Shows a dashboard's queries to any analyst who has its id. It does not run them.
#[utoipa::path(get, path = "/analytics/dashboards/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = OK, description = "The dashboard", body = Dashboard)))]
pub async fn get_dashboard(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<DashboardId>,
) -> Result<Json<Dashboard>> {
    Ok(Json(console.dashboard(&analyst, &id).await?))
}

/// Changes one of the caller's dashboards.
#[utoipa::path(put, path = "/analytics/dashboards/{id}", tag = "analytics", params(("id" = String, Path)),
    request_body = DashboardRequest, responses((status = OK, description = "The dashboard", body = Dashboard)))]
pub async fn replace_dashboard(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<DashboardId>,
    Body(request): Body<DashboardRequest>,
) -> Result<Json<Dashboard>> {
    Ok(Json(console.replace_dashboard(&analyst, id, request).await?))
}

/// Deletes one of the caller's dashboards, and none of its queries.
#[utoipa::path(delete, path = "/analytics/dashboards/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_dashboard(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<DashboardId>,
) -> Result<StatusCode> {
    console.delete_dashboard(&analyst, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
