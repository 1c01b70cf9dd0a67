//! Notes to the authors of levels, and their reports.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{LevelId, NoteId, PlayerId, ReportReason, SessionId};
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::limits;

use super::{Paged, PlayerKey, Reader, Result, SessionKey, Window, Writer};

pub struct NoteContent {
    pub id: NoteId,
    pub level: LevelId,
    pub writer: PlayerKey,
    pub session: SessionKey,
    pub seat: Seat,
    pub position: LogPosition,
    pub text: String,
}

/// A position of a session. The default is its start.
#[derive(Clone, Copy, Default, FromRow)]
pub struct LogPosition {
    pub after_entry: u32,
    pub turns: u32,
}

#[derive(FromRow)]
pub struct NoteRecord {
    pub id: NoteId,
    pub writer: PlayerKey,
    pub writer_name: String,
    pub author: PlayerKey,
    pub text: String,
    pub created_at: i64,
    pub game: String,
    pub level: LevelId,
    pub level_name: String,
    /// The revision's.
    pub number: u32,
    pub session: SessionId,
    pub seat: Seat,
    #[sqlx(flatten)]
    pub position: LogPosition,
    pub is_in_progress: bool,
    pub is_read: bool,
    pub is_reported: bool,
}

#[derive(FromRow)]
pub struct FlaggedNoteRecord {
    #[sqlx(flatten)]
    pub note: NoteRecord,
    pub writer_id: PlayerId,
    pub author_name: String,
    pub report_reason: ReportReason,
    pub report_note: String,
    pub reported_at: i64,
}

pub enum NoteRefusal {
    LevelDeleted,
    TooManyOnLevel,
    TooManyInAll,
}

/// Has the columns of both records. `$notes` names the notes `n`, and their levels `a`.
macro_rules! notes {
    ($notes:literal, $rest:literal) => {
        concat!(
            "SELECT n.id, writer, w.id AS writer_id, w.name AS writer_name, author, text,
                    n.created_at, game, n.level, r.name AS level_name, r.number, s.id AS session,
                    seat, after_entry, turns, is_read, report_reason, report_note, reported_at,
                    reported_at IS NOT NULL AS is_reported,
                    mode IS NOT NULL AND closed_at IS NULL AS is_in_progress,
                    (SELECT name FROM players WHERE key = author) AS author_name
             FROM ",
            $notes,
            " CROSS JOIN players w ON w.key = writer
              CROSS JOIN sessions s ON s.key = n.session
              CROSS JOIN revisions r ON r.key = s.revision
              CROSS JOIN levels l ON l.id = n.level ",
            $rest
        )
    };
}

impl Reader {
    /// The position after so many entries, or else the latest. `None` past the end of the log.
    pub async fn log_position(
        &self,
        session: SessionKey,
        after_entry: Option<u32>,
    ) -> Result<Option<LogPosition>> {
        let last = sqlx::query_as(
            "SELECT number AS after_entry, turns FROM log WHERE session = ? AND number <= ?
             ORDER BY number DESC LIMIT 1",
        );
        let last = last.bind(session).bind(after_entry.unwrap_or(u32::MAX));
        let last: LogPosition = last.fetch_optional(&self.pool).await?.unwrap_or_default();
        Ok(after_entry.is_none_or(|wanted| wanted == last.after_entry).then_some(last))
    }

    pub async fn note(&self, id: &NoteId) -> Result<Option<NoteRecord>> {
        Ok(find(&self.pool, id).await?)
    }

    /// Those that a player wrote in a session, or received from it, in the order of the game.
    pub async fn session_notes(
        &self,
        session: SessionKey,
        player: PlayerKey,
    ) -> Result<Vec<NoteRecord>> {
        let notes = sqlx::query_as(notes!(
            "notes n CROSS JOIN authored_levels a USING (level)",
            "WHERE n.session = ?1 AND NOT is_deleted
               AND (writer = ?2 OR author = ?2 AND suspended_at IS NULL)
             ORDER BY after_entry, n.key"
        ));
        Ok(notes.bind(session).bind(player).fetch_all(&self.pool).await?)
    }

    /// On one of the author's levels or on all. The newest first.
    pub async fn received_notes(
        &self,
        author: PlayerKey,
        level: Option<&LevelId>,
        window: Window,
    ) -> Result<Paged<NoteRecord>> {
        let notes = sqlx::query_as(notes!(
            "authored_levels a CROSS JOIN delivered_notes n USING (level)",
            "WHERE author = ?1 AND (?2 IS NULL OR a.level = ?2)
             ORDER BY n.key DESC LIMIT ?3 OFFSET ?4"
        ));
        let notes = notes.bind(author).bind(level).bind(window.rows()).bind(window.offset);
        Ok(window.page(notes.fetch_all(&self.pool).await?))
    }

    /// How many notes an author has received, and how many of them are unread.
    pub async fn count_received_notes(&self, author: PlayerKey) -> Result<(u32, u32)> {
        let count = sqlx::query_as(
            "SELECT count(*), count(*) FILTER (WHERE NOT is_read)
             FROM authored_levels CROSS JOIN delivered_notes USING (level) WHERE author = ?",
        );
        Ok(count.bind(author).fetch_one(&self.pool).await?)
    }

