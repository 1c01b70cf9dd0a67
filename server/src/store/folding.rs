//! Keeping the stored names and descriptions folded as this release folds them.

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

/// A query for rows and their text, and the update that stores what that folds to.
const FOLDED_COLUMNS: [(&str, &str); 4] = [
    (
        "SELECT key, name FROM players",
        "UPDATE players SET search_name = value ->> 1 FROM json_each(?)
         WHERE players.key = value ->> 0",
    ),
    (
        "SELECT a.rowid, name FROM authored_levels a JOIN revisions ON key = last_published",
        "UPDATE authored_levels SET folded_name = value ->> 1 FROM json_each(?)
         WHERE authored_levels.rowid = value ->> 0",
    ),
    (
        "SELECT rowid,
                concat_ws(' ', description, (SELECT group_concat(value, ' ') FROM json_each(tags)))
         FROM level_descriptions",
        "UPDATE level_descriptions SET search_text = value ->> 1 FROM json_each(?)
         WHERE level_descriptions.rowid = value ->> 0",
    ),
    (
        "SELECT rowid, concat_ws(' ', name, description,
                                 (SELECT group_concat(value, ' ') FROM json_each(tags)))
         FROM collections",
        "UPDATE collections SET search_text = value ->> 1 FROM json_each(?)
         WHERE collections.rowid = value ->> 0",
    ),
];

async fn refold(db: &mut SqliteConnection) -> sqlx::Result<()> {
    for (select, update) in FOLDED_COLUMNS {
        let rows: Vec<(i64, String)> = sqlx::query_as(select).fetch_all(&mut *db).await?;
        let folded: Vec<_> = rows.iter().map(|(key, text)| (key, names::fold(text))).collect();
        sqlx::query(update).bind(AsJson(folded)).execute(&mut *db).await?;
    }
    sqlx::query("UPDATE site SET folding = ?").bind(FOLDING_VERSION).execute(db).await.map(drop)
}
