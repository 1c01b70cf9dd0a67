//! Levels and their immutable revisions.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{Json, Rating};
use turnstone_shared::game::GameInfo;

use super::{Reader, Result, Writer, columns};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct RevisionKey(pub(super) i64);

/// A revision without its proof, which stays in the database.
#[derive(Clone, Debug)]
pub struct RevisionRecord {
    pub key: RevisionKey,
    pub level: String,
    pub game: String,
    pub number: u32,
    pub name: String,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    pub file: Json,
}

pub struct NewRevision {
    pub level: String,
    pub game: GameInfo,
    pub name: String,
    pub file: Json,
    pub proof: Option<String>,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
}

impl FromRow<'_, SqliteRow> for RevisionRecord {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            key: row.try_get("key")?,
            level: row.try_get("level")?,
            game: row.try_get("game")?,
            number: row.try_get("number")?,
            name: row.try_get("name")?,
            par: row.try_get("par")?,
            difficulty: columns::difficulty(row)?,
            file: columns::json(row, "file")?,
        })
    }
}

impl Reader {
    pub async fn revision_key(&self, level: &str, number: u32) -> Result<Option<RevisionKey>> {
        let key = sqlx::query_scalar("SELECT key FROM revisions WHERE level = ? AND number = ?");
        Ok(key.bind(level).bind(number).fetch_optional(&self.pool).await?)
    }

    pub async fn revision(&self, key: RevisionKey) -> Result<RevisionRecord> {
        Ok(revision(&self.pool, key).await?)
    }
}

impl Writer {
    /// Makes each of these its level's current revision, and returns them in the same order.
    /// One whose file and rules are unchanged keeps its number, and so its records.
    pub async fn revise(&self, levels: Vec<NewRevision>, now: i64) -> Result<Vec<RevisionRecord>> {
        self.run(move |db| {
            Box::pin(async move {
                let mut records = Vec::new();
                for level in &levels {
                    let key = match update_proof_if_unchanged(db, level).await? {
                        Some(key) => key,
                        None => insert(db, level, now).await?,
                    };
                    records.push(revision(&mut *db, key).await?);
                }
                Ok(records)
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

async fn update_proof_if_unchanged(
    db: &mut SqliteConnection,
    new: &NewRevision,
) -> sqlx::Result<Option<RevisionKey>> {
    sqlx::query_scalar(
        "UPDATE revisions SET proof = ?4, par = ?5, difficulty = ?6
         WHERE level = ?1 AND file = ?2 AND rules_version = ?3
           AND number = (SELECT max(number) FROM revisions WHERE level = ?1)
         RETURNING key",
    )
    .bind(&new.level)
    .bind(new.file.get())
    .bind(new.game.rules_version)
    .bind(&new.proof)
    .bind(new.par)
    .bind(new.difficulty.map(f64::from))
    .fetch_optional(db)
    .await
}

pub(super) async fn insert(
    db: &mut SqliteConnection,
    new: &NewRevision,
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
             (level, number, name, rules_version, par, created_at, file, proof, difficulty)
         SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
         FROM revisions WHERE level = ?1
         RETURNING key",
    )
    .bind(&new.level)
    .bind(&new.name)
    .bind(new.game.rules_version)
    .bind(new.par)
    .bind(now)
    .bind(new.file.get())
    .bind(&new.proof)
    .bind(new.difficulty.map(f64::from))
    .fetch_one(db)
    .await
}
