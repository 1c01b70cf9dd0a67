//! A second database, derived from the log, for designers and analysts to study.
//!
//! It holds no credentials, names, drafts or secrets, and can be deleted at any time: it is then
//! built again, with the same rows.

mod attempts;
mod batch;
mod changes;
mod comparison;
pub mod console;
mod database;
mod explorer;
pub mod export;
mod follower;
mod intake;
mod levels;
mod outlooks;
mod parquet;
mod plays;
mod pull;
mod reports;
mod reruns;
mod schema;
mod scope;
mod source;
mod table;
mod tracker;
mod warehouse;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use sha2::{Digest as _, Sha256};
use tokio::sync::Semaphore;

pub use self::comparison::PlayerResults;
pub use self::console::Console;
use self::follower::Follower;
use self::outlooks::Outlooks;
pub use self::pull::Changes;
pub use self::reports::{Figures, StageLevel};
pub use self::scope::Scope;
pub use self::warehouse::Loaded;
use crate::platform::data_folder;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Scheduler, Stop, Work};
use crate::services::catalog::LevelCache;
use crate::store::Reader;

const DOWNLOADS_AT_ONCE: usize = 4;
/// A reader waits this long for the latest moves, and then makes do without.
const FRESHNESS_WAIT: Duration = Duration::from_millis(500);

pub struct Analytics {
    file: PathBuf,
    live: Reader,
    follower: Arc<Follower>,
    levels: Arc<LevelCache>,
    scheduler: Scheduler,
    downloads: Arc<Semaphore>,
    outlooks: Arc<Outlooks>,
}

impl Analytics {
    /// Creates the database if it is missing or damaged, or belongs to another release or log.
    pub async fn open(
        data: &Path,
        live: Reader,
        levels: &Arc<LevelCache>,
        scheduler: &Scheduler,
        cache_bytes: usize,
    ) -> anyhow::Result<Self> {
        let file = data.join(data_folder::ANALYTICS);
        Ok(Self {
            follower: Follower::open(&file, &live, levels, scheduler, cache_bytes).await?.into(),
            file,
            live,
            levels: levels.clone(),
            scheduler: scheduler.clone(),
            downloads: Semaphore::new(DOWNLOADS_AT_ONCE).into(),
            outlooks: Arc::default(),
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
        self.follower.list_levels().await?;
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
        let followed = move |_: &mut _| Ok(database::cursor(&database::snapshot(&file)?)?.entry);
        self.scheduler.run(Priority::Interactive, followed).await
    }

    /// Forgets every row, so that the next catching up builds them again.
    pub async fn clear(&self) -> anyhow::Result<()> {
        self.follower.clear().await
    }

    /// So that a designer sees the game that they have just played.
    async fn wait_for_latest(&self) {
        let follower = self.follower.clone();
        let deadline = Instant::now() + FRESHNESS_WAIT;
        // A failure shows in the log when the follower next meets it.
        let follow = async move {
            while Instant::now() < deadline && follower.step().await.is_ok_and(|it| it.is_behind())
            {
            }
        };
        _ = tokio::time::timeout(FRESHNESS_WAIT, tokio::spawn(follow)).await;
    }

    /// For an analyst, who can also see what no report shows.
    async fn wait_for_all_tables(&self) {
        self.wait_for_latest().await;
        let follower = self.follower.clone();
        let deadline = Instant::now() + FRESHNESS_WAIT;
        let follow = async move {
            if let Err(error) = follower.list_levels().await {
                tracing::error!(?error, "analytics could not list the packs and puzzles");
            }
            while Instant::now() < deadline && follower.try_a_level().await.unwrap_or(false) {}
        };
        _ = tokio::time::timeout(FRESHNESS_WAIT, tokio::spawn(follow)).await;
    }

    /// Reads one consistent state of the database, with the latest moves in it.
    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.wait_for_latest().await;
        self.work_on(|db, _| job(db)).await
    }

    /// For a longer job on one consistent state of the database.
    async fn work_on<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection, &mut Work) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T> {
        let file = self.file.clone();
        let read = move |work: &mut _| Ok(database::snapshot(&file).and_then(|db| job(&db, work)));
        self.scheduler.run(Priority::Interactive, read).await?.map_err(|error| self.explain(error))
    }

    /// Damage is mended in the background, so whoever met it need only ask again.
    fn explain(&self, error: anyhow::Error) -> Error {
        if let Some(&stop) = error.downcast_ref::<Stop>() {
            return stop.into();
        }
        if !database::is_damage(&error) {
            return error.into();
        }
        let follower = self.follower.clone();
        tokio::spawn(async move { follower.replace_if_damaged().await });
        Error::Overloaded
    }
}

fn short_hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hex::encode(&hash[..8])
}
