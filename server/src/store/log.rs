//! The log of actions, from which everything else about play is derived.

use sqlx::sqlite::SqliteRow;
use sqlx::{QueryBuilder, Row, SqliteConnection};
use turnstone_shared::digest::Digest;
use turnstone_shared::game::Seat;
use turnstone_shared::replay::Entry;

use super::columns::{self, Word};
use super::{Reader, Result, SessionKey};

/// Each count of rows is a statement of its own, and all of them should stay prepared.
const ROWS_PER_STATEMENT: usize = 32;

/// Entries that are stored together or not at all.
pub struct Append {
    pub session: SessionKey,
    /// How many entries the session's log holds before these.
    pub after: u32,
    pub entries: Vec<Entry>,
    /// Whether no entry can follow these.
    pub closes: bool,
}

impl Reader {
    pub async fn log(&self, session: SessionKey) -> Result<Vec<Entry>> {
        let entries = sqlx::query(
            "SELECT seat, actor, at, action, status, turns, digest
             FROM log WHERE session = ? ORDER BY number",
        );
        Ok(entries.bind(session).try_map(entry).fetch_all(&self.pool).await?)
    }
}

pub(super) fn entry(row: SqliteRow) -> sqlx::Result<Entry> {
    let digest: &[u8] = row.try_get("digest")?;
    Ok(Entry {
        seat: Seat(row.try_get("seat")?),
        actor: columns::word(&row, "actor")?,
        at: row.try_get("at")?,
        action: columns::json(&row, "action")?,
        status: columns::word(&row, "status")?,
        turns: row.try_get("turns")?,
        digest: Digest(digest.try_into().map_err(sqlx::Error::decode)?),
    })
}

pub(super) async fn insert(db: &mut SqliteConnection, appends: &[Append]) -> sqlx::Result<()> {
    let mut rows = Vec::new();
    for append in appends {
        let numbered = (append.after + 1..).zip(&append.entries);
        rows.extend(numbered.map(|(number, entry)| (append.session, number, entry)));
    }
    for chunk in rows.chunks(ROWS_PER_STATEMENT) {
        let mut statement = QueryBuilder::new(
            "INSERT INTO log (session, number, seat, actor, at, action, status, turns, digest) ",
        );
        statement.push_values(chunk, |mut row, &(session, number, entry)| {
            row.push_bind(session)
                .push_bind(number)
                .push_bind(entry.seat.0)
                .push_bind(Word(entry.actor))
                .push_bind(entry.at)
                .push_bind(entry.action.get())
                .push_bind(Word(entry.status))
                .push_bind(entry.turns)
                .push_bind(&entry.digest.0[..]);
        });
        statement.build().execute(&mut *db).await?;
    }
    for append in appends {
        if let Some(last) = append.entries.last().filter(|_| append.closes) {
            let close = sqlx::query("UPDATE sessions SET closed_at = ? WHERE key = ?");
            close.bind(last.at).bind(append.session).execute(&mut *db).await?;
        }
    }
    Ok(())
}
