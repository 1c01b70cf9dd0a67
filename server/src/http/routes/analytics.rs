//! The analysts' console and downloads.

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{Bots, Filter, Query, Role, Rows, SavedQuery, Workbook};
use utoipa::{IntoParams, ToSchema};

use super::attachment;
use crate::analytics::export::Format;
use crate::analytics::{Scope, console};
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::extract::{Body, Id, Params};
use crate::players::Identity;
use crate::store::PlayerKey;
use crate::{random, text};

const MOST_SAVED: u32 = 200;

/// A caller with the analyst role, or a higher one.
pub struct Analyst(PlayerKey);

impl<S: Sync> FromRequestParts<S> for Analyst {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let identity = Identity::from_request_parts(parts, state).await?;
        identity.require(Role::Analyst).map(|()| Self(identity.player.key))
    }
}

/// Runs one SQL statement, which may only read.
#[utoipa::path(post, path = "/analytics/query", tag = "analytics", request_body = Query,
    responses((status = OK, description = "Its rows", body = Rows)))]
pub async fn run_query(
    State(app): AppState,
    _: Analyst,
    Body(query): Body<Query>,
) -> Result<Json<Rows>> {
    Ok(Json(app.analytics.query(&app.config.sandbox, query.sql).await?))
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RowsFormat {
    #[default]
    Csv,
    Json,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct QueryDownload {
    sql: String,
    #[param(inline)]
    format: Option<RowsFormat>,
}

/// Runs one SQL statement, and gives its rows as a file. Its name says if they were truncated.
#[utoipa::path(get, path = "/analytics/query", tag = "analytics", params(QueryDownload),
    responses((status = OK, description = "Its rows", content((String = "text/csv"), (Rows = "application/json")))))]
pub async fn download_query(
    State(app): AppState,
    _: Analyst,
    Params(query): Params<QueryDownload>,
) -> Result<impl IntoResponse> {
    let rows = app.analytics.query(&app.config.sandbox, query.sql).await?;
    let name = if rows.truncated { "query-truncated" } else { "query" };
    Ok(match query.format.unwrap_or_default() {
        RowsFormat::Json => (attachment(&format!("{name}.json")), Json(rows)).into_response(),
        RowsFormat::Csv => {
            let mut csv = Vec::new();
            console::write_csv(&rows, &mut csv)?;
            (attachment(&format!("{name}.csv")), [(CONTENT_TYPE, Format::Csv.media_type())], csv)
                .into_response()
        }
    })
}

/// Describes the tables, and lists the starter queries and the caller's own.
#[utoipa::path(get, path = "/analytics/workbook", tag = "analytics",
    responses((status = OK, description = "Tables and queries", body = Workbook)))]
pub async fn get_workbook(
    State(app): AppState,
    Analyst(analyst): Analyst,
) -> Result<Json<Workbook>> {
    Ok(Json(console::workbook(app.store.read.saved_queries(analyst).await?)))
}

/// Keeps a query under a name.
#[utoipa::path(post, path = "/analytics/queries", tag = "analytics", request_body = SavedQuery,
    responses((status = CREATED, description = "The query, with its id", body = SavedQuery)))]
pub async fn save_query(
    State(app): AppState,
    Analyst(analyst): Analyst,
    Body(query): Body<SavedQuery>,
) -> Result<(StatusCode, Json<SavedQuery>)> {
    console::check_length(&query.sql)?;
    let query =
        SavedQuery { id: Some(random::id()), name: text::name(&query.name)?, sql: query.sql };
    if !app
        .store
        .write
        .save_query(analyst, query.clone(), MOST_SAVED, app.config.clock.now())
        .await?
    {
        return Err(Error::TooMany { what: "saved queries", most: MOST_SAVED });
    }
    Ok((StatusCode::CREATED, Json(query)))
}

/// Shows a saved query to any analyst who has its id.
#[utoipa::path(get, path = "/analytics/queries/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = OK, description = "The query", body = SavedQuery)))]
pub async fn get_query(State(app): AppState, _: Analyst, Id(id): Id) -> Result<Json<SavedQuery>> {
    app.store.read.saved_query(&id).await?.map(Json).ok_or(Error::NotFound("query"))
}

/// Deletes one of the caller's saved queries.
#[utoipa::path(delete, path = "/analytics/queries/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_query(
    State(app): AppState,
    Analyst(analyst): Analyst,
    Id(id): Id,
) -> Result<StatusCode> {
    let was_there = app.store.write.delete_query(analyst, id).await?;
    was_there.then_some(StatusCode::NO_CONTENT).ok_or(Error::NotFound("query"))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TableDownload {
    /// `csv` if left out.
    #[param(inline)]
    format: Option<Format>,
    game: Option<String>,
    level: Option<String>,
}

/// Streams the rows of a table that belong to the sessions or attempts that a filter admits.
#[utoipa::path(get, path = "/analytics/tables/{id}", tag = "analytics",
    params(("id" = String, Path, description = "The table's name"), TableDownload, Filter),
    responses((status = OK, description = "The file", content(("text/csv"), ("application/jsonl"), ("application/vnd.apache.parquet")))))]
pub async fn download_table(
    State(app): AppState,
    _: Analyst,
    Id(table): Id,
    Params(download): Params<TableDownload>,
    Params(filter): Params<Filter>,
) -> Result<impl IntoResponse> {
    let scope = Scope::new(&filter, Bots::Include)?
        .in_game(download.game.as_deref())
        .on_level(download.level.as_deref());
    let format = download.format.unwrap_or_default();
    let body = axum::body::Body::from_stream(app.analytics.download(&table, scope, format).await?);
    Ok((
        attachment(&format!("{table}.{}", format.extension())),
        [(CONTENT_TYPE, format.media_type())],
        body,
    ))
}
