//! The live database, as a job reads it: a little at a time, so that it never holds much.

use std::sync::Arc;

use anyhow::Result;
use tokio::runtime::Handle;

use crate::platform::scheduler::Work;
use crate::services::catalog::{LevelCache, Revision};
use crate::store::{
    Feed, FeedCursor, KeyedSession, Reader, RevisionKey, SessionSetup, StoreError, Stretch,
};

pub struct Source {
    live: Reader,
    levels: Arc<LevelCache>,
    runtime: Handle,
    /// With the version of its rules. Sessions of one level tend to come together.
    latest: Option<((RevisionKey, u32), Arc<Revision>)>,
}

/// A failure of the whole database is the outer error, and the inner is that of one thing in it.
pub type Read<T> = Result<Result<T>, StoreError>;

impl Source {
    pub fn new(live: &Reader, levels: &Arc<LevelCache>) -> Self {
        Self {
            live: live.clone(),
            levels: levels.clone(),
            runtime: Handle::current(),
            latest: None,
        }
    }

    pub fn feed(&self, from: FeedCursor, work: &mut Work) -> Result<Feed, StoreError> {
        work.wait_for(|| self.runtime.block_on(self.live.feed(from)))
    }

    /// Those that analysts may see, by key.
    pub fn sessions(
        &self,
        stretches: &[Stretch],
        work: &mut Work,
    ) -> Result<Vec<KeyedSession>, StoreError> {
        work.wait_for(|| self.runtime.block_on(self.live.sessions_for_analysis(stretches)))
    }

    /// A session's level, under the rules that it was played by.
    pub fn revision(&mut self, setup: &SessionSetup, work: &mut Work) -> Read<Arc<Revision>> {
        let wanted = (setup.revision, setup.rules_version);
        if let Some((_, revision)) = self.latest.as_ref().filter(|(key, _)| *key == wanted) {
            return Ok(Ok(Arc::clone(revision)));
        }
        let record = match work.wait_for(|| self.runtime.block_on(self.live.revision(wanted.0))) {
            Err(damage @ StoreError::Other(_)) => return Ok(Err(damage.into())),
            record => record?,
        };
        let revision = self.levels.load(record, setup.rules_version).map(Arc::new);
        Ok(revision.inspect(|revision| self.latest = Some((wanted, Arc::clone(revision)))))
    }
}
