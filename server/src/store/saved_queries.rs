//! The queries that analysts have named and kept.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{Chart, QueryId};

use super::{PlayerKey, Reader, Result, Writer};

#[derive(FromRow)]
pub struct QueryRecord {
    pub id: QueryId,
    pub name: String,
    pub sql: String,
    #[sqlx(json(nullable))]
    pub chart: Option<Chart>,
}

impl Reader {
    pub async fn saved_queries(&self, owner: PlayerKey) -> Result<Vec<QueryRecord>> {
        let queries = sqlx::query_as("SELECT * FROM saved_queries WHERE owner = ? ORDER BY rowid");
        Ok(queries.bind(owner).fetch_all(&self.pool).await?)
    }

    pub async fn saved_query(&self, id: &QueryId) -> Result<Option<QueryRecord>> {
        let query = sqlx::query_as("SELECT * FROM saved_queries WHERE id = ?");
        Ok(query.bind(id).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    /// False if the owner has `most` already.
    pub async fn save_query(
        &self,
        owner: PlayerKey,
        query: &QueryRecord,
        most: u32,
        now: i64,
    ) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO saved_queries SELECT ?1, ?2, ?3, ?4, ?5, ?7
             WHERE (SELECT count(*) FROM saved_queries WHERE owner = ?2) < ?6",
        );
        let insert = insert.bind(&query.id).bind(owner).bind(&query.name).bind(&query.sql);
        self.change(insert.bind(now).bind(most).bind(query.chart.as_ref().map(AsJson))).await
    }

    /// Returns whether the owner had such a query.
    pub async fn replace_query(&self, owner: PlayerKey, query: &QueryRecord) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE saved_queries SET name = ?, sql = ?, chart = ? WHERE id = ? AND owner = ?",
        );
        let update =
            update.bind(&query.name).bind(&query.sql).bind(query.chart.as_ref().map(AsJson));
        self.change(update.bind(&query.id).bind(owner)).await
    }

    /// Returns whether the owner had such a query.
    pub async fn delete_query(&self, owner: PlayerKey, id: &QueryId) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM saved_queries WHERE id = ? AND owner = ?");
        self.change(delete.bind(id).bind(owner)).await
    }
}
