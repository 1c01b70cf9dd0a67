//! Whose a replay is, and whether its players have shared it.

use turnstone_shared::api::LevelId;

use super::{PlayerKey, Reader, Result, SessionKey, Writer};

impl Reader {
    /// The session's level, and whether a player of it has shared its replay.
    pub async fn level_and_sharing(&self, session: SessionKey) -> Result<(LevelId, bool)> {
        let found = sqlx::query_as(
            "SELECT level, shared_at IS NOT NULL
             FROM sessions s JOIN revisions r ON r.key = revision WHERE s.key = ?",
        );
        Ok(found.bind(session).fetch_one(&self.pool).await?)
    }

    /// Whether a puzzle's replay file is of one of the player's own sessions, as its seed tells.
    pub async fn has_played(&self, player: PlayerKey, level: &LevelId, seed: &str) -> Result<bool> {
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM seats CROSS JOIN sessions s ON s.key = session
                 CROSS JOIN revisions r ON r.key = revision
                 WHERE player = ? AND level = ? AND seed = ? AND NOT seed_chosen AND mode IS NULL)",
        );
        Ok(found.bind(player).bind(level).bind(seed).fetch_one(&self.pool).await?)
    }
}

impl Writer {
    /// `None` withdraws it.
    pub async fn share(&self, session: SessionKey, since: Option<i64>) -> Result<()> {
        let update = sqlx::query("UPDATE sessions SET shared_at = ? WHERE key = ?");
        self.change(update.bind(since).bind(session)).await.map(drop)
    }
}
