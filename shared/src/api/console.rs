//! The analysts' queries, and the charts and dashboards that are made of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BackgroundQueryId, DashboardId, QueryId};

/// By name, without the colon. Each is text, a number, a boolean or null.
pub type Parameters = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub sql: String,
    /// A value for each `:name` in it. One that is left out is null.
    #[serde(default)]
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Object))]
    pub parameters: Parameters,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Rows {
    pub columns: Vec<String>,
    /// JSON has no infinite numbers, so they come as the text `Infinity` and `-Infinity`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Vec<Value>>))]
    pub rows: Vec<Vec<Value>>,
    /// Whether there were more rows than are given.
    pub truncated: bool,
    /// What ran, but may not mean what was intended.
    pub warnings: Vec<String>,
}

impl Rows {
    pub const INFINITY: &str = "Infinity";
    pub const NEGATIVE_INFINITY: &str = "-Infinity";

    /// A value as a number, infinite ones included.
    pub fn number(value: &Value) -> Option<f64> {
        match value.as_str() {
            Some(Self::INFINITY) => Some(f64::INFINITY),
            Some(Self::NEGATIVE_INFINITY) => Some(f64::NEG_INFINITY),
            _ => value.as_f64(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct SavedQuery {
    /// Null for a starter query, and when saving.
    #[serde(default)]
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Option<String>))]
    pub id: Option<QueryId>,
    pub name: String,
    pub sql: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chart: Option<Chart>,
}

/// How to draw a query's rows. Its columns go by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    pub kind: ChartKind,
    pub x: String,
    pub y: String,
    /// Each of its values has a line or a colour of its own.
    #[serde(default)]
    pub series: Option<String>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ChartKind {
    Bar,
    Line,
    Scatter,
}

/// What the console offers beside its editor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Workbook {
    pub tables: Vec<TableInfo>,
    pub starters: Vec<SavedQuery>,
    /// The caller's own.
    pub saved: Vec<SavedQuery>,
    /// The caller's own.
    pub dashboards: Vec<DashboardSummary>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct TableInfo {
    pub name: String,
    pub about: String,
    pub columns: Vec<ColumnInfo>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct ColumnInfo {
    pub name: String,
    /// `INTEGER`, `REAL` or `TEXT`.
    pub kind: String,
    pub about: String,
}

/// Saved queries on one page, where parameters of the same name are one filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Dashboard {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: DashboardId,
    pub name: String,
    /// Whether the caller may change it.
    pub is_own: bool,
    pub queries: Vec<SavedQuery>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct DashboardSummary {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: DashboardId,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[serde(deny_unknown_fields)]
pub struct DashboardRequest {
    pub name: String,
    /// The ids of saved queries, in order.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<String>))]
    pub queries: Vec<QueryId>,
}

/// A query that runs for longer than a request can wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct BackgroundQuery {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: BackgroundQueryId,
    pub query: Query,
    pub state: QueryState,
    /// For how long it has run.
    pub millis: u32,
    /// The instructions that SQLite has carried out for it. Their total is not known beforehand.
    pub steps: u64,
    /// Why it failed.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum QueryState {
    /// For an earlier one to end.
    Waiting,
    Running,
    Done,
    Failed,
}

impl QueryState {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Done | Self::Failed)
    }
}
