//! Playtest links, and the sessions that came by them.

use sqlx::FromRow;
use turnstone_shared::api::{LevelId, PlaytestCode, SessionId};

use super::{Paged, Reader, Result, RevisionKey, Window, Writer};

/// What a playtest's code stands for.
#[derive(FromRow)]
pub struct PlaytestLink {
    pub level: LevelId,
    pub revision: RevisionKey,
}

/// A link as its author's list has it.
#[derive(FromRow)]
pub struct PlaytestRecord {
    pub code: PlaytestCode,
    /// The revision's.
    pub number: u32,
    pub created_at: i64,
    pub sessions: u32,
}

#[derive(FromRow)]
pub struct PlaytestSessionRecord {
    pub id: SessionId,
    /// Their name.
    pub player: Option<String>,
    /// The turns of their best win.
    pub won_in: Option<u32>,
    pub actions: u32,
    pub created_at: i64,
}

impl Reader {
    pub async fn playtest(&self, code: &PlaytestCode) -> Result<Option<PlaytestLink>> {
        let link = sqlx::query_as(
            "SELECT level, revision FROM playtests JOIN revisions ON key = revision WHERE code = ?",
        );
        Ok(link.bind(code).fetch_optional(&self.pool).await?)
    }

    /// The newest revision first.
    pub async fn playtests(&self, level: &LevelId) -> Result<Vec<PlaytestRecord>> {
        let playtests = sqlx::query_as(
            "SELECT code, number, p.created_at,
                    (SELECT count(*) FROM sessions
                     WHERE revision = p.revision AND purpose = 'playtest') AS sessions
             FROM playtests p JOIN revisions ON key = revision WHERE level = ?
             ORDER BY number DESC",
        );
        Ok(playtests.bind(level).fetch_all(&self.pool).await?)
    }

    /// The newest first, each as the player who opened it did.
    pub async fn playtest_sessions(
        &self,
        revision: RevisionKey,
        window: Window,
    ) -> Result<Paged<PlaytestSessionRecord>> {
        let sessions = sqlx::query_as(
            "SELECT id, created_at,
                    (SELECT name FROM players WHERE key = tester.player) AS player,
                    (SELECT min(turns) FROM results
                     WHERE session = s.key AND seat = tester.seat AND outcome = 'won') AS won_in,
                    (SELECT coalesce(max(number), 0) FROM log WHERE session = s.key) AS actions
             FROM sessions s
             CROSS JOIN seats tester ON tester.session = s.key AND tester.seat = (
                 SELECT seat FROM seats WHERE session = s.key AND bot IS NULL
                 ORDER BY taken_at, seat)
             WHERE revision = ? AND purpose = 'playtest'
             ORDER BY key DESC LIMIT ? OFFSET ?",
        );
        let sessions = sessions.bind(revision).bind(window.rows()).bind(window.offset);
        Ok(window.page(sessions.fetch_all(&self.pool).await?))
    }
}

impl Writer {
    /// A revision that has a link keeps it.
    pub async fn add_playtest(
        &self,
        code: &PlaytestCode,
        revision: RevisionKey,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO playtests (code, revision, created_at) VALUES (?, ?, ?)
             ON CONFLICT DO NOTHING",
        );
        self.change(insert.bind(code).bind(revision).bind(now)).await.map(drop)
    }

    pub async fn delete_playtest(&self, code: &PlaytestCode) -> Result<()> {
        self.change(sqlx::query("DELETE FROM playtests WHERE code = ?").bind(code)).await.map(drop)
    }
}
