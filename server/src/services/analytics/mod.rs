//! A second database, derived from the log, for designers and analysts to study.
//!
//! It holds no credentials, names, drafts or secrets, and can be deleted at any time: it is then
//! built again, with the same rows.

mod attempts;
mod batch;
pub mod console;
mod database;
pub mod export;
mod follower;
mod indexing;
mod parquet;
mod quoting;
mod reports;
mod reruns;
pub mod sandbox;
mod schema;
mod scope;
mod starters;
mod table;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hashlink::LruCache;
use rusqlite::Connection;
use tokio::sync::Semaphore;
use turnstone_shared::api::Outlook;
use turnstone_shared::core::digest::Digest;

pub use self::console::Console;
use self::follower::Follower;
pub use self::reports::{Figures, StageLevel};
pub use self::scope::Scope;
use crate::platform::data_folder;
use crate::platform::error::Result;
use crate::platform::workers::{self, Workers};
use crate::store::{Reader, RevisionKey};

const WORK_QUEUE: usize = 32;
const DOWNLOADS_AT_ONCE: usize = 4;
const REMEMBERED_POSITIONS: usize = 100_000;
/// A reader waits this long for the latest moves, and then makes do without.
const FRESHNESS_WAIT: Duration = Duration::from_millis(500);

type Outlooks = LruCache<(RevisionKey, Option<Digest>), Outlook>;

pub struct Analytics {
    file: PathBuf,
    live: Reader,
    follower: Arc<Follower>,
    readers: Workers,
    /// For solving, replaying and analysts' queries. Play keeps at least half of the cores.
    slow_workers: Workers,
    downloads: Arc<Semaphore>,
    outlooks: Arc<Mutex<Outlooks>>,
}

impl Analytics {
    /// Creates the database if it is missing, or belongs to another release or another log.
    pub async fn open(data: &Path, live: Reader) -> anyhow::Result<Self> {
        let file = data.join(data_folder::ANALYTICS);
        Ok(Self {
            follower: Follower::open(&file, live.clone()).await?.into(),
            file,
            live,
            readers: Workers::new(workers::cores(), WORK_QUEUE),
            slow_workers: Workers::new((workers::cores() / 2).max(1), WORK_QUEUE),
            downloads: Semaphore::new(DOWNLOADS_AT_ONCE).into(),
            outlooks: Mutex::new(LruCache::new(REMEMBERED_POSITIONS)).into(),
        })
    }

    /// Whether the folder has analytics that [`Analytics::open`] would build afresh for their form.
    pub fn is_of_another_release(data: &Path) -> bool {
        let db = database::snapshot(&data.join(data_folder::ANALYTICS));
        let version = db.and_then(|db| database::version(&db));
        version.is_ok_and(|version| ![0, schema::VERSION].contains(&version))
    }

    /// Takes in the latest changes, and then drops the old copies of the pages that they touched.
    pub async fn empty_wal(&self) -> anyhow::Result<()> {
        self.wait_for_latest().await;
        self.follower.empty_wal().await
    }

    /// Takes in everything that has been logged so far.
    pub async fn catch_up(&self, progress: impl Fn(i64, i64)) -> anyhow::Result<()> {
        self.follower.catch_up(progress).await
    }

    pub async fn follow_for_ever(&self) {
        self.follower.follow_for_ever().await;
    }

    /// How much of the log has been taken in. Asking does not hurry the follower.
    pub async fn entries_followed(&self) -> Result<i64> {
        let file = self.file.clone();
        self.readers.run(move || Ok(database::cursor(&database::snapshot(&file)?)?.entry)).await
    }

    /// Forgets every row, so that the next catching up builds them again.
    pub async fn clear(&self) -> anyhow::Result<()> {
        self.follower.clear().await
    }

    /// So that a designer sees the game that they have just played.
    async fn wait_for_latest(&self) {
        let follower = self.follower.clone();
        let step = tokio::spawn(async move { follower.step().await });
        // A failure shows in the log when the follower next meets it.
        _ = tokio::time::timeout(FRESHNESS_WAIT, step).await;
    }

    /// Reads one consistent state of the database.
    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.wait_for_latest().await;
        let file = self.file.clone();
        self.readers.run(move || Ok(job(&database::snapshot(&file)?)?)).await
    }
}
