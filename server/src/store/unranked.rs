//! The marks that keep a player off a level's leaderboards.

use serde::Serialize;
use sqlx::SqliteConnection;

use super::PlayerKey;
use super::columns::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Unranked {
    /// They made it.
    Author,
    /// They took a copy into the editor, whose solver shows the way.
    Remix,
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
    let has_won = sqlx::query_scalar(
        "SELECT EXISTS (
             SELECT 1 FROM seats
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN revisions r ON r.key = s.revision
             CROSS JOIN log ON log.session = s.key
             WHERE player = ? AND r.level = ? AND s.mode IS NOT 'hotSeat'
               AND status <> 'playing' AND status = iif(seats.seat = 0, 'won', 'lost'))",
    );
    match has_won.bind(player).bind(level).fetch_one(&mut *db).await? {
        true => Ok(()),
        false => mark(db, player, level, reason, now).await,
    }
}
