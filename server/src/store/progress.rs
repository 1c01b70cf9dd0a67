//! What a player has won, as the `results` table has it.

use sqlx::FromRow;
use turnstone_shared::api::LevelId;

use super::leaderboards::with_played;
use super::{PlayerKey, Reader, Result, RevisionKey};

/// How a player has done on a level that they have opened.
#[derive(FromRow)]
pub struct ProgressRecord {
    pub level: LevelId,
    /// On any revision. The rest is of the current one, and of those that share its records.
    pub has_won: bool,
    pub best: Option<u32>,
    /// The same, of the wins that came before any hint.
    pub best_unhinted: Option<u32>,
    pub par: Option<u32>,
    pub is_hinted: bool,
    pub is_under_way: bool,
}

impl Reader {
    /// Puzzles of training are left out: they are endless, and have a record of their own.
    pub async fn progress(&self, player: PlayerKey) -> Result<Vec<ProgressRecord>> {
        let levels = sqlx::query_as(concat!(
            with_played!(),
            ", judged AS MATERIALIZED (
                 SELECT p.*, present.par, p.revision = present.scored_as AS is_current
                 FROM sat p CROSS JOIN revisions present
                     ON present.key = (SELECT revision FROM current_revisions WHERE level = p.level)
                 WHERE NOT EXISTS (SELECT 1 FROM training_puzzles WHERE revision = present.key)),
             latest AS (
                 SELECT level, closed_at IS NULL AND status IN ('playing', 'lost') AS is_under_way,
                        max(last.key)
                 FROM judged j
                 CROSS JOIN sessions s ON s.key = j.session
                 CROSS JOIN log last ON last.session = s.key
                     AND last.number = (SELECT max(number) FROM log WHERE session = s.key)
                 WHERE is_current AND j.purpose IN ('play', 'daily') GROUP BY level)
             SELECT level, count(turns) > 0 AS has_won,
                    min(turns) FILTER (WHERE is_current) AS best,
                    min(turns) FILTER (WHERE is_current AND entry <= coalesce(hinted_after, entry))
                        AS best_unhinted,
                    min(par) AS par,
                    max(is_current AND hinted_after IS NOT NULL) AS is_hinted,
                    level IN (SELECT level FROM latest WHERE is_under_way) AS is_under_way
             FROM judged j
             LEFT JOIN results r ON r.session = j.session AND r.seat = j.seat
                 AND outcome = 'won' AND counts_for <> 'nothing' AND purpose <> 'test'
             GROUP BY level ORDER BY level"
        ));
        Ok(levels.bind(player).bind(None::<RevisionKey>).fetch_all(&self.pool).await?)
    }
}
