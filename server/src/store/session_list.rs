//! A player's list of their sessions.

use std::fmt;
use std::str::FromStr;

use sqlx::FromRow;
use turnstone_shared::api::{LevelId, LevelRef, Purpose, SessionId};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::Mode;

use super::{Paged, PlayerKey, Reader, Result, SessionKey};

#[derive(FromRow)]
pub struct ListedSession {
    key: SessionKey,
    pub id: SessionId,
    pub game: String,
    pub level: LevelId,
    pub level_name: String,
    pub revision: u32,
    pub purpose: Purpose,
    pub mode: Option<Mode>,
    /// The player's. In hot-seat, the first.
    pub seat: Seat,
    pub seq: u32,
    /// For the first seat, as in the log.
    pub status: Status,
    pub has_won: bool,
    pub is_superseded: bool,
    pub closed: bool,
    pub withdrawn: bool,
    pub updated_at: i64,
}

/// Which sessions to list. What is `None` lets all through.
pub struct SessionSelection {
    /// A level's id, or a playtest's code for the sessions that came by it.
    pub level: Option<LevelRef>,
    pub purpose: Option<Purpose>,
}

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
    /// The player's sessions, the most recently played first.
    pub async fn sessions_of(
        &self,
        player: PlayerKey,
        selection: &SessionSelection,
        after: Option<SessionCursor>,
        limit: u16,
    ) -> Result<Paged<ListedSession>> {
        let mut rows: Vec<ListedSession> = sqlx::query_as(
            "WITH page AS MATERIALIZED (
                 SELECT s.key, s.id, s.mode, s.purpose, s.closed_at IS NOT NULL AS closed, seats.seat,
                        r.level, r.name AS level_name, r.number AS revision, r.scored_as,
                        coalesce(last.status, 'playing') AS status,
                        coalesce(last.at, s.created_at) AS updated_at
                 FROM seats
                 JOIN sessions s ON s.key = seats.session
                 JOIN revisions r ON r.key = s.revision
                 LEFT JOIN log last ON last.session = s.key
                     AND last.number = (SELECT max(number) FROM log WHERE session = s.key)
                 WHERE player = ?1 AND (?6 IS NULL OR s.purpose = ?6)
                   AND (?2 IS NULL OR r.level = ?2 OR s.purpose = 'playtest'
                        AND s.revision = (SELECT revision FROM playtests WHERE code = ?2))
                   AND (s.mode IS NOT 'hotSeat' OR seats.seat = 0)
                   AND (?3 IS NULL OR (updated_at, s.key) < (?3, ?4))
                 ORDER BY updated_at DESC, s.key DESC LIMIT ?5)
             SELECT page.*, levels.game,
                    EXISTS (SELECT 1 FROM results
                            WHERE session = page.key AND seat = page.seat AND outcome = 'won')
                        AS has_won,
                    page.purpose = 'play' AND page.scored_as <> (
                        SELECT scored_as FROM revisions WHERE key = (
                            SELECT revision FROM current_revisions WHERE level = page.level))
                        AS is_superseded,
                    closed AND page.mode IS 'online'
                        AND (SELECT count(*) FROM seats WHERE session = page.key) < 2 AS withdrawn,
                    (SELECT count(*) FROM log
                     WHERE session = page.key AND actor IN ('player', 'clock')
                       AND (log.seat = page.seat OR page.mode IS 'hotSeat')) AS seq
             FROM page JOIN levels ON levels.id = page.level
             ORDER BY updated_at DESC, page.key DESC",
        )
        .bind(player)
        .bind(selection.level.as_ref().map(LevelRef::to_string))
        .bind(after.map(|cursor| cursor.updated_at))
        .bind(after.map(|cursor| cursor.key))
        .bind(u32::from(limit) + 1)
        .bind(selection.purpose)
        .fetch_all(&self.pool)
        .await?;
        let has_more = rows.len() > limit.into();
        rows.truncate(limit.into());
        let cursor =
            |last: &ListedSession| SessionCursor { updated_at: last.updated_at, key: last.key };
        let next = rows.last().filter(|_| has_more).map(|last| cursor(last).to_string());
        Ok(Paged { rows, next })
    }
}
