//! Playtest links, and the sessions that came by them.

use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use turnstone_shared::api::{Page, Playtest, PlaytestSession};

use super::{PlayerKey, Reader, Result, RevisionKey, Window, Writer};

#[derive(sqlx::FromRow)]
pub struct PlaytestRecord {
    pub revision: RevisionKey,
    pub author: PlayerKey,
    /// False while its level is hidden or its author suspended.
    pub is_open: bool,
}

impl Reader {
    pub async fn playtest(&self, code: &str) -> Result<Option<PlaytestRecord>> {
        let playtest = sqlx::query_as(
            "SELECT revision, author, hidden_at IS NULL AND suspended_at IS NULL AS is_open
             FROM playtests JOIN revisions r ON r.key = revision
             JOIN authored_levels USING (level) JOIN players p ON p.key = author
             WHERE code = ?",
        );
        Ok(playtest.bind(code).fetch_optional(&self.pool).await?)
    }

    /// The newest revision first.
    pub async fn playtests(&self, level: &str) -> Result<Vec<Playtest>> {
        let playtests = sqlx::query(
            "SELECT code, number, p.created_at,
                    (SELECT count(*) FROM sessions
                     WHERE revision = p.revision AND purpose = 'playtest') AS sessions
             FROM playtests p JOIN revisions ON key = revision WHERE level = ?
             ORDER BY number DESC",
        );
        Ok(playtests.bind(level).try_map(playtest).fetch_all(&self.pool).await?)
    }

    /// The newest first.
    pub async fn playtest_sessions(
        &self,
        revision: RevisionKey,
        window: Window,
    ) -> Result<Page<PlaytestSession>> {
        let sessions = sqlx::query(
            "SELECT id, created_at,
                    (SELECT name FROM seats JOIN players p ON p.key = player
                     WHERE session = s.key ORDER BY taken_at, seat) AS player,
                    (SELECT min(turns) FROM log
                     WHERE session = s.key AND status <> 'playing' AND status = 'won') AS won_in,
                    (SELECT coalesce(max(number), 0) FROM log WHERE session = s.key) AS actions
             FROM sessions s WHERE revision = ? AND purpose = 'playtest'
             ORDER BY key DESC LIMIT ? OFFSET ?",
        );
        let sessions = sessions.bind(revision).bind(window.rows()).bind(window.offset);
        Ok(window.page(sessions.try_map(session).fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// A revision that has a link keeps it.
    pub async fn add_playtest(&self, code: &str, revision: RevisionKey, now: i64) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO playtests (code, revision, created_at) VALUES (?, ?, ?)
             ON CONFLICT DO NOTHING",
        );
        self.change(insert.bind(code).bind(revision).bind(now)).await.map(drop)
    }

    pub async fn delete_playtest(&self, code: &str) -> Result<()> {
        self.change(sqlx::query("DELETE FROM playtests WHERE code = ?").bind(code)).await.map(drop)
    }
}

fn playtest(row: SqliteRow) -> sqlx::Result<Playtest> {
    Ok(Playtest {
        code: row.try_get("code")?,
        revision: row.try_get("number")?,
        created_at: row.try_get("created_at")?,
        sessions: row.try_get("sessions")?,
    })
}

fn session(row: SqliteRow) -> sqlx::Result<PlaytestSession> {
    Ok(PlaytestSession {
        id: row.try_get("id")?,
        player: row.try_get("player")?,
        won_in: row.try_get("won_in")?,
        actions: row.try_get("actions")?,
        created_at: row.try_get("created_at")?,
    })
}
