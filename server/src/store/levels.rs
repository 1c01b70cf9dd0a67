//! Levels and their immutable revisions.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{LevelId, Rating};
use turnstone_shared::core::game::GameInfo;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::Estimate;

use super::{Paged, Reader, Result, Tenure, Window, Writer, feed, records};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, sqlx::Type,
)]
#[sqlx(transparent)]
pub struct RevisionKey(pub(crate) i64);

/// A revision without its proof, which stays in the database.
#[derive(Clone, Debug, FromRow)]
pub struct RevisionRecord {
    pub key: RevisionKey,
    pub level: LevelId,
    pub game: String,
    pub number: u32,
    pub name: String,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    #[sqlx(json)]
    pub file: Json,
}

/// A revision as its author's list has it.
#[derive(FromRow)]
pub struct ListedRevision {
    pub number: u32,
    pub name: String,
    pub created_at: i64,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    pub is_published: bool,
    pub has_playtest: bool,
}

pub struct NewRevision {
    pub level: LevelId,
    pub game: GameInfo,
    pub name: String,
    pub file: Json,
    pub proof: Option<Proof>,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
}

impl Reader {
    pub async fn revision_key(&self, level: &LevelId, number: u32) -> Result<Option<RevisionKey>> {
        let key = sqlx::query_scalar("SELECT key FROM revisions WHERE level = ? AND number = ?");
        Ok(key.bind(level).bind(number).fetch_optional(&self.pool).await?)
    }

    /// Those of an authored level that have not been erased, the newest first.
    pub async fn revisions(
        &self,
        level: &LevelId,
        window: Window,
    ) -> Result<Paged<ListedRevision>> {
        let revisions = sqlx::query_as(
            "SELECT number, name, created_at, par, difficulty, published IS r.key AS is_published,
                    EXISTS (SELECT 1 FROM playtests WHERE revision = r.key) AS has_playtest
             FROM authored_levels a CROSS JOIN revisions r ON r.level = a.level
             WHERE a.level = ? AND octet_length(file) > 4 ORDER BY number DESC LIMIT ? OFFSET ?",
        );
        let revisions = revisions.bind(level).bind(window.rows()).bind(window.offset);
        Ok(window.page(revisions.fetch_all(&self.pool).await?))
    }

    /// `None` too if the revision has been erased.
    pub async fn revision_file(&self, level: &LevelId, number: u32) -> Result<Option<Json>> {
        let file = sqlx::query_scalar::<_, AsJson<Json>>(
            "SELECT file FROM revisions WHERE level = ? AND number = ? AND octet_length(file) > 4",
        );
        Ok(file.bind(level).bind(number).fetch_optional(&self.pool).await?.map(|file| file.0))
    }

    /// The rules that a revision was checked and proven under.
    pub async fn rules_version(&self, key: RevisionKey) -> Result<u32> {
        let version = sqlx::query_scalar("SELECT rules_version FROM revisions WHERE key = ?");
        Ok(version.bind(key).fetch_one(&self.pool).await?)
    }

    /// A shipped level's current revision, if it has this file and these rules.
    pub async fn current_if_unchanged(&self, new: &NewRevision) -> Result<Option<RevisionKey>> {
        Ok(current_if_unchanged(&self.pool, new).await?)
    }

    pub async fn revision(&self, key: RevisionKey) -> Result<RevisionRecord> {
        Ok(revision(&self.pool, key).await?)
    }
}

impl Writer {
    /// Makes each of these its level's current revision, and returns them in the same order.
    /// One whose file and rules are unchanged keeps its number. Each comes with the revision
    /// whose records it inherits, if any.
    pub async fn revise(
        &self,
        levels: Vec<(NewRevision, Option<RevisionKey>)>,
        now: i64,
    ) -> Result<Vec<RevisionRecord>> {
        self.run(move |db| {
            Box::pin(async move {
                let mut revised = Vec::new();
                for (level, inherited) in &levels {
                    let key = match current_if_unchanged(&mut *db, level).await? {
                        Some(key) => set_proof(db, key, level).await.map(|()| key)?,
                        None => {
                            let key = insert(db, level, Tenure::Lasting, now).await?;
                            records::inherit(db, key, *inherited).await.map(|()| key)?
                        }
                    };
                    revised.push(revision(&mut *db, key).await?);
                }
                Ok(revised)
            })
        })
        .await
    }
}

pub(super) async fn revision(
    db: impl SqliteExecutor<'_>,
    key: RevisionKey,
) -> sqlx::Result<RevisionRecord> {
    sqlx::query_as(
        "SELECT key, level, game, number, name, par, difficulty, file
         FROM revisions JOIN levels ON id = level WHERE key = ?",
    )
    .bind(key)
    .fetch_one(db)
    .await
}

async fn current_if_unchanged(
    db: impl SqliteExecutor<'_>,
    new: &NewRevision,
) -> sqlx::Result<Option<RevisionKey>> {
    let key = sqlx::query_scalar(
        "SELECT key FROM revisions WHERE level = ?1 AND file = ?2 AND rules_version = ?3
           AND number = (SELECT max(number) FROM revisions WHERE level = ?1)",
    );
    key.bind(&new.level).bind(new.file.get()).bind(new.game.rules_version).fetch_optional(db).await
}

pub(super) async fn set_proof(
    db: &mut SqliteConnection,
    key: RevisionKey,
    new: &NewRevision,
) -> sqlx::Result<()> {
    feed::note_proof(db, key, new.par, new.difficulty).await?;
    sqlx::query(
        "UPDATE revisions SET proof = ?2, par = ?3, difficulty = ?4, estimate_version = ?5
         WHERE key = ?1",
    )
    .bind(key)
    .bind(new.proof.as_ref().map(Proof::to_string))
    .bind(new.par)
    .bind(new.difficulty)
    .bind(Estimate::VERSION)
    .execute(db)
    .await
    .map(drop)
}

pub(super) async fn insert(
    db: &mut SqliteConnection,
    new: &NewRevision,
    tenure: Tenure,
    now: i64,
) -> sqlx::Result<RevisionKey> {
    sqlx::query(
        "INSERT INTO levels (id, game, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
    )
    .bind(&new.level)
    .bind(new.game.id)
    .bind(now)
    .execute(&mut *db)
    .await?;
    sqlx::query_scalar(
        "INSERT INTO revisions
             (level, number, name, rules_version, par, created_at, file, proof, difficulty,
              estimate_version, is_provisional)
         SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10
         FROM revisions WHERE level = ?1
         RETURNING key",
    )
    .bind(&new.level)
    .bind(&new.name)
    .bind(new.game.rules_version)
    .bind(new.par)
    .bind(now)
    .bind(new.file.get())
    .bind(new.proof.as_ref().map(Proof::to_string))
    .bind(new.difficulty)
    .bind(Estimate::VERSION)
    .bind(tenure == Tenure::Provisional)
    .fetch_one(db)
    .await
}
