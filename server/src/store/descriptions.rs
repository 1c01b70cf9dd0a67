//! The descriptions and tags of levels.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::{About, LevelId};

use super::quota::Payer;
use super::{Result, Writer};
use crate::platform::search::search_text;

/// The columns `description` and `tags`. Both are null for a level that was never described.
#[derive(Clone, FromRow)]
pub struct AboutRecord {
    description: Option<String>,
    #[sqlx(json(nullable))]
    tags: Option<Vec<String>>,
}

impl From<AboutRecord> for About {
    fn from(AboutRecord { description, tags }: AboutRecord) -> Self {
        Self { description: description.unwrap_or_default(), tags: tags.unwrap_or_default() }
    }
}

impl Writer {
    /// False if the level has been deleted.
    pub async fn set_about(&self, level: LevelId, about: About) -> Result<bool> {
        self.run_within_quota(Payer::AuthorOf(level.clone()), 0, move |db| {
            Box::pin(async move { set_about(db, &level, &about).await })
        })
        .await
    }
}

pub(super) async fn set_about(
    db: &mut SqliteConnection,
    level: &LevelId,
    about: &About,
) -> sqlx::Result<bool> {
    let set = sqlx::query(
        "INSERT OR REPLACE INTO level_descriptions (level, tags, search_text, description)
         SELECT level, ?2, ?3, ?4 FROM drafts WHERE level = ?1",
    )
    .bind(level)
    .bind(AsJson(&about.tags))
    .bind(search_text("", about))
    .bind(&about.description);
    Ok(set.execute(db).await?.rows_affected() > 0)
}
