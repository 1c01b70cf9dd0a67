//! The log of actions, from which everything else about play is derived.

use rusqlite::{Connection, params};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use turnstone_shared::digest::Digest;
use turnstone_shared::game::Seat;
use turnstone_shared::replay::Entry;

use super::columns::{self, Word};
use super::{Reader, Result, SessionKey};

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

fn entry(row: SqliteRow) -> sqlx::Result<Entry> {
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

pub(super) fn insert(db: &Connection, append: &Append) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO log (session, number, seat, actor, at, action, status, turns, digest)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (number, entry) in (append.after + 1..).zip(&append.entries) {
        insert.execute(params![
            append.session.0,
            number,
            entry.seat.0,
            Word(entry.actor),
            entry.at,
            entry.action.get(),
            Word(entry.status),
            entry.turns,
            &entry.digest.0[..],
        ])?;
    }
    if let Some(last) = append.entries.last().filter(|_| append.closes) {
        let mut close = db.prepare_cached("UPDATE sessions SET closed_at = ? WHERE key = ?")?;
        close.execute([last.at, append.session.0])?;
    }
    Ok(())
}
