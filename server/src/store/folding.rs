//! Keeping the stored names folded as this release folds them.

use sqlx::SqliteConnection;
use sqlx::types::Json as AsJson;

use super::{Result, Store};
use crate::platform::names::{self, FOLDING_VERSION};

impl Store {
    /// Does nothing unless the names were last folded in another way.
    pub async fn refold_names(&self) -> Result<()> {
        let version = sqlx::query_scalar("SELECT folding FROM site");
        let version: u32 = version.fetch_one(&self.read.pool).await?;
        if version == FOLDING_VERSION {
            return Ok(());
        }
        self.write.run(|db| Box::pin(refold(db))).await
    }
}

async fn refold(db: &mut SqliteConnection) -> sqlx::Result<()> {
    let players = folded(db, "SELECT key, name FROM players").await?;
    let levels =
        "SELECT a.rowid, name FROM authored_levels a JOIN revisions ON key = last_published";
    let levels = folded(db, levels).await?;
    let update = sqlx::query(
        "UPDATE players SET search_name = value ->> 1 FROM json_each(?1)
         WHERE players.key = value ->> 0;
         UPDATE authored_levels SET folded_name = value ->> 1 FROM json_each(?2)
         WHERE authored_levels.rowid = value ->> 0;
         UPDATE site SET folding = ?3",
    );
    update.bind(AsJson(players)).bind(AsJson(levels)).bind(FOLDING_VERSION).execute(db).await?;
    Ok(())
}

/// Runs a query for keys and names, and folds the names.
async fn folded(db: &mut SqliteConnection, sql: &'static str) -> sqlx::Result<Vec<(i64, String)>> {
    let rows: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(key, name)| (key, names::fold(&name))).collect())
}
