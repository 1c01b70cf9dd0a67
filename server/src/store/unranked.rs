//! The marks that keep a player off a level's leaderboards.

use serde::Serialize;
use sqlx::SqliteConnection;

use super::columns::Word;
use super::{PlayerKey, Reader, Result, Writer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Unranked {
    /// They made it.
    Author,
    /// They took a copy into the editor, whose solver shows the way.
    Remix,
    /// They watched another's replay of it.
    Replay,
}

impl Reader {
    /// Whether the player has neither won the level nor been unranked on it.
    pub async fn stands_to_lose(&self, player: PlayerKey, level: &str) -> Result<bool> {
        let mut db = self.pool.acquire().await?;
        let is_marked = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM unranked WHERE player = ? AND level = ?)",
        );
        let is_marked: bool = is_marked.bind(player).bind(level).fetch_one(&mut *db).await?;
        Ok(!is_marked && !has_won(&mut db, player, level).await?)
    }
}

impl Writer {
    pub async fn unrank(
        &self,
        player: PlayerKey,
        level: String,
        reason: Unranked,
        now: i64,
    ) -> Result<()> {
        self.run(move |db| Box::pin(async move { mark(db, player, &level, reason, now).await }))
            .await
    }
}

pub(super) async fn mark(
    db: &mut SqliteConnection,
    player: PlayerKey,
    level: &str,
    reason: Unranked,
    now: i64,
) -> sqlx::Result<()> {
    let insert = sqlx::query(
        "INSERT INTO unranked (player, level, reason, at) VALUES (?, ?, ?, ?)
         ON CONFLICT DO NOTHING",
    );
    insert.bind(player).bind(level).bind(Word(reason)).bind(now).execute(db).await.map(drop)
}

/// For what spoils a level, which one who has won it may see freely.
pub(super) async fn mark_unless_won(
    db: &mut SqliteConnection,
    player: PlayerKey,
    level: &str,
    reason: Unranked,
    now: i64,
) -> sqlx::Result<()> {
    match has_won(db, player, level).await? {
        true => Ok(()),
        false => mark(db, player, level, reason, now).await,
    }
}

async fn has_won(db: &mut SqliteConnection, player: PlayerKey, level: &str) -> sqlx::Result<bool> {
    let has_won = sqlx::query_scalar(
        "SELECT EXISTS (
             SELECT 1 FROM seats
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN revisions r ON r.key = s.revision
             CROSS JOIN log ON log.session = s.key
             WHERE player = ? AND r.level = ? AND s.mode IS NOT 'hotSeat' AND s.purpose <> 'fork'
               AND status <> 'playing' AND status = iif(seats.seat = 0, 'won', 'lost'))",
    );
    has_won.bind(player).bind(level).fetch_one(db).await
}
