//! Which replays their players have shared.

use super::{PlayerKey, Reader, Result, SessionKey, Writer};

impl Reader {
    /// Sharing lapses while an admin has hidden the level or suspended its author.
    pub async fn is_shared(&self, session: SessionKey) -> Result<bool> {
        let shared = sqlx::query_scalar(
            "SELECT shared_at IS NOT NULL AND NOT EXISTS (
                 SELECT 1 FROM revisions r JOIN authored_levels USING (level)
                 LEFT JOIN players p ON p.key = author
                 WHERE r.key = s.revision AND coalesce(hidden_at, suspended_at) IS NOT NULL)
             FROM sessions s WHERE s.key = ?",
        );
        Ok(shared.bind(session).fetch_one(&self.pool).await?)
    }

    /// Whether a puzzle's replay file is of one of the player's own sessions, as its seed tells.
    pub async fn has_played(&self, player: PlayerKey, level: &str, seed: &str) -> Result<bool> {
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
        let update = update.bind(since).bind(session);
        self.run(move |db| Box::pin(update.execute(db))).await.map(drop)
    }
}
