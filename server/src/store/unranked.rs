//! The marks that keep a player off a level's leaderboards.

use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::{LevelId, Unranked};

use super::{PlayerKey, Reader, Result, SessionRecord, Writer};

/// A player's first hint on a level, or another mark.
#[derive(Clone, Copy, Debug, FromRow)]
pub struct Mark {
    pub reason: Unranked,
    /// Whether it came before the win that was asked about. True if there is none.
    pub is_before_win: bool,
}

/// What a player has behind them on a level, whatever its revision.
#[derive(Clone, Copy, Debug, FromRow)]
pub struct LevelHistory {
    pub has_won: bool,
    pub is_unranked: bool,
}

impl Reader {
    pub async fn level_history(&self, player: PlayerKey, level: &LevelId) -> Result<LevelHistory> {
        Ok(history(&self.pool, player, level).await?)
    }

    /// The player's marks that bear on a session, a hint first. `won_in` is the turns of the win
    /// that it stands at, if it does.
    pub async fn marks(
        &self,
        player: PlayerKey,
        session: &SessionRecord,
        won_in: Option<u32>,
    ) -> Result<Vec<Mark>> {
        let marks = sqlx::query_as(
            "SELECT reason, coalesce(min(log_end) < (
                        SELECT min(entry) FROM results
                        WHERE session = ?3 AND outcome = 'won' AND turns = ?4), TRUE) AS is_before_win
             FROM (SELECT 'hint' AS reason, log_end FROM revisions alike
                   CROSS JOIN seats ON player = ?1 AND hinted_on = alike.key
                   CROSS JOIN hints USING (session)
                   WHERE scored_as = (SELECT scored_as FROM revisions WHERE key = ?2)
                   UNION ALL
                   SELECT reason, log_end FROM unranked
                   WHERE player = ?1 AND level = (SELECT level FROM revisions WHERE key = ?2))
             GROUP BY reason ORDER BY reason <> 'hint', reason",
        );
        let marks = marks.bind(player).bind(session.setup.revision).bind(session.key);
        Ok(marks.bind(won_in).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    pub async fn unrank(
        &self,
        player: PlayerKey,
        level: LevelId,
        reason: Unranked,
        now: i64,
    ) -> Result<()> {
        self.run(move |db| Box::pin(async move { mark(db, player, &level, reason, now).await }))
            .await
    }

    pub async fn unrank_on_all(
        &self,
        player: PlayerKey,
        levels: Vec<LevelId>,
        reason: Unranked,
        now: i64,
    ) -> Result<()> {
        self.run(move |db| {
            Box::pin(async move {
                for level in &levels {
                    mark(db, player, level, reason, now).await?;
                }
                Ok(())
            })
        })
        .await
    }
}

/// Wins that are in the log already keep their places.
pub(super) async fn mark(
    db: &mut SqliteConnection,
    player: PlayerKey,
    level: &LevelId,
    reason: Unranked,
    now: i64,
) -> sqlx::Result<()> {
    let insert = sqlx::query(
        "INSERT INTO unranked (player, level, reason, at, log_end)
         VALUES (?, ?, ?, ?, (SELECT coalesce(max(key), 0) FROM log)) ON CONFLICT DO NOTHING",
    );
    insert.bind(player).bind(level).bind(reason).bind(now).execute(db).await.map(drop)
}

pub(super) async fn history(
    db: impl SqliteExecutor<'_>,
    player: PlayerKey,
    level: &LevelId,
) -> sqlx::Result<LevelHistory> {
    let history = sqlx::query_as(
        "SELECT EXISTS (SELECT 1 FROM unranked WHERE player = ?1 AND level = ?2) AS is_unranked,
                EXISTS (SELECT 1 FROM seats
                        CROSS JOIN sessions s ON s.key = seats.session
                        CROSS JOIN revisions r ON r.key = s.revision
                        CROSS JOIN results ON results.session = s.key AND results.seat = seats.seat
                        WHERE player = ?1 AND r.level = ?2
                          AND outcome = 'won' AND counts_for <> 'nothing') AS has_won",
    );
    history.bind(player).bind(level).fetch_one(db).await
}
