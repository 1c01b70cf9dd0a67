//! The one thread that writes.
//!
//! Syncing the disk costs far more than a write, so the writer takes whatever is waiting, commits
//! it together, and only then answers each caller.

use futures_util::future::BoxFuture;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Connection, Executor, Sqlite, SqliteConnection};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot, watch};

use super::direct::{self, Direct};
use super::log::Append;
use super::{Result, StoreError};

/// Past this many waiting writes, more are refused rather than queued.
const QUEUE: usize = 1024;

#[derive(Clone)]
pub struct Writer {
    queue: mpsc::Sender<Write>,
    closing: watch::Sender<bool>,
}

enum Write {
    Direct(direct::Work, Done),
    Task(Task, Done),
}

type Task = Box<dyn FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<()>> + Send>;
type Done = oneshot::Sender<Result<()>>;

impl Writer {
    pub(super) fn spawn(connection: SqliteConnection, direct: Direct) -> Self {
        let (queue, waiting) = mpsc::channel(QUEUE);
        let (closing, told) = watch::channel(false);
        let runtime = Handle::current();
        std::thread::spawn(move || runtime.block_on(serve(connection, direct, waiting, told)));
        Self { queue, closing }
    }

    /// Returns once the entries are on disk.
    pub async fn append(&self, append: Append) -> Result<()> {
        self.submit(|done| Write::Direct(direct::Work::Append(append), done)).await
    }

    /// As [`Writer::run`], on the [`Direct`] connection.
    pub(super) async fn run_directly<T: Send + 'static>(
        &self,
        statements: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (give, output) = oneshot::channel();
        let work = direct::Work::Task(Box::new(move |connection| {
            give.send(statements(connection)?).ok();
            Ok(())
        }));
        self.submit(|done| Write::Direct(work, done)).await?;
        output.await.map_err(|_| StoreError::Busy)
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
        self.submit(|done| Write::Task(task, done)).await?;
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

    async fn submit(&self, write: impl FnOnce(Done) -> Write) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        self.queue.try_send(write(done)).map_err(|_| StoreError::Busy)?;
        outcome.await.map_err(|_| StoreError::Busy)?
    }
}

async fn serve(
    mut connection: SqliteConnection,
    mut direct: Direct,
    mut waiting: mpsc::Receiver<Write>,
    mut closing: watch::Receiver<bool>,
) {
    loop {
        let mut batch = Vec::new();
        tokio::select! {
            taken = waiting.recv_many(&mut batch, QUEUE) => match taken {
                0 => break,
                _ => commit(&mut connection, &mut direct, batch).await,
            },
            Ok(()) = closing.changed() => waiting.close(),
        }
    }
    drop(direct);
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "could not close the database");
    }
}

/// One transaction for each connection that has work.
async fn commit(connection: &mut SqliteConnection, direct: &mut Direct, batch: Vec<Write>) {
    let (mut tasks, mut plays) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
    for write in batch {
        match write {
            Write::Task(task, done) => tasks.extend([(task, done)]),
            Write::Direct(work, done) => plays.extend([(work, done)]),
        }
    }
    if !tasks.0.is_empty() {
        let outcomes = transact(connection, tasks.0).await;
        if outcomes.is_err() {
            // This fails where SQLite has rolled back by itself, as on a full disk.
            connection.execute("ROLLBACK").await.ok();
        }
        answer(tasks.1, outcomes);
    }
    if !plays.0.is_empty() {
        answer(plays.1, direct.transact(plays.0));
    }
}

/// From a task, so that the runtime is woken once and not for each caller.
fn answer(callers: Vec<Done>, outcomes: Result<Vec<Result<()>>>) {
    let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); callers.len()]);
    tokio::spawn(async move {
        for (caller, outcome) in callers.into_iter().zip(outcomes) {
            caller.send(outcome).ok();
        }
    });
}

/// Uses plain statements, since sqlx's transactions lose count after a rollback by SQLite.
async fn transact(connection: &mut SqliteConnection, tasks: Vec<Task>) -> Result<Vec<Result<()>>> {
    connection.execute("BEGIN IMMEDIATE").await?;
    let mut outcomes = Vec::new();
    for task in tasks {
        outcomes.push(isolated(connection, task).await?);
    }
    connection.execute("COMMIT").await?;
    Ok(outcomes)
}

/// The inner result is the task's own; the outer says whether the transaction can go on.
async fn isolated(connection: &mut SqliteConnection, task: Task) -> Result<Result<()>> {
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
        Writer::spawn(connection, Direct::open(":memory:".as_ref()).unwrap())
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
        assert!(execute(&writer, large).await.unwrap_err().is_about_the_disk());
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
