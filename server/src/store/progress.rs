//! What a player has won, as the `results` table has it.

use sqlx::FromRow;
use turnstone_shared::api::LevelId;

use super::{PlayerKey, Reader, Result};

/// How a player has done on a level that they have opened.
#[derive(FromRow)]
pub struct ProgressRecord {
    pub level: LevelId,
    /// On any revision. The rest is of the current one.
    pub has_won: bool,
    pub best: Option<u32>,
    pub par: Option<u32>,
    pub is_hinted: bool,
}

impl Reader {
    pub async fn progress(&self, player: PlayerKey) -> Result<Vec<ProgressRecord>> {
        let levels = sqlx::query_as(
            "WITH played AS (
                 SELECT r.level, r.par, hinted_on IS NOT NULL AS is_hinted,
                        r.key = (SELECT revision FROM current_revisions WHERE level = r.level)
                            AS is_current,
                        (SELECT min(turns) FROM results
                         WHERE session = s.key AND seat = seats.seat
                           AND outcome = 'won' AND counts_for <> 'nothing') AS won_in
                 FROM seats
                 CROSS JOIN sessions s ON s.key = seats.session
                 CROSS JOIN revisions r ON r.key = s.revision
                 WHERE player = ?)
             SELECT level, count(won_in) > 0 AS has_won,
                    min(won_in) FILTER (WHERE is_current) AS best,
                    min(par) FILTER (WHERE is_current) AS par,
                    max(is_hinted AND is_current) AS is_hinted
             FROM played GROUP BY level ORDER BY level",
        );
        Ok(levels.bind(player).fetch_all(&self.pool).await?)
    }
}
