//! The record of hints, which marks a player for a revision.

use turnstone_shared::api::HintStep;

use super::{Result, SessionKey, Writer};

impl Writer {
    /// The same hint for the same position is recorded once.
    pub async fn add_hint(
        &self,
        session: SessionKey,
        after_entry: u32,
        step: HintStep,
        now: i64,
    ) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO hints (session, after_entry, step, at, log_end)
             VALUES (?1, ?2, ?3, ?4, (SELECT coalesce(max(key), 0) FROM log))
             ON CONFLICT DO NOTHING;
             INSERT INTO session_changes (session) SELECT ?1 WHERE changes() = 1;
             UPDATE seats SET hinted_on = (SELECT revision FROM sessions WHERE key = ?1)
             WHERE session = ?1",
        );
        self.change(insert.bind(session).bind(after_entry).bind(step).bind(now)).await.map(drop)
    }
}
