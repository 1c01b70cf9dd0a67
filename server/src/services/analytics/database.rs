//! Opening and writing the analytics database.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior, params_from_iter};

use super::indexing::SessionRows;
use super::schema;
use super::table::Row;
use crate::platform::data_folder::CHECKPOINT_WAIT;
use crate::store::FeedCursor;

/// How long to wait for another process to finish its batch.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// A read-only connection that goes on seeing the database as it first finds it.
pub fn snapshot(file: &Path) -> Result<Connection> {
    let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.execute_batch("BEGIN")?;
    Ok(db)
}

/// 0 for a database that has no tables yet.
pub fn version(db: &Connection) -> Result<i32> {
    Ok(db.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

pub fn cursor(db: &Connection) -> Result<FeedCursor> {
    let cursor = |row: &rusqlite::Row| Ok(FeedCursor { entry: row.get(0)?, change: row.get(1)? });
    Ok(db.query_row("SELECT entry, change FROM follower", [], cursor)?)
}

pub struct Database {
    db: Connection,
    salt_hash: String,
}

impl Database {
    /// Starts afresh unless the database is of this version, and of a log that reaches `end`.
    pub fn open(file: &Path, salt_hash: String, end: FeedCursor) -> Result<Self> {
        let db = Connection::open(file)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        // A power cut may lose the latest batches, and the cursor with them. They are then redone.
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        // A deleted player's pseudonym must not linger in the file's free space.
        db.execute_batch("PRAGMA secure_delete = ON")?;
        let mut database = Self { db, salt_hash };
        if !database.fits(end)? {
            database.clear()?;
        }
        Ok(database)
    }

    fn fits(&self, end: FeedCursor) -> Result<bool> {
        if version(&self.db)? != schema::VERSION {
            return Ok(false);
        }
        let salt_hash: String =
            self.db.query_row("SELECT salt_hash FROM follower", [], |row| row.get(0))?;
        let cursor = self.cursor()?;
        Ok(salt_hash == self.salt_hash && cursor.entry <= end.entry && cursor.change <= end.change)
    }

    pub fn clear(&mut self) -> Result<()> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut tables = db.prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        )?;
        let names: Vec<String> =
            tables.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        drop(tables);
        for name in names {
            db.execute_batch(&format!("DROP TABLE \"{name}\""))?;
        }
        db.execute_batch(&schema::definition())?;
        db.execute("INSERT INTO follower VALUES (?, 0, 0)", [&self.salt_hash])?;
        db.pragma_update(None, "user_version", schema::VERSION)?;
        Ok(db.commit()?)
    }

    /// Leaves the log as it is if a reader that needs it stays for longer than a moment.
    pub fn empty_wal(&self) -> Result<()> {
        self.db.busy_timeout(CHECKPOINT_WAIT)?;
        let emptied = self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        self.db.busy_timeout(BUSY_TIMEOUT)?;
        Ok(emptied?)
    }

    pub fn cursor(&self) -> Result<FeedCursor> {
        cursor(&self.db)
    }

    /// How many of a session's actions are stored.
    pub fn actions_of(&self, session: i64) -> Result<u32> {
        actions_of(&self.db, session)
    }

    /// Stores a batch together with the cursor after it, so a crash can count nothing twice. If
    /// another process has moved the cursor meanwhile, the batch is out of date and is dropped.
    pub fn store(
        &mut self,
        from: FeedCursor,
        to: FeedCursor,
        sessions: impl Iterator<Item = SessionRows>,
    ) -> Result<()> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let advance = "UPDATE follower SET entry = ?, change = ? WHERE entry = ? AND change = ?";
        if db.execute(advance, [to.entry, to.change, from.entry, from.change])? == 1 {
            for rows in sessions {
                store_session(&db, &rows)?;
            }
        }
        Ok(db.commit()?)
    }
}

fn actions_of(db: &Connection, session: i64) -> Result<u32> {
    let mut stored = db.prepare_cached("SELECT actions FROM sessions WHERE session = ?")?;
    Ok(stored.query_row([session], |row| row.get(0)).optional()?.unwrap_or(0))
}

/// Attempts are replaced, since the last may have gone on. So are the undos and redos that ended
/// the log, whose attempt depends on what follows them. Other actions and events never change.
fn store_session(db: &Connection, rows: &SessionRows) -> Result<()> {
    let session = rows.session.session;
    let stored = rows.entries.iter().take(actions_of(db, session)? as usize);
    let settled = stored.map(|(action, _)| action).rposition(|action| !action.is_retracing());
    db.prepare_cached("DELETE FROM attempts WHERE session = ?")?.execute([session])?;
    let new_entries = || rows.entries.iter().skip(settled.map_or(0, |last| last + 1));
    put(db, "REPLACE", [&rows.level])?;
    put(db, "REPLACE", [&rows.session])?;
    // REPLACE would override the conflict clauses in the triggers on `attempts`.
    put(db, "INSERT", &rows.attempts)?;
    put(db, "REPLACE", new_entries().map(|(action, _)| action))?;
    put(db, "REPLACE", new_entries().flat_map(|(_, events)| events))
}

fn put<'a, R: Row + 'a>(
    db: &Connection,
    verb: &str,
    rows: impl IntoIterator<Item = &'a R>,
) -> Result<()> {
    let places = vec!["?"; R::TABLE.columns.len()].join(", ");
    let sql = format!("{verb} INTO {} VALUES ({places})", R::TABLE.name);
    let mut insert = db.prepare_cached(&sql)?;
    for row in rows {
        insert.execute(params_from_iter(row.values()))?;
    }
    Ok(())
}
