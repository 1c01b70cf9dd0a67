//! What an analyst keeps: queries, and dashboards of them. Any analyst who has its id may read one.

use turnstone_shared::api::{
    Dashboard, DashboardId, DashboardRequest, DashboardSummary, QueryId, SavedQuery, Workbook,
};
use turnstone_shared::core::limits;

use super::{Console, check_length, check_word, starters};
use crate::platform::error::{Error, Result};
use crate::platform::{names, random};
use crate::services::access::Analyst;
use crate::services::analytics::schema;
use crate::store::{DashboardRecord, QueryRecord};

const MOST_SAVED: u32 = 200;
const MOST_DASHBOARDS: u32 = 50;
const NO_QUERY: Error = Error::NotFound("query");
const NO_DASHBOARD: Error = Error::NotFound("dashboard");

impl Console {
    pub async fn workbook(&self, analyst: &Analyst) -> Result<Workbook> {
        let saved = self.store.read.saved_queries(analyst.key()).await?;
        let dashboards = self.store.read.dashboards(analyst.key()).await?;
        let summary = |DashboardRecord { id, name, .. }| DashboardSummary { id, name };
        Ok(Workbook {
            tables: schema::describe(),
            starters: starters::all(),
            saved: saved.into_iter().map(saved_query).collect(),
            dashboards: dashboards.into_iter().map(summary).collect(),
        })
    }

    pub async fn save(&self, analyst: &Analyst, query: SavedQuery) -> Result<SavedQuery> {
        let query = checked(random::id(), query)?;
        if !self.store.write.save_query(analyst.key(), &query, MOST_SAVED, self.clock.now()).await?
        {
            return Err(Error::TooMany { what: "saved queries", most: MOST_SAVED });
        }
        Ok(saved_query(query))
    }

    pub async fn saved(&self, _: &Analyst, id: &QueryId) -> Result<SavedQuery> {
        self.store.read.saved_query(id).await?.map(saved_query).ok_or(NO_QUERY)
    }

    pub async fn replace(
        &self,
        analyst: &Analyst,
        id: QueryId,
        query: SavedQuery,
    ) -> Result<SavedQuery> {
        let query = checked(id, query)?;
        let is_replaced = self.store.write.replace_query(analyst.key(), &query).await?;
        is_replaced.then(|| saved_query(query)).ok_or(NO_QUERY)
    }

    /// It leaves every dashboard too.
    pub async fn delete(&self, analyst: &Analyst, id: &QueryId) -> Result<()> {
        if self.store.write.delete_query(analyst.key(), id).await? { Ok(()) } else { Err(NO_QUERY) }
    }

    pub async fn dashboard(&self, analyst: &Analyst, id: &DashboardId) -> Result<Dashboard> {
        let DashboardRecord { id, owner, name } =
            self.store.read.dashboard(id).await?.ok_or(NO_DASHBOARD)?;
        let queries = self.store.read.dashboard_queries(&id).await?;
        let queries = queries.into_iter().map(saved_query).collect();
        Ok(Dashboard { id, name, is_own: owner == analyst.key(), queries })
    }

    pub async fn create_dashboard(
        &self,
        analyst: &Analyst,
        request: DashboardRequest,
    ) -> Result<Dashboard> {
        self.put_dashboard(analyst, random::id(), request).await
    }

    pub async fn replace_dashboard(
        &self,
        analyst: &Analyst,
        id: DashboardId,
        request: DashboardRequest,
    ) -> Result<Dashboard> {
        self.require_own(analyst, &id).await?;
        self.put_dashboard(analyst, id, request).await
    }

    /// Its queries stay.
    pub async fn delete_dashboard(&self, analyst: &Analyst, id: &DashboardId) -> Result<()> {
        self.require_own(analyst, id).await?;
        Ok(self.store.write.delete_dashboard(id).await?)
    }

    async fn require_own(&self, analyst: &Analyst, id: &DashboardId) -> Result<()> {
        let dashboard = self.store.read.dashboard(id).await?.ok_or(NO_DASHBOARD)?;
        if dashboard.owner == analyst.key() { Ok(()) } else { Err(Error::NotYours("dashboard")) }
    }

    async fn put_dashboard(
        &self,
        analyst: &Analyst,
        id: DashboardId,
        DashboardRequest { name, queries }: DashboardRequest,
    ) -> Result<Dashboard> {
        if queries.len() > limits::DASHBOARD_QUERIES {
            let most = limits::DASHBOARD_QUERIES as u32;
            return Err(Error::TooMany { what: "queries on a dashboard", most });
        }
        for query in &queries {
            self.saved(analyst, query).await?;
        }
        let record = DashboardRecord { id, owner: analyst.key(), name: names::tidy(&name)? };
        let now = self.clock.now();
        if !self.store.write.put_dashboard(&record, &queries, MOST_DASHBOARDS, now).await? {
            return Err(Error::TooMany { what: "dashboards", most: MOST_DASHBOARDS });
        }
        self.dashboard(analyst, &record.id).await
    }
}

fn checked(id: QueryId, SavedQuery { name, sql, chart, .. }: SavedQuery) -> Result<QueryRecord> {
    check_length(&sql)?;
    for column in chart.iter().flat_map(|it| [&it.x, &it.y].into_iter().chain(&it.series)) {
        check_word("The name of a chart's column", column)?;
    }
    Ok(QueryRecord { id, name: names::tidy(&name)?, sql, chart })
}

fn saved_query(QueryRecord { id, name, sql, chart }: QueryRecord) -> SavedQuery {
    SavedQuery { id: Some(id), name, sql, chart }
}
