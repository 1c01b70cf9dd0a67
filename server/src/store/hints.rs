//! The record of hints, which marks a player for a revision.

use turnstone_shared::api::HintStep;

use super::{Result, SessionKey, Writer, training};

impl Writer {
    /// The same hint for the same position is recorded once. In training, it ends the first try.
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
        let insert = insert.bind(session).bind(after_entry).bind(step).bind(now);
        self.run(move |db| {
            Box::pin(async move {
                insert.execute(&mut *db).await?;
                training::ratings::decide(db, session).await
            })
        })
        .await
    }
}
