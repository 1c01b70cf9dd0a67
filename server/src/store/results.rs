//! The result of each try, as [`scoring::judge`] gives it, and what a player has won.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::LevelId;

use super::{Append, PlayerKey, Reader, Result, leaderboards};
use crate::scoring;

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

/// Judges entries that have just been logged, stores their results, and ranks the wins.
pub(super) async fn insert(db: &mut SqliteConnection, appends: &[Append]) -> sqlx::Result<()> {
    let mut rows = Vec::new();
    let mut wins = Vec::new();
    for append in appends {
        for (number, entry) in append.numbered() {
            for result in scoring::judge(&append.occasion, entry) {
                let outcome = result.outcome.to_string();
                let counts_for = result.counts_for.to_string();
                rows.push((append.session, number, result.seat, outcome, counts_for));
                wins.extend(result.may_rank().then_some((
                    append.session,
                    result.seat,
                    entry.turns,
                )));
            }
        }
    }
    if rows.is_empty() {
        return Ok(());
    }
    let insert = sqlx::query(
        "INSERT INTO results (session, seat, entry, outcome, counts_for, turns)
         SELECT session, value ->> 2, log.key, value ->> 3, value ->> 4, turns
         FROM json_each(?) CROSS JOIN log ON session = value ->> 0 AND number = value ->> 1",
    );
    insert.bind(AsJson(&rows)).execute(&mut *db).await?;
    leaderboards::rank_new_wins(db, &wins).await
}
