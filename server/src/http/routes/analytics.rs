//! The analysts' console and downloads.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use turnstone_shared::api::{Bots, Filter, LevelId, Query, QueryId, Rows, SavedQuery, Workbook};
use utoipa::{IntoParams, ToSchema};

use super::attachment;
use crate::http::extract::{Body, Id, Params};
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Analyst;
use crate::services::analytics::console::write_csv;
use crate::services::analytics::export::Format;
use crate::services::analytics::{Changes, Console, Scope};

/// Runs one SQL statement, which may only read.
#[utoipa::path(post, path = "/analytics/query", tag = "analytics", request_body = Query,
    responses((status = OK, description = "Its rows", body = Rows)))]
pub async fn run_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Body(query): Body<Query>,
) -> Result<Json<Rows>> {
    Ok(Json(console.query(&analyst, query.sql).await?))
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
pub struct CsvOptions {
    /// Begin a CSV file with a byte-order mark, which Excel needs to read accents.
    bom: Option<bool>,
}

impl CsvOptions {
    pub(super) fn preamble(&self, format: Format) -> Vec<u8> {
        format.preamble(self.bom.unwrap_or_default()).to_vec()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct QueryDownload {
    sql: String,
    #[param(inline)]
    format: Option<RowsFormat>,
}

/// Runs one SQL statement, and gives its rows as a file. Its name says if they were truncated.
#[utoipa::path(get, path = "/analytics/query", tag = "analytics", params(QueryDownload, CsvOptions),
    responses((status = OK, description = "Its rows", content((String = "text/csv"), (Rows = "application/json")))))]
pub async fn download_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Params(query): Params<QueryDownload>,
    Params(options): Params<CsvOptions>,
) -> Result<impl IntoResponse> {
    let rows = console.query(&analyst, query.sql).await?;
    let name = if rows.truncated { "query-truncated" } else { "query" };
    Ok(match query.format.unwrap_or_default() {
        RowsFormat::Json => (attachment(&format!("{name}.json")), Json(rows)).into_response(),
        RowsFormat::Csv => {
            let mut csv = options.preamble(Format::Csv);
            write_csv(&rows, &mut csv)?;
            (attachment(&format!("{name}.csv")), [(CONTENT_TYPE, Format::Csv.media_type())], csv)
                .into_response()
        }
    })
}

/// Describes the tables, and lists the starter queries and the caller's own.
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TableDownload {
    /// `csv` if left out.
    #[param(inline)]
    format: Option<Format>,
    game: Option<String>,
    #[param(value_type = Option<String>)]
    level: Option<LevelId>,
}

/// Streams the rows of a table that belong to the sessions or attempts that a filter admits.
#[utoipa::path(get, path = "/analytics/tables/{id}", tag = "analytics",
    params(("id" = String, Path, description = "The table's name"), TableDownload, CsvOptions, Filter),
    responses((status = OK, description = "The file", content(("text/csv"), ("application/jsonl"), ("application/vnd.apache.parquet")))))]
pub async fn download_table(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(table): Id<String>,
    Params(download): Params<TableDownload>,
    Params(options): Params<CsvOptions>,
    Params(filter): Params<Filter>,
) -> Result<impl IntoResponse> {
    let scope = Scope::new(&filter, Bots::Include)?
        .in_game(download.game.as_deref())
        .on_level(download.level.as_ref());
    let format = download.format.unwrap_or_default();
    let rows = console.download(&analyst, &table, scope, format).await?;
    let body =
        axum::body::Body::from_stream(stream::iter([Ok(options.preamble(format))]).chain(rows));
    Ok((
        attachment(&format!("{table}.{}", format.extension())),
        [(CONTENT_TYPE, format.media_type())],
        body,
    ))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ChangesWanted {
    /// That of the last page. Without one, everything is sent.
    cursor: Option<String>,
    /// The most that the page may take, unless its first row alone takes more. 1 MiB if left out.
    #[param(minimum = 4096, maximum = 4194304)]
    bytes: Option<u32>,
}

/// Gives what has changed in the tables since a cursor, for keeping a copy of them.
#[utoipa::path(get, path = "/analytics/changes", tag = "analytics", params(ChangesWanted),
    responses((status = OK, description = "A page of changes", body = Changes)))]
pub async fn pull_changes(
    State(console): Service<Console>,
    analyst: Analyst,
    Params(wanted): Params<ChangesWanted>,
) -> Result<Json<Changes>> {
    Ok(Json(console.changes(&analyst, wanted.cursor.as_deref(), wanted.bytes).await?))
}
