//! What the solver has said of positions, so that a report can go on from where the last stopped.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hashlink::LruCache;
use turnstone_shared::api::Outlook;
use turnstone_shared::core::digest::Digest;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::search::{AnySolver, Budget};

use crate::platform::scheduler::Work;
use crate::store::RevisionKey;

/// A report's searches end after this, so that one request is answered within seconds.
pub const SEARCH_TIME: Duration = Duration::from_secs(4);
const SEARCH: Budget = Budget { nodes: 300_000, bytes: 64 << 20 };
const REMEMBERED: usize = 100_000;

/// With no digest, it is the start of the level.
type Position = (RevisionKey, Option<Digest>);

pub struct Outlooks(Mutex<LruCache<Position, Outlook>>);

impl Default for Outlooks {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(REMEMBERED)))
    }
}

impl Outlooks {
    /// That of the position which `line` leads to. `None` if the job has run out of time.
    pub fn of<'a>(
        &self,
        position: Position,
        line: impl Iterator<Item = &'a Json>,
        solver: &dyn AnySolver,
        work: &mut Work,
    ) -> Option<Outlook> {
        let cache = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&position).copied();
        known.or_else(|| {
            work.check().ok()?;
            let spent_before = work.spent();
            let outlook = solver.outlook(&line.collect::<Vec<_>>(), SEARCH, &mut work.watcher());
            // A search that was cut short has another try, unless it had most of the time.
            if work.spent() - spent_before < SEARCH_TIME / 2 {
                work.check().ok()?;
            }
            cache().insert(position, outlook);
            Some(outlook)
        })
    }
}
