//! The analysts' console and downloads.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use turnstone_shared::api::{
    BackgroundQuery, BackgroundQueryId, Bots, Filter, LevelId, Page, Query, ReachedPosition, Rows,
};
use utoipa::{IntoParams, ToSchema};

use super::attachment;
use crate::http::extract::{Body, Id, Params};
use crate::http::state::Service;
use crate::platform::error::{Error, Result};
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
    Ok(Json(console.query(&analyst, query).await?))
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
    /// A JSON object with a value for each `:name`.
    parameters: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RowsFile {
    #[param(inline)]
    format: Option<RowsFormat>,
}

impl RowsFile {
    /// Its name says if the rows were truncated.
    fn of(&self, rows: Rows, options: &CsvOptions) -> Result<Response> {
        let name = if rows.truncated { "query-truncated" } else { "query" };
        Ok(match self.format.unwrap_or_default() {
            RowsFormat::Json => (attachment(&format!("{name}.json")), Json(rows)).into_response(),
            RowsFormat::Csv => {
                let mut csv = options.preamble(Format::Csv);
                write_csv(&rows, &mut csv)?;
                let media_type = [(CONTENT_TYPE, Format::Csv.media_type())];
                (attachment(&format!("{name}.csv")), media_type, csv).into_response()
            }
        })
    }
}

/// Runs one SQL statement, and gives its rows as a file. Its name says if they were truncated.
#[utoipa::path(get, path = "/analytics/query", tag = "analytics", params(QueryDownload, RowsFile, CsvOptions),
    responses((status = OK, description = "Its rows", content((String = "text/csv"), (Rows = "application/json")))))]
pub async fn download_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Params(QueryDownload { sql, parameters }): Params<QueryDownload>,
    Params(file): Params<RowsFile>,
    Params(options): Params<CsvOptions>,
) -> Result<Response> {
    let parameters = serde_json::from_str(parameters.as_deref().unwrap_or("{}"))
        .map_err(|_| Error::MalformedUrl("`parameters` is not a JSON object".to_owned()))?;
    file.of(console.query(&analyst, Query { sql, parameters }).await?, &options)
}

/// Starts a query that may run for longer than a request can wait.
#[utoipa::path(post, path = "/analytics/jobs", tag = "analytics", request_body = Query,
    responses((status = ACCEPTED, description = "It waits or runs", body = BackgroundQuery)))]
pub async fn start_background_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Body(query): Body<Query>,
) -> Result<(StatusCode, Json<BackgroundQuery>)> {
    Ok((StatusCode::ACCEPTED, Json(console.start(&analyst, query).await?)))
}

/// Lists the caller's background queries, the newest first.
#[utoipa::path(get, path = "/analytics/jobs", tag = "analytics",
    responses((status = OK, description = "The queries", body = Page<BackgroundQuery>)))]
pub async fn list_background_queries(
    State(console): Service<Console>,
    analyst: Analyst,
) -> Json<Page<BackgroundQuery>> {
    Json(Page::whole(console.background_queries(&analyst)))
}

/// Says how far one of the caller's background queries has come.
#[utoipa::path(get, path = "/analytics/jobs/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = OK, description = "Its progress", body = BackgroundQuery)))]
pub async fn get_background_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<BackgroundQueryId>,
) -> Result<Json<BackgroundQuery>> {
    Ok(Json(console.background_query(&analyst, &id)?))
}

/// Stops one of the caller's background queries if it has not ended, and forgets it.
#[utoipa::path(delete, path = "/analytics/jobs/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn cancel_background_query(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<BackgroundQueryId>,
) -> Result<StatusCode> {
    console.cancel(&analyst, &id)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Gives the rows of a background query that is done, as a file.
#[utoipa::path(get, path = "/analytics/jobs/{id}/rows", tag = "analytics",
    params(("id" = String, Path), RowsFile, CsvOptions),
    responses((status = OK, description = "Its rows", content((String = "text/csv"), (Rows = "application/json")))))]
pub async fn download_background_rows(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(id): Id<BackgroundQueryId>,
    Params(file): Params<RowsFile>,
    Params(options): Params<CsvOptions>,
) -> Result<Response> {
    file.of(console.background_rows(&analyst, &id)?, &options)
}

/// Draws the position that has a name in `actions.position`.
#[utoipa::path(get, path = "/analytics/positions/{id}", tag = "analytics", params(("id" = String, Path)),
    responses((status = OK, description = "The position", body = ReachedPosition)))]
pub async fn find_position(
    State(console): Service<Console>,
    analyst: Analyst,
    Id(name): Id<String>,
) -> Result<Json<ReachedPosition>> {
    Ok(Json(console.position(&analyst, name).await?))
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
