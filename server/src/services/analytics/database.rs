//! Opening and writing the analytics database.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rusqlite::{
    CachedStatement, Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Transaction,
    TransactionBehavior, ffi, params_from_iter,
};

use super::schema::{ActionRow, EventRow};
use super::table::Row;
use super::tracker::{EntryRows, SessionRows};
use super::{levels, schema};
use crate::platform::data_folder::{DAMAGED_ANALYTICS, WAL_BYTES, if_present};
use crate::store::FeedCursor;

/// How long to wait for another process to finish its batch.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long emptying the write-ahead log waits for its readers.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(250);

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

/// Tells one site from another.
pub fn salt_hash(db: &Connection) -> Result<String> {
    Ok(db.query_row("SELECT salt_hash FROM follower", [], |row| row.get(0))?)
}

pub fn is_damage(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<rusqlite::Error>());
    causes.any(|cause| {
        matches!(
            cause.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        )
    })
}

pub struct Database {
    db: Connection,
    file: PathBuf,
    salt_hash: String,
}

impl Database {
    /// Starts afresh unless the database is whole, of this version, and of a log that reaches `end`.
    pub fn open(file: &Path, salt_hash: String, end: FeedCursor) -> Result<Self> {
        let mut database = Self { db: Connection::open(file)?, file: file.to_owned(), salt_hash };
        match database.prepare(end) {
            Err(error) if is_damage(&error) => database.replace(&error)?,
            outcome => outcome?,
        }
        Ok(database)
    }

    /// Sets a damaged file aside, and starts an empty one.
    pub fn replace(&mut self, damage: &anyhow::Error) -> Result<()> {
        let aside = self.file.with_file_name(DAMAGED_ANALYTICS);
        tracing::warn!(%damage, aside = %aside.display(), "building the damaged analytics again");
        // Closing deletes the write-ahead log by name, so it must come before there is a new one.
        self.db = Connection::open_in_memory()?;
        fs::rename(&self.file, aside)?;
        for extension in ["db-wal", "db-shm"] {
            if_present(fs::remove_file(self.file.with_extension(extension)))?;
        }
        self.db = Connection::open(&self.file)?;
        self.prepare(FeedCursor::default())
    }

    /// Reads the whole file, and fails as [damage](is_damage) if it finds any.
    pub fn check(&self) -> Result<()> {
        // This connection's cache could hide it.
        let db = snapshot(&self.file)?;
        let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        let damage = ffi::Error::new(ffi::SQLITE_CORRUPT);
        if finding == "ok" {
            Ok(())
        } else {
            Err(rusqlite::Error::SqliteFailure(damage, Some(finding)))?
        }
    }

    fn prepare(&mut self, end: FeedCursor) -> Result<()> {
        self.db.busy_timeout(BUSY_TIMEOUT)?;
        // A power cut may lose the latest batches, and the cursor with them. They are then redone.
        self.db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        // A deleted player's pseudonym must not linger in the file's free space.
        self.db.execute_batch("PRAGMA secure_delete = ON")?;
        self.db.pragma_update(None, "journal_size_limit", WAL_BYTES)?;
        self.db.set_prepared_statement_cache_capacity(32);
        if self.fits(end)? { Ok(()) } else { self.clear() }
    }

    fn fits(&self, end: FeedCursor) -> Result<bool> {
        if version(&self.db)? != schema::VERSION {
            return Ok(false);
        }
        let salt_hash = salt_hash(&self.db)?;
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

    pub fn has_backlog(&self) -> Result<bool> {
        Ok(self.db.query_row("SELECT EXISTS (SELECT 1 FROM backlog)", [], |row| row.get(0))?)
    }

    /// For a write that does not depend on the cursor.
    pub fn write<T>(&mut self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let output = change(&db)?;
        db.commit()?;
        Ok(output)
    }

    pub fn connection(&self) -> &Connection {
        &self.db
    }

    /// A batch is stored together with the cursor after it, so a crash can count nothing twice.
    /// `None` if another process has moved the cursor meanwhile, and the batch is out of date.
    pub fn update(&mut self, from: FeedCursor, to: FeedCursor) -> Result<Option<Update<'_>>> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let advance = "UPDATE follower SET entry = ?, change = ? WHERE entry = ? AND change = ?";
        let is_current = db.execute(advance, [to.entry, to.change, from.entry, from.change])? == 1;
        Ok(is_current.then_some(Update(db)))
    }
}

/// The transaction of one batch.
pub struct Update<'a>(Transaction<'a>);

