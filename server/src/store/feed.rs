//! The sessions that have changed since a reader last looked, for analytics.

use std::collections::BTreeMap;

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};
use turnstone_shared::contest::Difficulty;
use turnstone_shared::game::Seat;
use turnstone_shared::replay::Entry;

use super::{Reader, Result, SessionTerms, columns};

const ENTRIES_AT_ONCE: u32 = 10_000;
const CHANGES_AT_ONCE: u32 = 500;

/// Leaves out what analysts must not see (drafts, running dailies and contests that still have
/// secrets), and forks, whose opening moves are another's.
macro_rules! is_for_analysis {
    () => {
        "purpose IN ('play', 'playtest', 'daily') AND (mode IS NULL OR closed_at IS NOT NULL)
         AND revision NOT IN (SELECT revision FROM dailies WHERE NOT released)"
    };
}

/// A [`Touch`] for each session in some rows of `key`, `session` and `number`.
macro_rules! touches_in {
    ($rows:literal) => {
        concat!(
            "SELECT min(t.key) AS first, max(t.key) AS last, session, max(number) AS number, iif(",
            is_for_analysis!(),
            ", (SELECT coalesce(max(number), 0) FROM log WHERE session = s.key), 0) AS length FROM (",
            $rows,
            ") t CROSS JOIN sessions s ON s.key = session GROUP BY session ORDER BY first"
        )
    };
}

/// How far a reader has followed the log, and the changes beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeedCursor {
    pub entry: i64,
    pub change: i64,
}

/// What comes next after a cursor, each list in the order of `first`.
pub struct Feed {
    pub entries: Vec<Touch>,
    pub changes: Vec<Touch>,
}

/// The rows of one session in a stretch of the log, or of the changes.
#[derive(FromRow)]
pub struct Touch {
    /// The keys of the first and last of them.
    pub first: i64,
    pub last: i64,
    pub session: i64,
    /// The last one's place in the session's log. `None` for changes.
    pub number: Option<u32>,
    /// How many entries [`Reader::sessions_for_analysis`] would read for the session.
    pub length: u32,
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

    pub async fn feed(&self, cursor: FeedCursor) -> Result<Feed> {
        let entries = sqlx::query_as(touches_in!(
            "SELECT key, session, number FROM log WHERE key > ? ORDER BY key LIMIT ?"
        ));
        let changes = sqlx::query_as(touches_in!(
            "SELECT *, NULL AS number FROM session_changes WHERE key > ? ORDER BY key LIMIT ?"
        ));
        Ok(Feed {
            entries: entries.bind(cursor.entry).bind(ENTRIES_AT_ONCE).fetch_all(&self.pool).await?,
            changes: changes
                .bind(cursor.change)
                .bind(CHANGES_AT_ONCE)
                .fetch_all(&self.pool)
                .await?,
        })
    }

    /// Those of the sessions that analysts may see.
    pub async fn sessions_for_analysis(&self, keys: &[i64]) -> Result<Vec<FeedSession>> {
        let mut db = self.pool.begin().await?;
        let rows = sqlx::query(concat!(
            "SELECT * FROM sessions WHERE key IN (SELECT value FROM json_each(?)) AND ",
            is_for_analysis!()
        ));
        let mut sessions = BTreeMap::new();
        for row in rows.bind(serde_json::json!(keys).to_string()).fetch_all(&mut *db).await? {
            let (key, terms) = (row.try_get("key")?, FromRow::from_row(&row)?);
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

type AddPart = fn(&mut FeedSession, SqliteRow) -> sqlx::Result<()>;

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
    // A whole log as one row, since each row that crosses from SQLite's thread is costly.
    (
        "SELECT value AS session,
                (SELECT json_group_array(
                     json_array(seat, actor, at, json(action), status, turns, hex(digest)))
                 FROM (SELECT * FROM log WHERE session = value ORDER BY number)) AS log
         FROM json_each(?)",
        |session, row| columns::parsed(&row, "log").map(|log| session.log = log),
    ),
];
