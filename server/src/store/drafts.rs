//! Authored levels as their authors have them.

use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{Json, OwnLevel, Page};
use turnstone_shared::limits;

use super::unranked::{self, Unranked};
use super::{PlayerKey, Reader, Result, RevisionKey, Window, Writer, columns};

/// The text of a draft, and what was read from it.
pub struct DraftContent {
    pub text: String,
    pub name: String,
    /// These two are `None` while it has errors.
    pub file: Option<Json>,
    pub picture: Option<Json>,
}

pub struct NewLevel {
    pub id: String,
    pub game: &'static str,
    pub author: PlayerKey,
    pub remix_of: Option<String>,
    pub content: DraftContent,
}

#[derive(sqlx::FromRow)]
pub struct DraftRecord {
    pub level: String,
    pub game: String,
    pub version: u32,
    pub hidden: bool,
    pub text: String,
}

/// Whose an authored level is, and whether others can see it.
#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct Authorship {
    /// `None` once the level is deleted.
    pub author: Option<PlayerKey>,
    /// The revision that everyone can see, if there is one.
    pub listed: Option<RevisionKey>,
}

macro_rules! own_levels {
    ($rest:literal) => {
        concat!(
            "SELECT a.level, game, d.name, version, updated_at, d.picture, remix_of, plays,
                    d.file IS NOT NULL AS valid, r.number AS published,
                    d.file IS NOT r.file OR r.key IS NULL AS changed, hidden_at IS NOT NULL AS hidden,
                    (SELECT count(*) FROM likes WHERE level = a.level) AS likes
             FROM authored_levels a JOIN drafts d USING (level) JOIN levels ON id = a.level
             LEFT JOIN revisions r ON r.key = a.published ",
            $rest
        )
    };
}

impl Reader {
    /// `None` for a shipped level, and for an id that names nothing.
    pub async fn authorship(&self, level: &str) -> Result<Option<Authorship>> {
        let authorship = sqlx::query_as(
            "SELECT iif(deleted_at IS NULL, author, NULL) AS author,
                    (SELECT published FROM listed_levels WHERE level = ?1) AS listed
             FROM authored_levels WHERE level = ?1",
        );
        Ok(authorship.bind(level).fetch_optional(&self.pool).await?)
    }

    pub async fn draft(&self, level: &str) -> Result<Option<DraftRecord>> {
        let draft = sqlx::query_as(
            "SELECT level, game, version, hidden_at IS NOT NULL AS hidden, text
             FROM drafts JOIN authored_levels USING (level) JOIN levels ON id = level
             WHERE level = ?",
        );
        Ok(draft.bind(level).fetch_optional(&self.pool).await?)
    }

    /// The level together with the text of that very version.
    pub async fn own_level(&self, level: &str) -> Result<Option<(OwnLevel, String)>> {
        let mut snapshot = self.pool.begin().await?;
        let Some(own) = find_own_level(&mut *snapshot, level).await? else { return Ok(None) };
        let text = sqlx::query_scalar("SELECT text FROM drafts WHERE level = ?").bind(level);
        Ok(Some((own, text.fetch_one(&mut *snapshot).await?)))
    }

