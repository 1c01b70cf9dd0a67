//! Keeps Litestream's checkpoints from dropping commits.
//!
//! Litestream 0.5.10 copies the write-ahead log and then checkpoints it, and holds no lock between
//! the two. A commit in that gap never reaches the replica, which then restores damaged. So the
//! server keeps a read transaction open, which stops anyone from restarting the log. It lets go only
//! while its writes are paused and Litestream has copied them all.

use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sqlx::{ConnectOptions, Executor, SqliteConnection};
use tokio::time::{sleep, timeout};

use super::{Store, open};
use crate::platform::data_folder::{DATABASE, LITESTREAM_SOCKET};

/// `min-checkpoint-page-count` in `deploy/litestream.yml`.
const CHECKPOINT_PAGES: i64 = 4000;
const INTERVAL: Duration = Duration::from_millis(250);
const INTERVAL_AFTER_FAILURE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

const HOLD_LOG: &str = "BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1";
const RELEASE_LOG: &str = "COMMIT";

pub struct Litestream {
    store: Store,
    socket: PathBuf,
    database: PathBuf,
    holder: SqliteConnection,
}

impl Litestream {
    /// Until this is dropped, the log is restarted only by [`Self::checkpoint_for_ever`].
    pub async fn hold_log(store: &Store, data: &Path) -> Result<Self> {
        let database = path::absolute(data.join(DATABASE))?;
        let mut holder = open::options(&database).read_only(true).connect().await?;
        holder.execute(HOLD_LOG).await?;
        // SQLite would try one in vain after each commit.
        store.write.change(sqlx::query("PRAGMA wal_autocheckpoint = 0")).await?;
        Ok(Self { store: store.clone(), socket: data.join(LITESTREAM_SOCKET), database, holder })
    }

    pub async fn checkpoint_for_ever(mut self) {
        loop {
            sleep(INTERVAL).await;
            if let Err(error) = self.checkpoint_if_due().await {
                tracing::error!(error = format!("{error:#}"), "Litestream did not checkpoint");
                sleep(INTERVAL_AFTER_FAILURE).await;
            }
        }
    }

    async fn checkpoint_if_due(&mut self) -> Result<()> {
        if self.log_pages().await? < CHECKPOINT_PAGES {
            return Ok(());
        }
        // Most of the copying, and any snapshot that is under way, comes before the pause.
        match self.sync().await {
            Ok(()) => self.checkpoint_in_a_pause().await,
            Err(error) if is_stopped(&error) => self.empty_log().await.and(Err(error)),
            Err(error) => Err(error),
        }
    }

    /// The first sync copies the last commit. The second finds the log free, and restarts it.
    async fn checkpoint_in_a_pause(&mut self) -> Result<()> {
        let _paused = self.store.write.pause().await;
        timeout(LONGEST_PAUSE / 2, self.sync()).await.context("its copy was too slow")??;
        self.holder.execute(RELEASE_LOG).await?;
        let checkpoint = timeout(LONGEST_PAUSE / 2, self.sync()).await;
        self.holder.execute(HOLD_LOG).await?;
        checkpoint.context("it was too slow")?
    }

    /// Litestream takes a new snapshot when it comes back and finds the log cut short.
    async fn empty_log(&mut self) -> Result<()> {
        self.holder.execute(RELEASE_LOG).await?;
        let emptied = self.store.write.empty_wal().await;
        self.holder.execute(HOLD_LOG).await?;
        Ok(emptied?)
    }

    async fn log_pages(&self) -> Result<i64> {
        let state = sqlx::query_as("PRAGMA wal_checkpoint(NOOP)").fetch_one(&self.store.read.pool);
        let (_is_busy, pages): (bool, i64) = state.await?;
        Ok(pages)
    }

    /// Has Litestream copy the log to its end, and then try a checkpoint if the log is long enough.
    async fn sync(&self) -> Result<()> {
        let body = json!({"path": self.database.to_string_lossy()}).to_string();
        let request =
            format!("POST /sync HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let reply = ask(&self.socket, &request).await;
        let reply = reply.with_context(|| format!("cannot reach {}", self.socket.display()))?;
        let cause = reply.lines().last().unwrap_or("nothing");
        ensure!(reply.starts_with("HTTP/1.0 200"), "it answered {cause}");
        Ok(())
    }
}

fn is_stopped(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    matches!(kind, Some(ErrorKind::NotFound | ErrorKind::ConnectionRefused))
}

#[cfg(unix)]
async fn ask(socket: &Path, request: &str) -> io::Result<String> {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    let mut stream = tokio::net::UnixStream::connect(socket).await?;
    stream.write_all(request.as_bytes()).await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    Ok(reply)
}

#[cfg(not(unix))]
async fn ask(_: &Path, _: &str) -> io::Result<String> {
    Err(io::Error::new(ErrorKind::NotFound, "this system has no Unix sockets"))
}

#[cfg(test)]
#[cfg(unix)]
mod tests;
