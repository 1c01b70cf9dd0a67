//! Where imported levels and collections came from, and what a pack file needs of a level.

use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{CollectionId, LevelId};

use super::{AboutRecord, NewRevision, PlayerKey, Reader, Result, RevisionKey};

/// What pack files know a level by.
#[derive(Clone)]
pub struct LevelOrigin {
    pub id: String,
    /// The id of the pack, if the level's is unique only within it.
    pub pack: Option<String>,
}

/// The importer's own level that a level of a pack file stands for, compared with that.
#[derive(FromRow)]
pub struct Counterpart {
    pub level: LevelId,
    /// Of its draft.
    pub version: u32,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub matches_draft: bool,
    pub matches_published: bool,
    pub matches_last_import: bool,
    /// Whether the draft says something other than was last published or imported.
    pub has_edits: bool,
}

/// What a pack file says about one of this site's levels.
#[derive(FromRow)]
pub struct LevelLabel {
    pub author: PlayerKey,
    /// The credit that it came with, or else its author's name.
    pub credit: String,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub origin: Option<String>,
    pub origin_pack: Option<String>,
}

impl Reader {
    pub async fn counterpart(
        &self,
        importer: PlayerKey,
        origin: &LevelOrigin,
        incoming: &NewRevision,
    ) -> Result<Option<Counterpart>> {
        Ok(counterpart(&self.pool, importer, origin, incoming).await?)
    }

    /// Whether a level has a revision with this very file.
    pub async fn has_revision(&self, wanted: &NewRevision) -> Result<bool> {
        let found = "SELECT EXISTS (SELECT 1 FROM revisions WHERE level = ? AND file = ?)";
        let found = sqlx::query_scalar(found).bind(&wanted.level).bind(wanted.file.get());
        Ok(found.fetch_one(&self.pool).await?)
    }

    /// `None` for a level without an author.
    pub async fn level_label(&self, level: &LevelId) -> Result<Option<LevelLabel>> {
        let label = sqlx::query_as(
            "SELECT author, coalesce(claimed_author, name) AS credit, description, tags,
                    origin, origin_pack
             FROM authored_levels JOIN players ON key = author
             LEFT JOIN level_descriptions USING (level) LEFT JOIN imported_levels USING (level)
             WHERE level = ?",
        );
        Ok(label.bind(level).fetch_optional(&self.pool).await?)
    }

    /// Its id in the file that it was imported from, if it was.
    pub async fn collection_origin(&self, id: &CollectionId) -> Result<Option<String>> {
        let origin = sqlx::query_scalar("SELECT (SELECT origin FROM collections WHERE id = ?)");
        Ok(origin.bind(id).fetch_one(&self.pool).await?)
    }

    /// As JSON Lines.
    pub async fn proof(&self, revision: RevisionKey) -> Result<Option<String>> {
        let proof = sqlx::query_scalar("SELECT (SELECT proof FROM revisions WHERE key = ?)");
        Ok(proof.bind(revision).fetch_one(&self.pool).await?)
    }
}

/// The level of that very id comes before one that was imported under it.
pub(super) async fn counterpart(
    db: impl SqliteExecutor<'_>,
    importer: PlayerKey,
    origin: &LevelOrigin,
    incoming: &NewRevision,
) -> sqlx::Result<Option<Counterpart>> {
    sqlx::query_as(
        "WITH known (level) AS (
             SELECT ?2 UNION
             SELECT level FROM imported_levels WHERE origin = ?2 AND origin_pack IS ?3)
         SELECT a.level, version, description, tags, d.file IS ?5 AS matches_draft,
                EXISTS (SELECT 1 FROM revisions
                        WHERE key = published AND file = ?5 AND rules_version = ?6)
                    AS matches_published,
                EXISTS (SELECT 1 FROM revisions
                        WHERE level = a.level AND number = i.revision AND file = ?5)
                    AS matches_last_import,
                NOT EXISTS (SELECT 1 FROM revisions
                            WHERE level = a.level AND (key = last_published OR number = i.revision)
                              AND file = d.file) AS has_edits
         FROM known
         CROSS JOIN authored_levels a ON a.level = known.level
         CROSS JOIN drafts d ON d.level = a.level
         CROSS JOIN levels ON id = a.level
         LEFT JOIN imported_levels i ON i.level = a.level
         LEFT JOIN level_descriptions about ON about.level = a.level
         WHERE author = ?1 AND game = ?4 ORDER BY a.level <> ?2, a.rowid LIMIT 1",
    )
    .bind(importer)
    .bind(&origin.id)
    .bind(&origin.pack)
    .bind(incoming.game.id)
    .bind(incoming.file.get())
    .bind(incoming.game.rules_version)
    .fetch_optional(db)
    .await
}

/// The importer's collection that has this id, or else was imported under it.
pub(super) async fn own_collection(
    db: &mut SqliteConnection,
    importer: PlayerKey,
    origin: &str,
) -> sqlx::Result<Option<CollectionId>> {
    let found = sqlx::query_scalar(
        "SELECT id FROM collections WHERE owner = ?1 AND ?2 IN (id, origin)
         ORDER BY id <> ?2, rowid LIMIT 1",
    );
    found.bind(importer).bind(origin).fetch_optional(db).await
}
