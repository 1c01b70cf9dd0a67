//! Authored levels as their authors have them.

use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{LevelId, Picture, Unranked};
use turnstone_shared::core::json::Json;
use turnstone_shared::core::limits;

use super::quota::Payer;
use super::{
    AboutRecord, Paged, PlayerKey, Reader, Result, RevisionKey, Window, Writer, draft_snapshots,
    unranked,
};

/// The text of a draft, and what was read from it.
#[derive(Clone)]
pub struct DraftContent {
    pub text: String,
    pub name: String,
    /// These two are `None` while it has errors.
    pub file: Option<Json>,
    pub picture: Option<Json>,
}

pub struct NewLevel {
    pub id: LevelId,
    pub game: &'static str,
    pub author: PlayerKey,
    pub remix_of: Option<LevelId>,
    pub content: DraftContent,
}

#[derive(FromRow)]
pub struct DraftRecord {
    pub game: String,
    pub version: u32,
    pub text: String,
}

/// Whose an authored level is, and where it stands with the admins.
#[derive(Clone, Copy, Debug, FromRow)]
pub struct Authorship {
    /// `None` once the level is deleted.
    pub author: Option<PlayerKey>,
    pub published: Option<RevisionKey>,
    /// It outlasts unpublishing.
    pub last_published: Option<RevisionKey>,
    pub is_hidden: bool,
    /// Whether it is hidden, or its author suspended.
    pub is_withheld: bool,
}

/// A level as its author's list has it.
#[derive(FromRow)]
pub struct OwnLevelRecord {
    pub level: LevelId,
    pub game: String,
    pub name: String,
    #[sqlx(flatten)]
    pub about: AboutRecord,
    pub version: u32,
    pub updated_at: i64,
    pub valid: bool,
    #[sqlx(json(nullable))]
    pub picture: Option<Picture>,
    pub published: Option<u32>,
    pub changed: bool,
    pub hidden: bool,
    pub remix_of: Option<LevelId>,
    pub likes: u32,
    pub plays: u32,
    pub notes: u32,
    pub unread_notes: u32,
}

macro_rules! own_levels {
    ($rest:literal) => {
        concat!(
            "SELECT a.level, game, d.name, version, updated_at, d.picture, remix_of, plays,
                    description, tags,
                    d.file IS NOT NULL AS valid, r.number AS published,
                    d.file IS NOT r.file OR r.key IS NULL AS changed, hidden_at IS NOT NULL AS hidden,
                    (SELECT count(*) FROM likes WHERE level = a.level) AS likes,
                    (SELECT count(*) FROM delivered_notes WHERE level = a.level) AS notes,
                    (SELECT count(*) FROM delivered_notes WHERE level = a.level AND NOT is_read)
                        AS unread_notes
             FROM authored_levels a JOIN drafts d USING (level) JOIN levels ON id = a.level
             LEFT JOIN level_descriptions USING (level)
             LEFT JOIN revisions r ON r.key = a.published ",
            $rest
        )
    };
}

impl Reader {
    /// `None` for a shipped level, and for an id that names nothing.
    pub async fn authorship(&self, level: &LevelId) -> Result<Option<Authorship>> {
        let authorship = sqlx::query_as(
            "SELECT iif(deleted_at IS NULL, author, NULL) AS author, published, last_published,
                    is_withheld, hidden_at IS NOT NULL AS is_hidden
             FROM moderated_levels WHERE level = ?",
        );
        Ok(authorship.bind(level).fetch_optional(&self.pool).await?)
    }

    pub async fn draft(&self, level: &LevelId) -> Result<Option<DraftRecord>> {
        let draft = sqlx::query_as(
            "SELECT game, version, text FROM drafts JOIN levels ON id = level WHERE level = ?",
        );
        Ok(draft.bind(level).fetch_optional(&self.pool).await?)
    }

    /// The level together with the text of that very version.
    pub async fn own_level(&self, level: &LevelId) -> Result<Option<(OwnLevelRecord, String)>> {
        let mut snapshot = self.pool.begin().await?;
        let Some(own) = find_own_level(&mut *snapshot, level).await? else { return Ok(None) };
        let text = sqlx::query_scalar("SELECT text FROM drafts WHERE level = ?").bind(level);
        Ok(Some((own, text.fetch_one(&mut *snapshot).await?)))
    }

