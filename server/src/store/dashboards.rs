//! Analysts' pages of saved queries.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{DashboardId, QueryId};

use super::{PlayerKey, QueryRecord, Reader, Result, Writer};

#[derive(FromRow)]
pub struct DashboardRecord {
    pub id: DashboardId,
    pub owner: PlayerKey,
    pub name: String,
}

impl Reader {
    pub async fn dashboards(&self, owner: PlayerKey) -> Result<Vec<DashboardRecord>> {
        let all = sqlx::query_as("SELECT * FROM dashboards WHERE owner = ? ORDER BY rowid");
        Ok(all.bind(owner).fetch_all(&self.pool).await?)
    }

    pub async fn dashboard(&self, id: &DashboardId) -> Result<Option<DashboardRecord>> {
        let found = sqlx::query_as("SELECT * FROM dashboards WHERE id = ?");
        Ok(found.bind(id).fetch_optional(&self.pool).await?)
    }

    pub async fn dashboard_queries(&self, id: &DashboardId) -> Result<Vec<QueryRecord>> {
        let queries = sqlx::query_as(
            "SELECT q.* FROM dashboard_queries CROSS JOIN saved_queries q ON q.id = query
             WHERE dashboard = ? ORDER BY position",
        );
        Ok(queries.bind(id).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Adds or replaces a dashboard. False if that would give its owner more than `most`.
    pub async fn put_dashboard(
        &self,
        dashboard: &DashboardRecord,
        queries: &[QueryId],
        most: u32,
        now: i64,
    ) -> Result<bool> {
        let put = sqlx::query(
            "UPDATE dashboards SET name = ?2 WHERE id = ?1;
             INSERT INTO dashboards SELECT ?1, ?3, ?2, ?4
             WHERE changes() = 0 AND (SELECT count(*) FROM dashboards WHERE owner = ?3) < ?5;
             DELETE FROM dashboard_queries WHERE dashboard = ?1;
             INSERT INTO dashboard_queries
             SELECT d.id, key, q.id FROM dashboards d, json_each(?6)
             CROSS JOIN saved_queries q ON q.id = value WHERE d.id = ?1",
        );
        let put = put.bind(&dashboard.id).bind(&dashboard.name).bind(dashboard.owner);
        self.change(put.bind(now).bind(most).bind(AsJson(queries))).await
    }

    pub async fn delete_dashboard(&self, id: &DashboardId) -> Result<()> {
        self.change(sqlx::query("DELETE FROM dashboards WHERE id = ?").bind(id)).await.map(drop)
    }
}
