//! The one connection that writes, and its transactions.
//!
//! Syncing the disk costs far more than a write, so the writer takes whatever is waiting, commits
//! it together, and only then answers each caller.

use futures_util::future::BoxFuture;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Connection, Executor, Sqlite, SqliteConnection};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot, watch};

use super::log::{self, Append};
use super::{Result, StoreError};

/// Past this many waiting writes, more are refused rather than queued.
const QUEUE: usize = 1024;

#[derive(Clone)]
pub struct Writer {
    queue: mpsc::Sender<(Write, Caller)>,
    closing: watch::Sender<bool>,
}

enum Write {
    Append(Append),
    Task(Task),
}

/// Statements that stand or fall together.
type Task = Box<dyn FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<()>> + Send>;
type Caller = oneshot::Sender<Result<()>>;

impl Writer {
    /// On a thread of its own, so that a commit never waits behind the requests that wait for it.
    pub(super) fn spawn(connection: SqliteConnection) -> Self {
        let (queue, waiting) = mpsc::channel(QUEUE);
        let (closing, told) = watch::channel(false);
        let runtime = Handle::current();
        std::thread::spawn(move || runtime.block_on(serve(connection, waiting, told)));
        Self { queue, closing }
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

    /// Runs one query as [`Writer::run`] would, and says whether it changed any row.
    pub(super) async fn change(
        &self,
        query: Query<'static, Sqlite, SqliteArguments>,
    ) -> Result<bool> {
        Ok(self.run(move |db| Box::pin(query.execute(db))).await?.rows_affected() > 0)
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
) {
    loop {
        let mut batch = Vec::new();
        tokio::select! {
            taken = waiting.recv_many(&mut batch, QUEUE) => match taken {
                0 => break,
                _ => commit(&mut connection, batch).await,
            },
            Ok(()) = closing.changed() => waiting.close(),
        }
    }
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "could not close the database");
    }
}

async fn commit(connection: &mut SqliteConnection, batch: Vec<(Write, Caller)>) {
    let (tasks, callers): (Vec<_>, Vec<_>) = into_tasks(batch).into_iter().unzip();
    let outcomes = match transact(connection, tasks).await {
        Ok(outcomes) => outcomes,
        Err(error) => {
            // This fails where SQLite has rolled back by itself, as on a full disk.
            connection.execute("ROLLBACK").await.ok();
            vec![Err(error); callers.len()]
        }
    };
    // From a task, so that the runtime is woken once and not for each caller.
    tokio::spawn(async move {
        for (callers, outcome) in callers.into_iter().zip(outcomes) {
            for caller in callers {
                caller.send(outcome.clone()).ok();
            }
        }
    });
}

/// Joins all the appends into one task. sqlx hands each statement to another thread and waits,
/// which costs more than inserting an entry does.
fn into_tasks(batch: Vec<(Write, Caller)>) -> Vec<(Task, Vec<Caller>)> {
    let mut tasks = Vec::new();
    let mut appends = Vec::new();
    for (write, caller) in batch {
        match write {
            Write::Task(task) => tasks.push((task, vec![caller])),
            Write::Append(append) => appends.push((append, caller)),
        }
    }
    if !appends.is_empty() {
        let (appends, callers): (Vec<_>, _) = appends.into_iter().unzip();
        tasks.push((Box::new(move |db| Box::pin(log::insert(db, appends))), callers));
    }
    tasks
}

/// The inner results are each task's own; the outer is that of the transaction.
///
/// Uses plain statements, since sqlx's transactions lose count after a rollback by SQLite.
async fn transact(connection: &mut SqliteConnection, tasks: Vec<Task>) -> Result<Vec<Result<()>>> {
    connection.execute("BEGIN IMMEDIATE").await?;
    // A savepoint protects a task's neighbours, and most commits are of appends alone.
    let has_neighbours = tasks.len() > 1;
    let mut outcomes = Vec::new();
    for task in tasks {
        let outcome = if has_neighbours {
            under_savepoint(connection, task).await?
        } else {
            Ok(task(connection).await?)
        };
        outcomes.push(outcome);
    }
    connection.execute("COMMIT").await?;
    Ok(outcomes)
}

/// The inner result is the task's own; the outer says whether the transaction can go on.
async fn under_savepoint(connection: &mut SqliteConnection, task: Task) -> Result<Result<()>> {
    connection.execute("SAVEPOINT task").await?;
    let outcome = task(connection).await.map_err(StoreError::from);
    if let Err(error) = &outcome {
        connection.execute("ROLLBACK TO task").await.map_err(|_| error.clone())?;
    }
    connection.execute("RELEASE task").await?;
    Ok(outcome)
}

#[cfg(test)]
mod tests {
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
    async fn a_write_that_fails_alone_is_undone_too() {
        let writer = writer().await;
        let clash = "INSERT INTO t (n) VALUES (1); INSERT INTO t (n) VALUES (1)";
        assert!(execute(&writer, clash).await.is_err());
        assert_eq!(rows(&writer).await, [0; 0]);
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
