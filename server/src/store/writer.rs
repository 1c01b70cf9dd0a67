//! The one connection that writes, and its transactions.
//!
//! Syncing the disk costs far more than a write, so the writer takes whatever is waiting, commits
//! it together, and only then answers each caller.

use std::iter;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Connection, Sqlite, SqliteConnection};
use tokio::sync::{Mutex, OwnedMutexGuard, mpsc, oneshot, watch};

use super::log::{self, Append};
use super::{Result, StoreError, open};

/// Past this many waiting writes, more are refused rather than queued.
const QUEUE: usize = 1024;
/// A commit takes at most one write of this size, since every move in it waits for the whole.
const LARGE_BYTES: usize = 64 << 10;
/// Emptying the write-ahead log waits for readers only briefly, so it has a few tries.
const WAL_TRIES: usize = 10;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(25);

#[derive(Clone)]
pub struct Writer {
    queue: mpsc::Sender<(Write, Caller)>,
    closing: watch::Sender<bool>,
    large_write: Arc<Mutex<()>>,
    /// Held for each commit.
    committing: Arc<Mutex<()>>,
    /// The bytes that one player may store.
    pub(super) quota: u64,
}

enum Write {
    Append(Append),
    Task(Task),
    /// Follows the commit, since it cannot be part of a transaction.
    EmptyWal,
}

/// Statements that stand or fall together.
type Task = Box<dyn FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<()>> + Send>;
type Caller = oneshot::Sender<Result<()>>;

impl Writer {
    pub(super) fn spawn(connection: SqliteConnection) -> Self {
        let (queue, waiting) = mpsc::channel(QUEUE);
        let (closing, told) = watch::channel(false);
        let committing = Arc::default();
        tokio::spawn(serve(connection, waiting, told, Arc::clone(&committing)));
        Self { queue, closing, large_write: Arc::default(), committing, quota: u64::MAX }
    }

    /// Returns once the entries and their results are on disk.
    pub async fn append(&self, append: Append) -> Result<()> {
        self.submit(Write::Append(append)).await
    }

    /// Runs statements as a unit, and returns once they are on disk. If they fail they are undone,
    /// and the other writes of the commit stand.
    pub(super) async fn run<T, F>(&self, statements: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    {
        let (give, output) = oneshot::channel();
        let task: Task = Box::new(move |connection| {
            Box::pin(async move {
                give.send(statements(connection).await?).ok();
                Ok(())
            })
        });
        self.submit(Write::Task(task)).await?;
        output.await.map_err(|_| StoreError::Busy)
    }

    /// As [`Writer::run`], for statements that write or erase about so many bytes.
    pub(super) async fn run_sized<T, F>(&self, bytes: usize, statements: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    {
        let _alone = if bytes >= LARGE_BYTES { Some(self.large_write.lock().await) } else { None };
        self.run(statements).await
    }

    /// Runs one query as [`Writer::run`] would, and says whether it changed any row.
    pub(super) async fn change(
        &self,
        query: Query<'static, Sqlite, SqliteArguments>,
    ) -> Result<bool> {
        Ok(self.run(move |db| Box::pin(query.execute(db))).await?.rows_affected() > 0)
    }

    /// Folds the write-ahead log into the database and cuts it to nothing, unless a reader that
    /// needs it stays for longer than a moment.
    pub async fn empty_wal(&self) -> Result<()> {
        for _ in 0..WAL_TRIES {
            match self.submit(Write::EmptyWal).await {
                Err(StoreError::Busy) => tokio::time::sleep(PAUSE_BETWEEN_TRIES).await,
                outcome => return outcome,
            }
        }
        Ok(())
    }

    /// Returns after the present commit. Later writes wait until the result is dropped.
    pub(super) async fn pause(&self) -> OwnedMutexGuard<()> {
        Arc::clone(&self.committing).lock_owned().await
    }

    /// How many writes are waiting for the next commit.
    pub fn waiting(&self) -> usize {
        QUEUE - self.queue.capacity()
    }

    /// Refuses new writes, and returns once the waiting ones are done.
    pub(super) async fn close(&self) {
        self.closing.send_replace(true);
        self.closing.closed().await;
    }

    async fn submit(&self, write: Write) -> Result<()> {
        let (caller, outcome) = oneshot::channel();
        self.queue.try_send((write, caller)).map_err(|_| StoreError::Busy)?;
        outcome.await.map_err(|_| StoreError::Busy)?
    }
}

async fn serve(
    mut connection: SqliteConnection,
    mut waiting: mpsc::Receiver<(Write, Caller)>,
    mut closing: watch::Receiver<bool>,
    committing: Arc<Mutex<()>>,
) {
    loop {
        // The last commit's replies go out first, and requests that have arrived join the next.
        tokio::task::yield_now().await;
        let mut batch = Vec::new();
        tokio::select! {
            taken = waiting.recv_many(&mut batch, QUEUE) => match taken {
                0 => break,
                _ => {
                    let _unpaused = committing.lock().await;
                    commit(&mut connection, batch).await;
                }
            },
            Ok(()) = closing.changed() => waiting.close(),
        }
    }
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "could not close the database");
    }
}