impl Update<'_> {
    pub fn actions_of(&self, session: i64) -> Result<u32> {
        actions_of(&self.0, session)
    }

    pub fn attempts_of(&self, session: i64) -> Result<usize> {
        let sql = "SELECT coalesce(max(attempt), 0) FROM attempts WHERE session = ?";
        let count: u32 = self.0.prepare_cached(sql)?.query_row([session], |row| row.get(0))?;
        Ok(count as usize)
    }

    pub fn entry_writer(&self) -> Result<EntryWriter<'_>> {
        let actions = statement::<ActionRow>(&self.0, "REPLACE")?;
        let events = statement::<EventRow>(&self.0, "REPLACE")?;
        Ok(EntryWriter { update: self, actions, events })
    }

    pub fn put_session(&self, rows: &SessionRows) -> Result<()> {
        let outdated = (rows.session.session, rows.attempts_kept as u32);
        self.execute("DELETE FROM attempts WHERE session = ? AND attempt > ?", outdated)?;
        levels::put_level(&self.0, &rows.level)?;
        put(&self.0, "REPLACE", [&rows.session])?;
        // REPLACE would override the conflict clauses in the triggers on `attempts`.
        put(&self.0, "INSERT", &rows.attempts)
    }

    /// For a session whose seats or hints have changed. If it was set aside, it gets another try.
    pub fn forget_attempts(&self, session: i64) -> Result<()> {
        self.execute("DELETE FROM attempts WHERE session = ?", [session])?;
        self.execute("DELETE FROM unreadable WHERE session = ?", [session])
    }

    /// Removes a session's rows, and keeps its later entries out.
    pub fn set_aside(&self, session: i64, reason: &str) -> Result<()> {
        self.remove(session)?;
        self.execute("REPLACE INTO unreadable VALUES (?, ?)", (session, reason))
    }

    /// Leaves the tables as if a session had never been read.
    pub fn remove(&self, session: i64) -> Result<()> {
        self.execute(
            "DELETE FROM levels
             WHERE (level, revision) = (SELECT level, revision FROM sessions WHERE session = ?1)
               AND NOT EXISTS (SELECT 1 FROM sessions s WHERE session <> ?1
                                   AND (s.level, s.revision) = (levels.level, levels.revision))",
            [session],
        )?;
        for table in schema::TABLES.iter().filter(|table| table.is_by_session()) {
            self.execute(&format!("DELETE FROM {} WHERE session = ?", table.name), [session])?;
        }
        self.leave_backlog(session)
    }

    /// The sessions that are set aside or in the backlog.
    pub fn held_up(&self) -> Result<HashSet<i64>> {
        let sql = "SELECT session FROM backlog UNION ALL SELECT session FROM unreadable";
        Ok(self
            .0
            .prepare_cached(sql)?
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    /// A session and its goal.
    pub fn first_in_backlog(&self) -> Result<Option<(i64, u32)>> {
        let sql = "SELECT session, goal FROM backlog ORDER BY place LIMIT 1";
        Ok(self.0.query_row(sql, [], |row| row.try_into()).optional()?)
    }

    /// Puts a session last.
    pub fn join_backlog(&self, session: i64, goal: u32) -> Result<()> {
        self.execute("REPLACE INTO backlog (session, goal) VALUES (?, ?)", (session, goal))
    }

    pub fn leave_backlog(&self, session: i64) -> Result<()> {
        self.execute("DELETE FROM backlog WHERE session = ?", [session])
    }

    pub fn commit(self) -> Result<()> {
        Ok(self.0.commit()?)
    }

    fn execute(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

/// Keeps its statements, since finding one in the cache costs a good part of running it.
pub struct EntryWriter<'a> {
    update: &'a Update<'a>,
    actions: CachedStatement<'a>,
    events: CachedStatement<'a>,
}

impl EntryWriter<'_> {
    pub fn put(&mut self, EntryRows { action, events, moved }: &EntryRows) -> Result<()> {
        self.actions.execute(params_from_iter(action.values()))?;
        for event in events {
            self.events.execute(params_from_iter(event.values()))?;
        }
        if !moved.is_empty() {
            let values = (action.attempt, action.session, moved.start as u32, moved.end as u32);
            for table in ["actions", "events"] {
                let rows = "session = ? AND number > ? AND number <= ?";
                let sql = format!("UPDATE {table} SET attempt = ? WHERE {rows}");
                self.update.execute(&sql, values)?;
            }
        }
        Ok(())
    }
}

fn actions_of(db: &Connection, session: i64) -> Result<u32> {
    let mut stored = db.prepare_cached("SELECT actions FROM sessions WHERE session = ?")?;
    Ok(stored.query_row([session], |row| row.get(0)).optional()?.unwrap_or(0))
}

pub fn put<'a, R: Row + 'a>(
    db: &Connection,
    verb: &str,
    rows: impl IntoIterator<Item = &'a R>,
) -> Result<()> {
    for row in rows {
        statement::<R>(db, verb)?.execute(params_from_iter(row.values()))?;
    }
    Ok(())
}

fn statement<'a, R: Row>(db: &'a Connection, verb: &str) -> Result<CachedStatement<'a>> {
    Ok(db.prepare_cached(&[verb, R::INTO].concat())?)
}
