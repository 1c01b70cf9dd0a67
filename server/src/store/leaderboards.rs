//! Each player's best unaided win. The server played out every entry of the log, so each win in
//! it is verified.

use sqlx::FromRow;
use turnstone_shared::contest::Difficulty;

use super::columns::Word;
use super::{PlayerKey, Reader, Result, RevisionKey};

#[derive(FromRow)]
pub struct BestWin {
    pub player: PlayerKey,
    pub name: String,
    pub turns: u32,
    pub at: i64,
    pub session: String,
    pub shared: bool,
}

impl Reader {
    /// A revision of a level that was open to play, with its number and par. The current one
    /// unless a number is given.
    pub async fn ranked_revision(
        &self,
        level: &str,
        number: Option<u32>,
    ) -> Result<Option<(RevisionKey, u32, Option<u32>)>> {
        let revision = sqlx::query_as(
            "SELECT key, number, par FROM revisions r
             WHERE level = ?1 AND number = coalesce(?2, number)
               AND (key = (SELECT revision FROM current_revisions WHERE level = ?1)
                    OR ?2 IS NOT NULL AND EXISTS (SELECT 1 FROM wins WHERE revision = r.key))",
        );
        Ok(revision.bind(level).bind(number).fetch_optional(&self.pool).await?)
    }

    /// Best first. A win counts if it came before any hint or other mark. Bots are deterministic,
    /// so a game against one on a chosen seed could be learnt by heart, and does not count.
    pub async fn best_wins(
        &self,
        revision: RevisionKey,
        against: Option<Difficulty>,
    ) -> Result<Vec<BestWin>> {
        let wins = sqlx::query_as(
            "WITH fair AS (
                 SELECT p.key AS player, p.name, w.turns, w.at, s.id AS session,
                        s.shared_at IS NOT NULL AS shared,
                        row_number() OVER (PARTITION BY p.key ORDER BY w.turns, w.at) AS nth
                 FROM wins w
                 CROSS JOIN sessions s ON s.key = w.session
                 CROSS JOIN seats ON seats.session = w.session AND seats.seat = w.seat
                 CROSS JOIN players p ON p.key = seats.player
                 WHERE w.revision = ?1 AND p.suspended_at IS NULL
                   AND (s.mode IS NULL OR NOT s.seed_chosen)
                   AND (SELECT max(bot) FROM seats WHERE session = w.session) IS ?2
                   AND NOT EXISTS (
                       SELECT 1 FROM unranked u
                       WHERE u.player = p.key AND u.at <= w.at
                         AND u.level = (SELECT level FROM revisions WHERE key = ?1))
                   AND NOT EXISTS (
                       SELECT 1 FROM seats own
                       CROSS JOIN hints ON hints.session = own.session
                       WHERE own.player = p.key AND own.hinted_on = ?1 AND hints.at <= w.at))
             SELECT * FROM fair WHERE nth = 1 ORDER BY turns, at, player",
        );
        Ok(wins.bind(revision).bind(against.map(Word)).fetch_all(&self.pool).await?)
    }
}