    /// The most recently edited first.
    pub async fn own_levels(&self, author: PlayerKey, window: Window) -> Result<Page<OwnLevel>> {
        let levels = sqlx::query(own_levels!(
            "WHERE author = ? ORDER BY updated_at DESC, a.rowid DESC LIMIT ? OFFSET ?"
        ));
        let levels = levels.bind(author).bind(window.rows()).bind(window.offset);
        Ok(window.page(levels.try_map(own_level).fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// `None` if the author has as many levels as one may.
    pub async fn add_level(&self, new: NewLevel, now: i64) -> Result<Option<OwnLevel>> {
        self.run(move |db| {
            Box::pin(async move {
                let count = sqlx::query_scalar(
                    "SELECT count(*) FROM authored_levels WHERE author = ? AND deleted_at IS NULL",
                );
                let count: u32 = count.bind(new.author).fetch_one(&mut *db).await?;
                if count >= limits::LEVELS_PER_PLAYER {
                    return Ok(None);
                }
                insert(db, &new, now).await?;
                unranked::mark(db, new.author, &new.id, Unranked::Author, now).await?;
                if let Some(original) = &new.remix_of {
                    unranked::mark_unless_won(db, new.author, original, Unranked::Remix, now)
                        .await?;
                }
                find_own_level(db, &new.id).await
            })
        })
        .await
    }

    /// `None` if the draft has left `version` behind, unless it already has this very text, as it
    /// does when a save is sent again.
    pub async fn save_draft(
        &self,
        level: String,
        version: u32,
        content: DraftContent,
        now: i64,
    ) -> Result<Option<OwnLevel>> {
        let update = sqlx::query(
            "UPDATE drafts SET version = version + (text <> ?3),
                 updated_at = iif(text = ?3, updated_at, ?7),
                 text = ?3, name = ?4, file = ?5, picture = coalesce(?6, picture)
             WHERE level = ?1 AND (version = ?2 OR text = ?3)",
        )
        .bind(&level)
        .bind(version)
        .bind(content.text)
        .bind(content.name)
        .bind(content.file.as_deref().map(|file| file.get()))
        .bind(content.picture.as_deref().map(|picture| picture.get()))
        .bind(now);
        self.run(move |db| {
            Box::pin(async move {
                match update.execute(&mut *db).await?.rows_affected() {
                    0 => Ok(None),
                    _ => find_own_level(db, &level).await,
                }
            })
        })
        .await
    }

    pub async fn delete_level(&self, level: String, now: i64) -> Result<()> {
        self.run(move |db| Box::pin(async move { delete(db, &level, now).await })).await
    }
}

async fn insert(db: &mut SqliteConnection, new: &NewLevel, now: i64) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO levels (id, game, created_at) VALUES (?1, ?2, ?3);
         INSERT INTO authored_levels (level, author, remix_of) VALUES (?1, ?4, ?5);
         INSERT INTO drafts (level, version, updated_at, name, picture, file, text)
         VALUES (?1, 1, ?3, ?6, ?7, ?8, ?9)",
    )
    .bind(&new.id)
    .bind(new.game)
    .bind(now)
    .bind(new.author)
    .bind(&new.remix_of)
    .bind(&new.content.name)
    .bind(new.content.picture.as_deref().map(|picture| picture.get()))
    .bind(new.content.file.as_deref().map(|file| file.get()))
    .bind(&new.content.text)
    .execute(db)
    .await
    .map(drop)
}

/// Leaves only the revisions that were let out and played, without which their sessions could not be
/// replayed.
pub(super) async fn delete(db: &mut SqliteConnection, level: &str, now: i64) -> sqlx::Result<()> {
    let erase = sqlx::query(
        "UPDATE authored_levels SET deleted_at = coalesce(deleted_at, ?2), published = NULL,
             folded_name = NULL, picture = NULL
         WHERE level = ?1;
         DELETE FROM drafts WHERE level = ?1;
         DELETE FROM likes WHERE level = ?1;
         DELETE FROM reports WHERE level = ?1;
         DELETE FROM collection_levels WHERE level = ?1;
         DELETE FROM playtests WHERE revision IN (SELECT key FROM revisions WHERE level = ?1);
         DELETE FROM revisions WHERE level = ?1
             AND NOT EXISTS (SELECT 1 FROM sessions WHERE revision = revisions.key);
         UPDATE sessions SET erased = 1, shared_at = NULL, closed_at = coalesce(closed_at, ?2)
         WHERE purpose = 'test' AND revision IN (SELECT key FROM revisions WHERE level = ?1);
         UPDATE seats SET player = NULL WHERE session IN (
             SELECT s.key FROM revisions r JOIN sessions s ON revision = r.key
             WHERE level = ?1 AND erased);
         UPDATE revisions SET name = '', file = 'null', proof = NULL WHERE level = ?1
             AND NOT EXISTS (SELECT 1 FROM sessions WHERE revision = revisions.key AND NOT erased)",
    );
    erase.bind(level).bind(now).execute(db).await.map(drop)
}

async fn find_own_level(db: impl SqliteExecutor<'_>, id: &str) -> sqlx::Result<Option<OwnLevel>> {
    sqlx::query(own_levels!("WHERE a.level = ?"))
        .bind(id)
        .try_map(own_level)
        .fetch_optional(db)
        .await
}

fn own_level(row: SqliteRow) -> sqlx::Result<OwnLevel> {
    Ok(OwnLevel {
        id: row.try_get("level")?,
        game: row.try_get("game")?,
        name: row.try_get("name")?,
        version: row.try_get("version")?,
        updated_at: row.try_get("updated_at")?,
        valid: row.try_get("valid")?,
        picture: columns::parsed(&row, "picture")?,
        published: row.try_get("published")?,
        changed: row.try_get("changed")?,
        hidden: row.try_get("hidden")?,
        remix_of: row.try_get("remix_of")?,
        likes: row.try_get("likes")?,
        plays: row.try_get("plays")?,
    })
}
