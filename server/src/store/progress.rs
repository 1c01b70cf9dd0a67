//! What a player has played and won. None of it is stored: it is read from the log.

use std::fmt;
use std::str::FromStr;

use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use turnstone_shared::api::{Page, Progress, SessionSummary, stars};
use turnstone_shared::game::Status;

use super::{PlayerKey, Reader, Result, SessionKey, columns};

/// The last session of a page, after which the next page starts.
#[derive(Clone, Copy, Debug)]
pub struct SessionCursor {
    updated_at: i64,
    key: SessionKey,
}

impl fmt::Display for SessionCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.updated_at, self.key.0)
    }
}

impl FromStr for SessionCursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (updated_at, key) = text.split_once('.').unwrap_or_default();
        Ok(Self { updated_at: updated_at.parse()?, key: SessionKey(key.parse()?) })
    }
}

impl Reader {
    /// A row for each level that the player has opened. Neither beating oneself in hot-seat nor
    /// finishing a fork is a win.
    pub async fn progress(&self, player: PlayerKey) -> Result<Vec<Progress>> {
        let levels = sqlx::query(
            "WITH played AS (
                 SELECT r.level, r.par,
                        r.key = (SELECT revision FROM current_revisions WHERE level = r.level)
                            AS is_current,
                        (SELECT min(turns) FROM log
                         WHERE session = s.key AND status <> 'playing'
                           AND status = iif(seats.seat = 0, 'won', 'lost')
                           AND s.mode IS NOT 'hotSeat' AND s.purpose <> 'fork') AS won_in,
                        EXISTS (SELECT 1 FROM hints WHERE session = s.key) AS hinted
                 FROM seats
                 JOIN sessions s ON s.key = seats.session
                 JOIN revisions r ON r.key = s.revision
                 WHERE player = ?)
             SELECT level, count(won_in) > 0 AS won,
                    min(won_in) FILTER (WHERE is_current) AS best,
                    min(par) FILTER (WHERE is_current) AS par,
                    max(hinted AND is_current) AS hinted
             FROM played GROUP BY level ORDER BY level",
        );
        Ok(levels.bind(player).try_map(progress).fetch_all(&self.pool).await?)
    }

    /// The player's sessions, the most recently played first.
    pub async fn sessions_of(
        &self,
        player: PlayerKey,
        level: Option<&str>,
        after: Option<SessionCursor>,
        limit: u16,
    ) -> Result<Page<SessionSummary>> {
        let mut rows = sqlx::query(
            "WITH page AS MATERIALIZED (
                 SELECT s.key, s.id, s.mode, s.purpose, s.closed_at IS NOT NULL AS closed, seats.seat,
                        r.level, r.name, r.number,
                        coalesce(last.status, 'playing') AS status,
                        coalesce(last.at, s.created_at) AS updated_at
                 FROM seats
                 JOIN sessions s ON s.key = seats.session
                 JOIN revisions r ON r.key = s.revision
                 LEFT JOIN log last ON last.session = s.key
                     AND last.number = (SELECT max(number) FROM log WHERE session = s.key)
                 WHERE player = ?1 AND (?2 IS NULL OR r.level = ?2)
                   AND (s.mode IS NOT 'hotSeat' OR seats.seat = 0)
                   AND (?3 IS NULL OR (updated_at, s.key) < (?3, ?4))
                 ORDER BY updated_at DESC, s.key DESC LIMIT ?5)
             SELECT page.*, levels.game,
                    (SELECT count(*) FROM log
                     WHERE session = page.key AND actor IN ('player', 'clock')
                       AND (log.seat = page.seat OR page.mode IS 'hotSeat')) AS seq
             FROM page JOIN levels ON levels.id = page.level
             ORDER BY updated_at DESC, page.key DESC",
        )
        .bind(player)
        .bind(level)
        .bind(after.map(|cursor| cursor.updated_at))
        .bind(after.map(|cursor| cursor.key))
        .bind(u32::from(limit) + 1)
        .try_map(summary)
        .fetch_all(&self.pool)
        .await?;
        let has_more = rows.len() > limit.into();
        rows.truncate(limit.into());
        let next = rows.last().filter(|_| has_more).map(|(cursor, _)| cursor.to_string());
        Ok(Page { items: rows.into_iter().map(|(_, session)| session).collect(), next })
    }
}

fn progress(row: SqliteRow) -> sqlx::Result<Progress> {
    let (won, best): (bool, Option<u32>) = (row.try_get("won")?, row.try_get("best")?);
    let par = row.try_get("par")?;
    Ok(Progress {
        level: row.try_get("level")?,
        won,
        best,
        // A win of an earlier revision cannot be held against this par, but keeps its first star.
        stars: best.map_or(won.into(), |turns| stars(turns, par)),
        hinted: row.try_get("hinted")?,
    })
}

fn summary(row: SqliteRow) -> sqlx::Result<(SessionCursor, SessionSummary)> {
    let status = match (columns::word(&row, "status")?, row.try_get::<u8, _>("seat")?) {
        (Status::Won, 1) => Status::Lost,
        (Status::Lost, 1) => Status::Won,
        (status, _) => status,
    };
    let summary = SessionSummary {
        id: row.try_get("id")?,
        game: row.try_get("game")?,
        level: row.try_get("level")?,
        level_name: row.try_get("name")?,
        revision: row.try_get("number")?,
        purpose: columns::word(&row, "purpose")?,
        seq: row.try_get("seq")?,
        status,
        closed: row.try_get("closed")?,
        mode: columns::word(&row, "mode")?,
        updated_at: row.try_get("updated_at")?,
    };
    Ok((SessionCursor { updated_at: summary.updated_at, key: row.try_get("key")? }, summary))
}
