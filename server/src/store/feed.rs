//! The sessions that have changed since a reader last looked, for analytics.
//!
//! A reader follows two tables: `log`, and `session_changes` for all else that alters what it shows
//! of a session. So a write that changes a session's seats, hints or proof must add a row there.

use serde::{Deserialize, Serialize};
use sqlx::types::Json as AsJson;
use sqlx::{FromRow, Row, SqliteConnection};
use turnstone_shared::api::{PlayerId, Rating, SessionId};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::replay::Entry;

use super::{PlayerKey, Reader, Result, RevisionKey, SessionSetup};

const ENTRIES_AT_ONCE: u32 = 10_000;
const CHANGES_AT_ONCE: u32 = 500;

/// Leaves out what analysts must not see (drafts, running dailies, puzzles of training and
/// contests that still have secrets), forks, whose opening moves are another's, and what is erased.
macro_rules! is_for_analysis {
    () => {
        "purpose IN ('play', 'playtest', 'daily') AND (mode IS NULL OR closed_at IS NOT NULL)
         AND NOT erased AND revision NOT IN (SELECT revision FROM dailies WHERE NOT released)"
    };
}

/// The [`SessionActivity`] of each session in some rows of `key`, `session` and `number`.
macro_rules! activity_in {
    ($rows:literal) => {
        concat!(
            "SELECT t.*, iif(",
            is_for_analysis!(),
            ", (SELECT coalesce(max(number), 0) FROM log WHERE session = s.key), 0) AS length
             FROM (SELECT min(key) AS first, max(key) AS last, session, max(number) AS number FROM (",
            $rows,
            ") GROUP BY session) t CROSS JOIN sessions s ON s.key = session ORDER BY first"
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
    pub entries: Vec<SessionActivity>,
    pub changes: Vec<SessionActivity>,
}

impl Feed {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.changes.is_empty()
    }

    /// Whether a reader that has come so far has more to read at once.
    pub fn goes_on_after(&self, cursor: FeedCursor) -> bool {
        let goes_on = |activities: &[SessionActivity], cursor: i64, at_once: u32| {
            let last = activities.iter().map(|activity| activity.last).max();
            let ends = activities.first().map(|activity| activity.first).zip(last);
            ends.is_some_and(|(first, last)| last > cursor || last - first + 1 >= at_once.into())
        };
        goes_on(&self.entries, cursor.entry, ENTRIES_AT_ONCE)
            || goes_on(&self.changes, cursor.change, CHANGES_AT_ONCE)
    }
}

/// The rows of one session in a stretch of the log, or of the changes.
#[derive(FromRow)]
pub struct SessionActivity {
    /// The keys of the first and last of them.
    pub first: i64,
    pub last: i64,
    pub session: i64,
    /// The last one's place in the session's log. `None` for changes.
    pub number: Option<u32>,
    /// The length of the session's log, or 0 if it is not for analysis.
    pub length: u32,
}

/// At most so many entries of a session's log, after its first few.
#[derive(Clone, Copy, Serialize)]
pub struct Stretch {
    pub session: i64,
    pub after: u32,
    pub most: u32,
}

#[derive(FromRow)]
pub struct FeedSession {
    pub key: i64,
    #[sqlx(flatten)]
    pub setup: SessionSetup,
    #[sqlx(json)]
    pub seats: Vec<FeedSeat>,
    /// For each hint, the length of the log when it was given.
    #[sqlx(json)]
    pub hints: Vec<u32>,
    /// Of its whole log.
    pub length: u32,
    /// The stretch of it that was asked for.
    #[sqlx(json)]
    pub entries: Vec<Entry>,
}

/// A session that is damaged fails alone, and is still known by its key.
pub type KeyedSession = (i64, Result<FeedSession>);

#[derive(Deserialize)]
pub struct FeedSeat {
    pub seat: Seat,
    /// `None` for a bot, and for a player who was deleted.
    pub player: Option<PlayerId>,
    pub bot: Option<BotSkill>,
    /// Whom the bot stands in for, in a simulated population.
    pub simulated_player: Option<String>,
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
        let entries = sqlx::query_as(activity_in!(
            "SELECT key, session, number FROM log WHERE key > ? ORDER BY key LIMIT ?"
        ));
        let changes = sqlx::query_as(activity_in!(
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
    pub async fn sessions_for_analysis(&self, stretches: &[Stretch]) -> Result<Vec<KeyedSession>> {
        // Each comes as one row, since every row that crosses from SQLite's thread is costly. The
        // inner arrays hold the fields of their structs, in order. Entries are put together as
        // text, since SQLite's JSON functions would fail the whole query for one bad action.
        let sessions = sqlx::query(concat!(
            r#"SELECT s.*,
                    (SELECT json_group_array(json_array(seat, p.id, bot, simulated_player) ORDER BY seat)
                     FROM seats LEFT JOIN players p ON p.key = player WHERE session = s.key) AS seats,
                    (SELECT json_group_array(after_entry) FROM hints WHERE session = s.key) AS hints,
                    (SELECT coalesce(max(number), 0) FROM log WHERE session = s.key) AS length,
                    (SELECT concat('[', group_concat(format('[%d,"%s",%d,%s,"%s",%d,"%s"]',
                                seat, actor, at, action, status, turns, hex(digest))), ']')
                     FROM (SELECT * FROM log WHERE session = s.key AND number > skipped
                               AND number <= skipped + most ORDER BY number)) AS entries
             FROM (SELECT value ->> 'session' AS wanted, value ->> 'after' AS skipped,
                          value ->> 'most' AS most FROM jsonb_each(?))
             CROSS JOIN sessions s ON s.key = wanted WHERE "#,
            is_for_analysis!()
        ));
        let rows = sessions.bind(AsJson(stretches)).fetch_all(&self.pool).await?;
        let read =
            |row| Ok((Row::try_get(row, "key")?, FeedSession::from_row(row).map_err(Into::into)));
        rows.iter().map(read).collect()
    }

    /// The id of the session that analytics knows by its key.
    pub async fn analysed_session_id(&self, key: i64) -> Result<Option<SessionId>> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE key = ?");
        Ok(id.bind(key).fetch_optional(&self.pool).await?)
    }
}

/// Has analytics read each of a player's sessions again.
pub(super) async fn note_sessions_of(
    db: &mut SqliteConnection,
    player: PlayerKey,
) -> sqlx::Result<()> {
    let note = sqlx::query(
        "INSERT INTO session_changes (session) SELECT DISTINCT session FROM seats WHERE player = ?",
    );
    note.bind(player).execute(db).await.map(drop)
}

/// For a revision that is about to get this par and difficulty. Analytics reads them with its
/// sessions, so if either is new it reads one of those again.
pub(super) async fn note_proof(
    db: &mut SqliteConnection,
    revision: RevisionKey,
    par: Option<u32>,
    difficulty: Option<Rating>,
) -> sqlx::Result<()> {
    let note = sqlx::query(concat!(
        "INSERT INTO session_changes (session)
         SELECT key FROM sessions
         WHERE revision = (SELECT key FROM revisions
                           WHERE key = ? AND (par, difficulty) IS NOT (?, ?)) AND ",
        is_for_analysis!(),
        " LIMIT 1"
    ));
    note.bind(revision).bind(par).bind(difficulty).execute(db).await.map(drop)
}
