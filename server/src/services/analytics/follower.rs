//! Keeps the analytics database up with the log.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::Mutex;

use super::database::{self, Database};
use super::intake::Intake;
use super::levels::{Listing, Untried};
use super::short_hash;
use super::source::Source;
use super::tracker::Tracker;
use crate::platform::lru::Lru;
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::services::catalog::{LevelCache, shipped};
use crate::store::{FeedCursor, Reader};

const INTERVAL: Duration = Duration::from_secs(1);

pub struct Follower {
    live: Reader,
    levels: Arc<LevelCache>,
    scheduler: Scheduler,
    salt: Arc<[u8]>,
    trackers: Arc<Lru<i64, Tracker>>,
    database: Arc<Mutex<Database>>,
    /// Held so that an older listing cannot be stored after a newer.
    listing: Mutex<()>,
    /// Held so that no level is tried twice at once.
    trying: Mutex<()>,
}

/// How far the database has come.
pub struct Progress {
    cursor: FeedCursor,
    has_backlog: bool,
    /// Whether the feed had more than one batch could take.
    is_outpaced: bool,
}

impl Progress {
    pub fn is_behind(&self) -> bool {
        self.has_backlog || self.is_outpaced
    }
}

impl Follower {
    pub async fn open(
        file: &Path,
        live: &Reader,
        levels: &Arc<LevelCache>,
        scheduler: &Scheduler,
        cache_bytes: usize,
    ) -> Result<Self> {
        let salt = live.salt().await?;
        let database = Database::open(file, short_hash([&salt[..]]), live.end_of_feed().await?)
            .with_context(|| format!("cannot open {}", file.display()))?;
        Ok(Self {
            live: live.clone(),
            levels: levels.clone(),
            scheduler: scheduler.clone(),
            salt: salt.into(),
            trackers: Arc::new(Lru::new(cache_bytes)),
            database: Arc::new(Mutex::new(database)),
            listing: Mutex::default(),
            trying: Mutex::default(),
        })
    }

    pub async fn follow_for_ever(&self) {
        let sessions = keep_up(|| async { Ok(self.step().await?.is_behind()) });
        tokio::join!(sessions, keep_up(|| self.try_a_level()));
    }

    /// Tells `progress` how many of how many entries are done.
    pub async fn catch_up(&self, progress: impl Fn(i64, i64)) -> Result<()> {
        let end = self.live.end_of_feed().await?;
        loop {
            let Progress { cursor, has_backlog, .. } = self.step().await?;
            progress(cursor.entry, end.entry);
            if cursor.entry >= end.entry && cursor.change >= end.change && !has_backlog {
                break;
            }
        }
        self.list_levels().await?;
        while self.try_a_level().await? {}
        Ok(())
    }

    /// Takes in the packs, and the ratings of training's puzzles.
    pub async fn list_levels(&self) -> Result<()> {
        let _alone = self.listing.lock().await;
        let listing = Listing::read(&self.live, shipped::campaigns()?).await?;
        self.with_database(move |database, _| database.write(|db| listing.store(db))).await
    }

    /// Works out one careless win rate. False if none was missing.
    pub async fn try_a_level(&self) -> Result<bool> {
        let _alone = self.trying.lock().await;
        let first = self.with_database(|database, _| Untried::first(database.connection()));
        let Some(untried) = first.await? else { return Ok(false) };
        let mut stored = None;
        if let Some(key) = self.live.revision_key(&untried.level, untried.revision).await? {
            stored = Some((self.live.revision(key).await?, self.live.rules_version(key).await?));
        }
        let levels = Arc::clone(&self.levels);
        let trial = move |work: &mut Work| {
            // A level that has been erased since has no rate.
            let revision = stored.and_then(|(record, rules)| levels.load(record, rules).ok());
            Ok((revision.and_then(|revision| untried.win_rate(&*revision.level, work)), untried))
        };
        let (win_rate, untried) = self.scheduler.run(Priority::Background, trial).await?;
        self.with_database(move |database, _| database.write(|db| untried.finish(db, win_rate)))
            .await?;
        Ok(true)
    }

    pub async fn clear(&self) -> Result<()> {
        self.with_database(|database, _| database.clear()).await
    }

    pub async fn empty_wal(&self) -> Result<()> {
        self.with_database(|database, work| work.wait_for(|| database.empty_wal())).await
    }

    /// For a reader that has met damage. It is looked for again, since another may have been first.
    pub async fn replace_if_damaged(&self) -> Result<()> {
        self.with_database(|database, work| work.wait_for(|| database.check())).await
    }

    /// Takes in one batch.
    pub async fn step(&self) -> Result<Progress> {
        let source = Source::new(&self.live, &self.levels);
        let trackers = Arc::clone(&self.trackers);
        let salt = Arc::clone(&self.salt);
        self.with_database(move |database, work| {
            let from = database.cursor()?;
            let feed = source.feed(from, work)?;
            if !feed.is_empty() || database.has_backlog()? {
                Intake { source, trackers: &trackers, salt: &salt, work }
                    .take(database, from, &feed)?;
            }
            let cursor = database.cursor()?;
            let is_outpaced = feed.goes_on_after(cursor);
            Ok(Progress { cursor, has_backlog: database.has_backlog()?, is_outpaced })
        })
        .await
    }

    /// If the job meets damage, the database is replaced by an empty one for later jobs to fill.
    async fn with_database<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Database, &mut Work) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut database = Arc::clone(&self.database).lock_owned().await;
        let job = move |work: &mut Work| {
            let outcome = job(&mut database, work);
            if let Err(error) = &outcome
                && database::is_damage(error)
            {
                database.replace(error)?;
            }
            Ok(outcome)
        };
        self.scheduler.run(Priority::Background, job).await?
    }
}

/// Repeats a step that says whether there is more to do, with a pause whenever there is not.
async fn keep_up<F: Future<Output = Result<bool>>>(step: impl Fn() -> F) {
    loop {
        match step().await {
            Ok(true) => continue,
            Ok(false) => {}
            Err(error) => tracing::error!(?error, "analytics could not follow the log"),
        }
        tokio::time::sleep(INTERVAL).await;
    }
}