async fn commit(connection: &mut SqliteConnection, batch: Vec<(Write, Caller)>) {
    let mut appends = Vec::new();
    let mut appenders = Vec::new();
    let mut tasks = Vec::new();
    let mut task_callers = Vec::new();
    let mut wal_callers = Vec::new();
    for (write, caller) in batch {
        match write {
            Write::Append(append) => {
                appends.push(append);
                appenders.push(caller);
            }
            Write::Task(task) => {
                tasks.push(task);
                task_callers.push(caller);
            }
            Write::EmptyWal => wal_callers.push(caller),
        }
    }
    match transact(connection, &appends, tasks).await {
        Ok(outcomes) => {
            answer(appenders, iter::repeat(Ok(())));
            answer(task_callers, outcomes);
        }
        Err(error) => {
            // This fails where SQLite has rolled back by itself, as on a full disk.
            execute(connection, "ROLLBACK").await.ok();
            answer(appenders.into_iter().chain(task_callers), iter::repeat(Err(error)));
        }
    }
    if !wal_callers.is_empty() {
        let outcome = open::empty_wal(connection).await;
        answer(wal_callers, iter::repeat(outcome));
    }
}

fn answer(
    callers: impl IntoIterator<Item = Caller>,
    outcomes: impl IntoIterator<Item = Result<()>>,
) {
    for (caller, outcome) in callers.into_iter().zip(outcomes) {
        caller.send(outcome).ok();
    }
}

/// The inner results are each task's own; the outer is that of the transaction.
///
/// sqlx hands each query to another thread and waits, which costs more than storing an entry does,
/// so this makes as few as it can. They are plain statements, since sqlx's transactions lose count
/// after a rollback by SQLite.
async fn transact(
    connection: &mut SqliteConnection,
    appends: &[Append],
    tasks: Vec<Task>,
) -> Result<Vec<Result<()>>> {
    // Most commits are one statement, which is a transaction by itself.
    if tasks.is_empty() && appends.iter().all(Append::ends_nothing) {
        log::extend(connection, appends).await?;
        return Ok(Vec::new());
    }
    execute(connection, "BEGIN IMMEDIATE").await?;
    // Only a fault of the database can fail these, so they need no savepoint.
    log::insert(connection, appends).await?;
    let mut outcomes = Vec::new();
    for task in tasks {
        // Each savepoint ends as the next begins, and the last with the commit.
        let is_first = outcomes.is_empty();
        execute(
            connection,
            if is_first { "SAVEPOINT task" } else { "RELEASE task; SAVEPOINT task" },
        )
        .await?;
        let outcome = task(connection).await.map_err(StoreError::from);
        if let Err(error) = &outcome {
            undo_task(connection).await.map_err(|_| error.clone())?;
        }
        outcomes.push(outcome);
    }
    execute(connection, "COMMIT").await?;
    Ok(outcomes)
}

/// Undoes what the running task has written so far.
pub(super) async fn undo_task(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    execute(connection, "ROLLBACK TO task").await
}

async fn execute(connection: &mut SqliteConnection, sql: &'static str) -> sqlx::Result<()> {
    sqlx::query(sql).execute(connection).await.map(drop)
}

#[cfg(test)]
mod tests {
    use sqlx::Executor;

    use super::*;

    async fn writer() -> Writer {
        let mut connection = SqliteConnection::connect("sqlite::memory:").await.unwrap();
        connection.execute("CREATE TABLE t (n INTEGER PRIMARY KEY, filler BLOB)").await.unwrap();
        Writer::spawn(connection)
    }

    async fn execute(writer: &Writer, sql: &'static str) -> Result<()> {
        writer.run(move |db| Box::pin(async move { db.execute(sql).await.map(drop) })).await
    }

    async fn rows(writer: &Writer) -> Vec<i64> {
        let rows = writer.run(|db| Box::pin(sqlx::query_scalar("SELECT n FROM t").fetch_all(db)));
        rows.await.unwrap()
    }

    #[tokio::test]
    async fn a_failed_write_is_undone_and_its_neighbours_stand() {
        let writer = writer().await;
        let (first, clash, last) = tokio::join!(
            biased;
            execute(&writer, "INSERT INTO t (n) VALUES (1)"),
            execute(&writer, "INSERT INTO t (n) VALUES (2); INSERT INTO t (n) VALUES (1)"),
            execute(&writer, "INSERT INTO t (n) VALUES (3)"),
        );
        assert!(first.is_ok() && clash.is_err() && last.is_ok());
        assert_eq!(rows(&writer).await, [1, 3]);
    }

    #[tokio::test]
    async fn a_full_disk_is_named_and_the_writer_recovers() {
        let writer = writer().await;
        let large = "INSERT INTO t VALUES (1, zeroblob(1000000))";
        execute(&writer, "PRAGMA max_page_count = 8").await.unwrap();
        assert!(matches!(execute(&writer, large).await, Err(StoreError::Disk(_))));
        execute(&writer, "PRAGMA max_page_count = 1000").await.unwrap();
        execute(&writer, large).await.unwrap();
        assert_eq!(rows(&writer).await, [1]);
    }

    #[tokio::test]
    async fn closing_finishes_waiting_writes_and_refuses_later_ones() {
        let writer = writer().await;
        let insert = || execute(&writer, "INSERT INTO t DEFAULT VALUES");
        let (waiting, ()) = tokio::join!(biased; insert(), writer.close());
        assert!(waiting.is_ok());
        assert!(matches!(insert().await, Err(StoreError::Busy)));
    }
}
