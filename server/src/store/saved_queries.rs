//! The queries that analysts have named and kept.

use turnstone_shared::api::SavedQuery;

use super::{PlayerKey, Reader, Result, Writer};

fn saved((id, name, sql): (String, String, String)) -> SavedQuery {
    SavedQuery { id: Some(id), name, sql }
}

impl Reader {
    pub async fn saved_queries(&self, owner: PlayerKey) -> Result<Vec<SavedQuery>> {
        let rows = sqlx::query_as(
            "SELECT id, name, sql FROM saved_queries WHERE owner = ? ORDER BY rowid",
        );
        Ok(rows.bind(owner).fetch_all(&self.pool).await?.into_iter().map(saved).collect())
    }

    pub async fn saved_query(&self, id: &str) -> Result<Option<SavedQuery>> {
        let row = sqlx::query_as("SELECT id, name, sql FROM saved_queries WHERE id = ?");
        Ok(row.bind(id).fetch_optional(&self.pool).await?.map(saved))
    }
}

impl Writer {
    /// False if the owner has `most` already.
    pub async fn save_query(
        &self,
        owner: PlayerKey,
        query: SavedQuery,
        most: u32,
        now: i64,
    ) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO saved_queries SELECT ?1, ?2, ?3, ?4, ?5
             WHERE (SELECT count(*) FROM saved_queries WHERE owner = ?2) < ?6",
        );
        let insert = insert.bind(query.id).bind(owner).bind(query.name).bind(query.sql).bind(now);
        self.change(insert.bind(most)).await
    }

    /// Returns whether the owner had such a query.
    pub async fn delete_query(&self, owner: PlayerKey, id: String) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM saved_queries WHERE id = ? AND owner = ?")
            .bind(id)
            .bind(owner);
        Ok(self.run(move |db| Box::pin(delete.execute(db))).await?.rows_affected() > 0)
    }
}
