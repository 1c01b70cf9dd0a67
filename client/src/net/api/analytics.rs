//! Reports, the SQL console and exports. `filters` go to the server as the page has them.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::Query as SqlQuery;
use turnstone_shared::api::{
    BackgroundQuery, BackgroundQueryId, Dashboard, DashboardId, DashboardRequest, Impact, LevelId,
    LevelReport, NoReturn, PositionReport, PositionRequest, QueryId, ReachedPosition,
    RevisionComparison, Rows, SavedQuery, Stage, Workbook,
};
use turnstone_shared::core::json::json;

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

#[derive(Clone, Copy, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ExportTable {
    Levels,
    Sessions,
    Attempts,
    Actions,
    Events,
    PackLevels,
}

#[derive(Clone, Copy, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ExportFormat {
    Parquet,
    Csv,
    Json,
    Jsonl,
}

impl ExportFormat {
    /// A file from a button is likely to be opened in Excel, which needs a byte-order mark in CSV.
    fn query(self) -> Query {
        let bom = matches!(self, Self::Csv).then_some(true);
        Query::new().with("format", &self).with_optional("bom", bom)
    }
}

pub async fn level_report(level: &LevelId, filters: &Query) -> Result<LevelReport, Failure> {
    Request::get(&format!("/levels/{}/report{filters}", segment(level))).fetch().await
}

pub async fn points_of_no_return(level: &LevelId, filters: &Query) -> Result<NoReturn, Failure> {
    Request::post(&format!("/levels/{}/no-return{filters}", segment(level))).fetch().await
}

pub async fn explore_position(
    level: &LevelId,
    PositionRequest { session, after, solve }: PositionRequest,
    filters: &Query,
) -> Result<PositionReport, Failure> {
    let query = Query::new().with_optional("session", session).with("after", &after);
    let query = query.with("solve", &solve).followed_by(filters);
    Request::get(&format!("/levels/{}/position{query}", segment(level))).fetch().await
}

pub async fn compare_revisions(
    level: &LevelId,
    [first, second]: [u32; 2],
    filters: &Query,
) -> Result<RevisionComparison, Failure> {
    let query = Query::new().with("first", &first).with("second", &second).followed_by(filters);
    Request::get(&format!("/levels/{}/comparison{query}", segment(level))).fetch().await
}

pub async fn draft_impact(level: &LevelId) -> Result<Impact, Failure> {
    Request::post(&format!("/levels/{}/impact", segment(level))).fetch().await
}

pub fn funnel(game: &str, filters: &Query) -> Listing<Stage> {
    Listing::new(&format!("/games/{}/funnel", segment(&game)), filters.clone())
}

pub fn most_played_levels(filters: &Query) -> Listing<Stage> {
    Listing::new("/analytics/levels", filters.clone())
}

pub fn table_export(table: ExportTable, format: ExportFormat, filters: &Query) -> Url {
    let query = format.query().followed_by(filters);
    Url::new(&format!("/analytics/tables/{table}{query}"))
}

pub async fn workbook() -> Result<Workbook, Failure> {
    Request::get("/analytics/workbook").fetch().await
}

/// Those of a dashboard wait for each other.
pub async fn run_sql(query: &SqlQuery) -> Result<Rows, Failure> {
    Request::post("/analytics/query").json(query).patient().fetch().await
}

pub fn sql_export(SqlQuery { sql, parameters }: &SqlQuery, format: ExportFormat) -> Url {
    let query = format.query().with("sql", sql).with("parameters", &json(parameters));
    Url::new(&format!("/analytics/query{query}"))
}

pub async fn find_position(name: &str) -> Result<ReachedPosition, Failure> {
    Request::get(&format!("/analytics/positions/{}", segment(&name))).patient().fetch().await
}

pub async fn start_background_query(query: &SqlQuery) -> Result<BackgroundQuery, Failure> {
    Request::post("/analytics/jobs").json(query).fetch().await
}

pub fn background_queries() -> Listing<BackgroundQuery> {
    Listing::new("/analytics/jobs", Query::new())
}

pub async fn background_rows(id: &BackgroundQueryId) -> Result<Rows, Failure> {
    Request::get(&format!("/analytics/jobs/{}/rows?format=json", segment(id))).fetch().await
}

pub fn background_export(id: &BackgroundQueryId, format: ExportFormat) -> Url {
    Url::new(&format!("/analytics/jobs/{}/rows{}", segment(id), format.query()))
}

pub async fn cancel_background_query(id: &BackgroundQueryId) -> Result<(), Failure> {
    Request::delete(&format!("/analytics/jobs/{}", segment(id))).send().await
}

pub async fn saved_query(id: &QueryId) -> Result<SavedQuery, Failure> {
    Request::get(&format!("/analytics/queries/{}", segment(id))).fetch().await
}

/// One that has an id replaces the query with that id.
pub async fn save_query(query: &SavedQuery) -> Result<SavedQuery, Failure> {
    let request = match &query.id {
        Some(id) => Request::put(&format!("/analytics/queries/{}", segment(id))),
        None => Request::post("/analytics/queries"),
    };
    request.json(query).fetch().await
}

pub async fn delete_query(id: &QueryId) -> Result<(), Failure> {
    Request::delete(&format!("/analytics/queries/{}", segment(id))).send().await
}

pub async fn dashboard(id: &DashboardId) -> Result<Dashboard, Failure> {
    Request::get(&format!("/analytics/dashboards/{}", segment(id))).fetch().await
}

/// Without an id it makes a new one.
pub async fn save_dashboard(
    id: Option<&DashboardId>,
    dashboard: &DashboardRequest,
) -> Result<Dashboard, Failure> {
    let request = match id {
        Some(id) => Request::put(&format!("/analytics/dashboards/{}", segment(id))),
        None => Request::post("/analytics/dashboards"),
    };
    request.json(dashboard).fetch().await
}

pub async fn delete_dashboard(id: &DashboardId) -> Result<(), Failure> {
    Request::delete(&format!("/analytics/dashboards/{}", segment(id))).send().await
}
