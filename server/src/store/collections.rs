//! Ordered lists of levels, each with a link of its own.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};
use turnstone_shared::api::OwnCollection;
use turnstone_shared::erased::json;
use turnstone_shared::limits;

use super::{PlayerKey, PlayerRecord, Reader, Result, Writer, columns};

pub struct CollectionRecord {
    pub collection: OwnCollection,
    pub owner: PlayerRecord,
}

macro_rules! collections {
    ($rest:literal) => {
        concat!(
            "SELECT c.id AS collection, c.name AS title, key, p.id, p.name,
                    (SELECT json_group_array(level ORDER BY position) FROM collection_levels
                     WHERE collection = c.id) AS levels
             FROM collections c JOIN players p ON key = owner ",
            $rest
        )
    };
}

impl Reader {
    /// `None` also while its owner is suspended.
    pub async fn collection(&self, id: &str) -> Result<Option<CollectionRecord>> {
        let found = sqlx::query(collections!("WHERE c.id = ? AND suspended_at IS NULL"));
        let read = |row| {
            Ok(CollectionRecord { collection: own(&row)?, owner: PlayerRecord::from_row(&row)? })
        };
        Ok(found.bind(id).try_map(read).fetch_optional(&self.pool).await?)
    }

    /// The oldest first.
    pub async fn collections_of(&self, owner: PlayerKey) -> Result<Vec<OwnCollection>> {
        let all = sqlx::query(collections!("WHERE owner = ? ORDER BY c.rowid"));
        Ok(all.bind(owner).try_map(|row| own(&row)).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Adds or replaces a collection. False if that would give its owner more than one may have.
    pub async fn put_collection(
        &self,
        owner: PlayerKey,
        collection: &OwnCollection,
        now: i64,
    ) -> Result<bool> {
        let put = sqlx::query(
            "UPDATE collections SET name = ?3 WHERE id = ?1;
             INSERT INTO collections (id, owner, name, created_at) SELECT ?1, ?2, ?3, ?4
             WHERE changes() = 0 AND (SELECT count(*) FROM collections WHERE owner = ?2) < ?5;
             DELETE FROM collection_levels WHERE collection = ?1;
             INSERT INTO collection_levels (collection, position, level)
             SELECT c.id, key, value FROM collections c, json_each(?6) WHERE c.id = ?1",
        )
        .bind(&collection.id)
        .bind(owner)
        .bind(&collection.name)
        .bind(now)
        .bind(limits::COLLECTIONS_PER_PLAYER)
        .bind(json(&collection.levels).get());
        self.change(put).await
    }

    pub async fn delete_collection(&self, id: &str) -> Result<()> {
        self.change(sqlx::query("DELETE FROM collections WHERE id = ?").bind(id)).await.map(drop)
    }
}

fn own(row: &SqliteRow) -> sqlx::Result<OwnCollection> {
    Ok(OwnCollection {
        id: row.try_get("collection")?,
        name: row.try_get("title")?,
        levels: columns::parsed(row, "levels")?,
    })
}
