//! Reports, the SQL console and exports. `filters` go to the server as the page has them.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::Query as SqlQuery;
use turnstone_shared::api::{
    Impact, LevelId, LevelReport, NoReturn, QueryId, Rows, SavedQuery, Stage, Workbook,
};

use crate::net::http::Request;
use crate::net::{Failure, Listing, Url};

#[derive(Clone, Copy, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ExportTable {
    Levels,
    Sessions,
    Attempts,
    Actions,
    Events,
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

pub async fn run_sql(query: &SqlQuery) -> Result<Rows, Failure> {
    Request::post("/analytics/query").json(query).fetch().await
}

pub fn sql_export(sql: &str, format: ExportFormat) -> Url {
    let query = format.query().with("sql", &sql);
    Url::new(&format!("/analytics/query{query}"))
}

pub async fn saved_query(id: &QueryId) -> Result<SavedQuery, Failure> {
    Request::get(&format!("/analytics/queries/{}", segment(id))).fetch().await
}

pub async fn save_query(query: &SavedQuery) -> Result<SavedQuery, Failure> {
    Request::post("/analytics/queries").json(query).fetch().await
}

pub async fn delete_query(id: &QueryId) -> Result<(), Failure> {
    Request::delete(&format!("/analytics/queries/{}", segment(id))).send().await
}
