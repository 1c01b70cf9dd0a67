//! Ordered lists of levels, each with a link of its own.

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::types::Json as AsJson;
use sqlx::{FromRow, Sqlite};
use turnstone_shared::api::{About, CollectionId, GroupCode, LevelId, PlaytestCode};
use turnstone_shared::core::limits;

use super::pack_playtests::close_level_links;
use super::{AboutRecord, PlayerKey, PlayerRecord, Reader, Result, Writer};
use crate::platform::search::search_text;

#[derive(FromRow)]
pub struct CollectionRecord {
    #[sqlx(rename = "collection")]
    pub id: CollectionId,
    #[sqlx(rename = "title")]
    pub name: String,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    #[sqlx(json)]
    pub levels: Vec<LevelId>,
    #[sqlx(flatten)]
    pub owner: PlayerRecord,
    /// By the pack file that it was imported from.
    pub claimed_author: Option<String>,
    pub is_owner_suspended: bool,
    /// By its owner.
    pub is_listed: bool,
    /// By an admin, from the list.
    pub is_hidden: bool,
    pub is_featured: bool,
    pub playtest_code: Option<PlaytestCode>,
    pub group_code: Option<GroupCode>,
}

macro_rules! collections {
    ($rest:literal) => {
        concat!(
            "SELECT c.id AS collection, c.name AS title, description, tags, key, p.id, p.name,
                    suspended_at IS NOT NULL AS is_owner_suspended, listed_at IS NOT NULL AS is_listed,
                    hidden_at IS NOT NULL AS is_hidden, featured IS NOT NULL AS is_featured,
                    playtest_code, group_code, claimed_author,
                    (SELECT json_group_array(level ORDER BY position) FROM collection_levels
                     WHERE collection = c.id) AS levels
             FROM collections c JOIN players p ON key = owner ",
            $rest
        )
    };
}

impl Reader {
    pub async fn collection(&self, id: &CollectionId) -> Result<Option<CollectionRecord>> {
        let found = sqlx::query_as(collections!("WHERE c.id = ?"));
        Ok(found.bind(id).fetch_optional(&self.pool).await?)
    }

    pub async fn tested_collection(&self, code: &PlaytestCode) -> Result<Option<CollectionRecord>> {
        let found = sqlx::query_as(collections!("WHERE playtest_code = ?"));
        Ok(found.bind(code).fetch_optional(&self.pool).await?)
    }

    pub async fn collection_of_group(&self, code: &GroupCode) -> Result<Option<CollectionRecord>> {
        let found = sqlx::query_as(collections!("WHERE group_code = ?"));
        Ok(found.bind(code).fetch_optional(&self.pool).await?)
    }

    /// The oldest first.
    pub async fn collections_of(&self, owner: PlayerKey) -> Result<Vec<CollectionRecord>> {
        let all = sqlx::query_as(collections!("WHERE owner = ? ORDER BY c.rowid"));
        Ok(all.bind(owner).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Adds or replaces a collection. False if that would give its owner more than one may have.
    pub async fn put_collection(
        &self,
        owner: PlayerKey,
        id: &CollectionId,
        name: &str,
        about: &About,
        levels: &[LevelId],
        now: i64,
    ) -> Result<bool> {
        self.change(put(owner, id, name, about, levels, now)).await
    }

    pub async fn delete_collection(&self, id: &CollectionId) -> Result<()> {
        let delete = concat!(close_level_links!(), "DELETE FROM collections WHERE id = ?1");
        self.change(sqlx::query(delete).bind(id)).await.map(drop)
    }
}

/// It changes no row if its owner would have too many.
pub(super) fn put(
    owner: PlayerKey,
    id: &CollectionId,
    name: &str,
    about: &About,
    levels: &[LevelId],
    now: i64,
) -> Query<'static, Sqlite, SqliteArguments> {
    sqlx::query(
        "UPDATE collections SET name = ?3, description = ?7, tags = ?8, search_text = ?9
         WHERE id = ?1;
         INSERT INTO collections (id, owner, name, created_at, description, tags, search_text)
         SELECT ?1, ?2, ?3, ?4, ?7, ?8, ?9
         WHERE changes() = 0 AND (SELECT count(*) FROM collections WHERE owner = ?2) < ?5;
         DELETE FROM collection_levels WHERE collection = ?1;
         INSERT INTO collection_levels (collection, position, level)
         SELECT c.id, key, value FROM collections c, json_each(?6) WHERE c.id = ?1",
    )
    .bind(id)
    .bind(owner)
    .bind(name)
    .bind(now)
    .bind(limits::COLLECTIONS_PER_PLAYER)
    .bind(AsJson(levels))
    .bind(&about.description)
    .bind(AsJson(&about.tags))
    .bind(search_text(name, about))
}