    /// Those of the levels that are the author's, in no order.
    pub async fn own_levels_among(
        &self,
        author: PlayerKey,
        levels: &[LevelId],
    ) -> Result<Vec<OwnLevelRecord>> {
        let own = own_levels!("WHERE author = ? AND a.level IN (SELECT value FROM json_each(?))");
        let own = sqlx::query_as(own).bind(author).bind(sqlx::types::Json(levels));
        Ok(own.fetch_all(&self.pool).await?)
    }

    /// The most recently edited first.
    pub async fn own_levels(
        &self,
        author: PlayerKey,
        window: Window,
    ) -> Result<Paged<OwnLevelRecord>> {
        let levels = sqlx::query_as(own_levels!(
            "WHERE author = ? ORDER BY updated_at DESC, a.rowid DESC LIMIT ? OFFSET ?"
        ));
        let levels = levels.bind(author).bind(window.rows()).bind(window.offset);
        Ok(window.page(levels.fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// `None` if the author has as many levels as one may.
    pub async fn add_level(&self, new: NewLevel, now: i64) -> Result<Option<OwnLevelRecord>> {
        self.run_within_quota(Payer::Player(new.author), new.content.text.len(), move |db| {
            Box::pin(async move {
                if count(db, new.author).await? >= limits::LEVELS_PER_PLAYER {
                    return Ok(None);
                }
                add(db, &new, now).await?;
                find_own_level(db, &new.id).await
            })
        })
        .await
    }

    /// `None` if the draft has left `version` behind, unless it already has this very text, as it
    /// does when a save is sent again.
    pub async fn save_draft(
        &self,
        level: LevelId,
        version: u32,
        content: DraftContent,
        now: i64,
    ) -> Result<Option<OwnLevelRecord>> {
        let bytes = content.text.len();
        self.run_within_quota(Payer::AuthorOf(level.clone()), bytes, move |db| {
            Box::pin(async move {
                draft_snapshots::take_before_save(db, &level, version, &content.text, now).await?;
                if !save(db, &level, version, &content, now).await? {
                    return Ok(None);
                }
                find_own_level(db, &level).await
            })
        })
        .await
    }
}

/// The levels that an author has.
pub(super) async fn count(db: &mut SqliteConnection, author: PlayerKey) -> sqlx::Result<u32> {
    let count = "SELECT count(*) FROM authored_levels WHERE author = ? AND deleted_at IS NULL";
    sqlx::query_scalar(count).bind(author).fetch_one(db).await
}

/// Also takes its author off its leaderboards, and off those of an original that they have not won.
pub(super) async fn add(db: &mut SqliteConnection, new: &NewLevel, now: i64) -> sqlx::Result<()> {
    insert(db, new, now).await?;
    unranked::mark(db, new.author, &new.id, Unranked::Author, now).await?;
    if let Some(original) = &new.remix_of
        && !unranked::history(&mut *db, new.author, original).await?.has_won
    {
        unranked::mark(db, new.author, original, Unranked::Remix, now).await?;
    }
    Ok(())
}

/// False where [`Writer::save_draft`] gives `None`.
pub(super) async fn save(
    db: &mut SqliteConnection,
    level: &LevelId,
    version: u32,
    content: &DraftContent,
    now: i64,
) -> sqlx::Result<bool> {
    let update = sqlx::query(
        "UPDATE drafts SET version = version + (text <> ?3),
             updated_at = iif(text = ?3, updated_at, ?7),
             text = ?3, name = ?4, file = ?5, picture = coalesce(?6, picture)
         WHERE level = ?1 AND (version = ?2 OR text = ?3)",
    )
    .bind(level)
    .bind(version)
    .bind(&content.text)
    .bind(&content.name)
    .bind(content.file.as_deref().map(|file| file.get()))
    .bind(content.picture.as_deref().map(|picture| picture.get()))
    .bind(now);
    Ok(update.execute(db).await?.rows_affected() > 0)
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

async fn find_own_level(
    db: impl SqliteExecutor<'_>,
    id: &LevelId,
) -> sqlx::Result<Option<OwnLevelRecord>> {
    sqlx::query_as(own_levels!("WHERE a.level = ?")).bind(id).fetch_optional(db).await
}
