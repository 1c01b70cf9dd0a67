//! The sessions that have changed since a reader last looked, for analytics.

use std::collections::BTreeMap;

use sqlx::Row;
use turnstone_shared::contest::Difficulty;
use turnstone_shared::game::Seat;
use turnstone_shared::replay::Entry;

use super::{Reader, Result, SessionTerms, columns, log};

const ENTRIES_AT_ONCE: u32 = 10_000;
const CHANGES_AT_ONCE: u32 = 500;

/// How far a reader has followed the log, and the changes beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeedCursor {
    pub entry: i64,
    pub change: i64,
}

pub struct FeedSession {
    pub key: i64,
    pub terms: SessionTerms,
    pub seats: Vec<FeedSeat>,
    /// For each hint, the length of the log when it was given.
    pub hints: Vec<u32>,
    pub log: Vec<Entry>,
}

pub struct FeedSeat {
    pub seat: Seat,
    /// `None` for a bot, and for a player who was deleted.
    pub player: Option<String>,
    pub bot: Option<Difficulty>,
}

impl Reader {
    pub async fn salt(&self) -> Result<Vec<u8>> {
        Ok(sqlx::query_scalar("SELECT salt FROM site").fetch_one(&self.pool).await?)
    }

    pub async fn end_of_feed(&self) -> Result<FeedCursor> {
        let ends = sqlx::query_as(
            "SELECT (SELECT coalesce(max(key), 0) FROM log),
                    (SELECT coalesce(max(key), 0) FROM session_changes)",
        );
        let (entry, change) = ends.fetch_one(&self.pool).await?;
        Ok(FeedCursor { entry, change })
    }

    /// Some of the sessions that changed after `cursor`, and the cursor after them.
    pub async fn feed(&self, cursor: FeedCursor) -> Result<(FeedCursor, Vec<FeedSession>)> {
        let touched = async |sql: &'static str, after: i64, most: u32| {
            let rows: Vec<(i64, i64)> =
                sqlx::query_as(sql).bind(after).bind(most).fetch_all(&self.pool).await?;
            Ok::<_, sqlx::Error>((rows.last().map_or(after, |row| row.0), rows))
        };
        let entries = "SELECT key, session FROM log WHERE key > ? ORDER BY key LIMIT ?";
        let changes = "SELECT key, session FROM session_changes WHERE key > ? ORDER BY key LIMIT ?";
        let (entry, entries) = touched(entries, cursor.entry, ENTRIES_AT_ONCE).await?;
        let (change, changes) = touched(changes, cursor.change, CHANGES_AT_ONCE).await?;
        let mut keys: Vec<i64> = entries.into_iter().chain(changes).map(|row| row.1).collect();
        keys.sort_unstable();
        keys.dedup();
        Ok((FeedCursor { entry, change }, self.sessions_for_analysis(&keys).await?))
    }

    /// Leaves out what analysts must not see (drafts, running dailies and contests that still have
    /// secrets), and forks, whose opening moves are another's.
    pub async fn sessions_for_analysis(&self, keys: &[i64]) -> Result<Vec<FeedSession>> {
        let mut db = self.pool.begin().await?;
        let rows = sqlx::query(
            "SELECT * FROM sessions WHERE key IN (SELECT value FROM json_each(?))
               AND purpose IN ('play', 'playtest', 'daily') AND (mode IS NULL OR closed_at IS NOT NULL)
               AND revision NOT IN (SELECT revision FROM dailies WHERE NOT released)",
        );
        let mut sessions = BTreeMap::new();
        for row in rows.bind(serde_json::json!(keys).to_string()).fetch_all(&mut *db).await? {
            let (key, terms) = (row.try_get("key")?, sqlx::FromRow::from_row(&row)?);
            sessions.insert(
                key,
                FeedSession { key, terms, seats: Vec::new(), hints: Vec::new(), log: Vec::new() },
            );
        }
        let keys = serde_json::json!(sessions.keys().collect::<Vec<_>>()).to_string();
        for (sql, add) in PARTS {
            for row in sqlx::query(sql).bind(&keys).fetch_all(&mut *db).await? {
                if let Some(session) = sessions.get_mut(&row.try_get::<i64, _>("session")?) {
                    add(session, row)?;
                }
            }
        }
        Ok(sessions.into_values().collect())
    }

    /// The id of the session that analytics knows by its key.
    pub async fn session_id(&self, key: i64) -> Result<Option<String>> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE key = ?");
        Ok(id.bind(key).fetch_optional(&self.pool).await?)
    }
}

type AddPart = fn(&mut FeedSession, sqlx::sqlite::SqliteRow) -> sqlx::Result<()>;

/// A query for each kind of row that belongs to a session, and where such a row goes.
const PARTS: [(&str, AddPart); 3] = [
    (
        "SELECT session, seat, bot, id FROM seats LEFT JOIN players ON key = player
         WHERE session IN (SELECT value FROM json_each(?)) ORDER BY session, seat",
        |session, row| {
            let (seat, player) = (Seat(row.try_get("seat")?), row.try_get("id")?);
            session.seats.push(FeedSeat { seat, player, bot: columns::word(&row, "bot")? });
            Ok(())
        },
    ),
    (
        "SELECT session, after_entry FROM hints WHERE session IN (SELECT value FROM json_each(?))",
        |session, row| row.try_get("after_entry").map(|after| session.hints.push(after)),
    ),
    (
        "SELECT * FROM log WHERE session IN (SELECT value FROM json_each(?)) ORDER BY session, number",
        |session, row| log::entry(row).map(|entry| session.log.push(entry)),
    ),
];
