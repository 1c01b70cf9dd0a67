//! Keeps the analytics database up with the log.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use super::batch::Batch;
use super::database::Database;
use super::indexing::{self, short_hash};
use crate::services::catalog::Revision;
use crate::store::{FeedCursor, FeedSession, Reader, RevisionKey};

const INTERVAL: Duration = Duration::from_secs(1);
/// With a backlog, the follower rests this many times as long as it worked: play comes first.
const REST_PER_WORK: u32 = 3;

pub struct Follower {
    live: Reader,
    salt: Arc<[u8]>,
    database: Arc<Mutex<Database>>,
}

impl Follower {
    pub async fn open(file: &Path, live: Reader) -> Result<Self> {
        let salt = live.salt().await?;
        let end = live.end_of_feed().await?;
        let database = Database::open(file, short_hash([&salt[..]]), end).with_context(|| {
            format!("cannot open {}; if it is damaged, delete it", file.display())
        })?;
        Ok(Self { live, salt: salt.into(), database: Arc::new(Mutex::new(database)) })
    }

    pub async fn follow_for_ever(&self) {
        loop {
            let began = Instant::now();
            let is_behind = match self.step().await {
                Ok(reached) => self.live.end_of_feed().await.is_ok_and(|end| end != reached),
                Err(error) => {
                    tracing::error!(?error, "analytics could not follow the log");
                    false
                }
            };
            let shortest_rest = if is_behind { INTERVAL / 10 } else { INTERVAL };
            tokio::time::sleep(shortest_rest.max(began.elapsed() * REST_PER_WORK)).await;
        }
    }

    /// Tells `progress` how many of how many entries are done.
    pub async fn catch_up(&self, progress: impl Fn(i64, i64)) -> Result<()> {
        let end = self.live.end_of_feed().await?;
        loop {
            let reached = self.step().await?;
            progress(reached.entry, end.entry);
            if reached.entry >= end.entry && reached.change >= end.change {
                return Ok(());
            }
        }
    }

    pub async fn clear(&self) -> Result<()> {
        let mut database = Arc::clone(&self.database).lock_owned().await;
        spawn_blocking(move || database.clear()).await?
    }

    pub async fn empty_wal(&self) -> Result<()> {
        let database = Arc::clone(&self.database).lock_owned().await;
        spawn_blocking(move || database.empty_wal()).await?
    }

    /// Takes in one batch, and returns how far the database has then come.
    pub async fn step(&self) -> Result<FeedCursor> {
        let database = Arc::clone(&self.database).lock_owned().await;
        let from = database.cursor()?;
        let feed = self.live.feed(from).await?;
        if feed.entries.is_empty() && feed.changes.is_empty() {
            return Ok(from);
        }
        let (batch, mut database) = spawn_blocking(move || {
            (Batch::choose(from, &feed, |session| database.actions_of(session)), database)
        })
        .await?;
        let Batch { sessions, to } = batch?;
        let sessions = self.live.sessions_for_analysis(&sessions).await?;
        let revisions = load_revisions(&self.live, &sessions).await?;
        let salt = Arc::clone(&self.salt);
        spawn_blocking(move || {
            // One damaged session must not hold up all the others.
            let rows = sessions.iter().filter_map(|session| {
                indexing::rows_of(session, revisions.of(session), &salt)
                    .inspect_err(|error| {
                        tracing::error!(
                            session = session.setup.id.as_str(),
                            ?error,
                            "left out of analytics"
                        )
                    })
                    .ok()
            });
            database.store(from, to, rows)?;
            database.cursor()
        })
        .await?
    }
}

/// The level of each of some sessions, under the rules that it was played by.
pub struct Revisions(HashMap<(RevisionKey, u32), Revision>);

impl Revisions {
    pub fn of(&self, session: &FeedSession) -> &Revision {
        &self.0[&(session.setup.revision, session.setup.rules_version)]
    }
}

pub async fn load_revisions(live: &Reader, sessions: &[FeedSession]) -> Result<Revisions> {
    let mut revisions = HashMap::new();
    for FeedSession { setup, .. } in sessions {
        let rules_version = setup.rules_version;
        if let Entry::Vacant(place) = revisions.entry((setup.revision, rules_version)) {
            let record = live.revision(setup.revision).await?;
            place.insert(spawn_blocking(move || Revision::load(record, rules_version)).await??);
        }
    }
    Ok(Revisions(revisions))
}