    /// The longest waiting first.
    pub async fn flagged_notes(&self, window: Window) -> Result<Paged<FlaggedNoteRecord>> {
        let notes = sqlx::query_as(notes!(
            "notes n CROSS JOIN authored_levels a USING (level)",
            "WHERE reported_at IS NOT NULL ORDER BY reported_at, n.key LIMIT ? OFFSET ?"
        ));
        Ok(window.page(notes.bind(window.rows()).bind(window.offset).fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// A note that says what the writer has said already of that position is the earlier note.
    pub async fn add_note(
        &self,
        new: NoteContent,
        now: i64,
    ) -> Result<Result<NoteRecord, NoteRefusal>> {
        self.run(move |db| Box::pin(async move { add(db, new, now).await })).await
    }

    /// Passes over any note that is not on a level of the author's.
    pub async fn mark_notes_read(&self, author: PlayerKey, ids: &[NoteId]) -> Result<()> {
        let update = sqlx::query(
            "UPDATE notes SET is_read = 1 WHERE id IN (SELECT value FROM json_each(?))
               AND (SELECT author FROM authored_levels WHERE level = notes.level) = ?",
        );
        self.change(update.bind(AsJson(ids)).bind(author)).await.map(drop)
    }

    pub async fn delete_note(&self, id: &NoteId) -> Result<()> {
        let delete = sqlx::query(
            "DELETE FROM notes WHERE id = ?1 AND reported_at IS NULL;
             UPDATE notes SET is_deleted = 1 WHERE id = ?1",
        );
        self.change(delete.bind(id)).await.map(drop)
    }

    /// Replaces any earlier report of it.
    pub async fn report_note(
        &self,
        id: &NoteId,
        reason: ReportReason,
        note: &str,
        now: i64,
    ) -> Result<()> {
        let update = sqlx::query(
            "UPDATE notes SET reported_at = coalesce(reported_at, ?), report_reason = ?,
                 report_note = ?, is_read = 1
             WHERE id = ?",
        );
        self.change(update.bind(now).bind(reason).bind(note).bind(id)).await.map(drop)
    }

    /// False unless the note has a report to settle.
    pub async fn moderate_note(&self, id: &NoteId, is_removed: bool) -> Result<bool> {
        let settle = sqlx::query(
            "DELETE FROM notes WHERE id = ?1 AND reported_at IS NOT NULL AND (?2 OR is_deleted);
             UPDATE notes SET reported_at = NULL, report_reason = NULL, report_note = NULL
             WHERE id = ?1 AND reported_at IS NOT NULL",
        );
        self.change(settle.bind(id).bind(is_removed)).await
    }
}

async fn add(
    db: &mut SqliteConnection,
    new: NoteContent,
    now: i64,
) -> sqlx::Result<Result<NoteRecord, NoteRefusal>> {
    let written = sqlx::query_as(
        "SELECT (SELECT id FROM notes WHERE session = ?3 AND writer = ?1 AND after_entry = ?4
                   AND text = ?5 AND NOT is_deleted),
                (SELECT count(*) FROM notes WHERE writer = ?1 AND level = ?2),
                (SELECT count(*) FROM notes WHERE writer = ?1)",
    )
    .bind(new.writer)
    .bind(&new.level)
    .bind(new.session)
    .bind(new.position.after_entry)
    .bind(&new.text);
    let (same, on_level, in_all): (Option<NoteId>, u32, u32) = written.fetch_one(&mut *db).await?;
    let id = match same {
        Some(id) => id,
        None if on_level >= limits::NOTES_PER_LEVEL => return Ok(Err(NoteRefusal::TooManyOnLevel)),
        None if in_all >= limits::NOTES_PER_PLAYER => return Ok(Err(NoteRefusal::TooManyInAll)),
        None => insert(db, &new, now).await.map(|()| new.id)?,
    };
    Ok(find(db, &id).await?.ok_or(NoteRefusal::LevelDeleted))
}

/// Does nothing if the level has been deleted.
async fn insert(db: &mut SqliteConnection, new: &NoteContent, now: i64) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO notes (level, id, writer, session, seat, after_entry, turns, created_at, text)
         SELECT level, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM drafts WHERE level = ?1",
    )
    .bind(&new.level)
    .bind(&new.id)
    .bind(new.writer)
    .bind(new.session)
    .bind(new.seat)
    .bind(new.position.after_entry)
    .bind(new.position.turns)
    .bind(now)
    .bind(&new.text)
    .execute(db)
    .await
    .map(drop)
}

async fn find(db: impl SqliteExecutor<'_>, id: &NoteId) -> sqlx::Result<Option<NoteRecord>> {
    let note = sqlx::query_as(notes!(
        "notes n CROSS JOIN authored_levels a USING (level)",
        "WHERE n.id = ? AND NOT is_deleted"
    ));
    note.bind(id).fetch_optional(db).await
}
