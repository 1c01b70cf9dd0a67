//! The marks that keep a player off a level's leaderboards.

use sqlx::{FromRow, SqliteConnection, SqliteExecutor};
use turnstone_shared::api::LevelId;

use super::{PlayerKey, Reader, Result, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "camelCase")]
pub enum Unranked {
    /// They made it.
    Author,
    /// They took a copy into the editor, whose solver shows the way.
    Remix,
    /// They watched another's replay of it.
    Replay,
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
