//! Which replays their players have shared.

use super::{Reader, Result, SessionKey, Writer};

impl Reader {
    pub async fn is_shared(&self, session: SessionKey) -> Result<bool> {
        let shared = sqlx::query_scalar("SELECT shared_at IS NOT NULL FROM sessions WHERE key = ?");
        Ok(shared.bind(session).fetch_one(&self.pool).await?)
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
