//! What an admin has set for the whole site.

use super::{Reader, Result, Writer};

impl Reader {
    pub async fn site_name(&self) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM site").fetch_one(&self.pool).await?)
    }
}

impl Writer {
    pub async fn set_site_name(&self, name: Option<&str>) -> Result<()> {
        self.change(sqlx::query("UPDATE site SET name = ?").bind(name)).await.map(drop)
    }
}
