//! Runs all heavy work off the async threads, and decides whose runs next.
//!
//! Each [`Priority`] has its own queue, in which requesters take turns. A job computes in slices:
//! whenever it calls [`Work::check`] it may be made to wait for the next requester, and to rest for
//! more urgent work. So a long job delays a short one by a slice, and not by its whole length.

mod queue;
mod requester;
#[cfg(test)]
mod tests;
mod work;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use tokio::sync::Semaphore;

use self::queue::{Place, Queue};
use self::requester::{Interest, Request};
pub use self::requester::{Requester, on_behalf_of};
pub use self::work::{LARGE_JOB_BYTES, Stop, Work};
use crate::platform::error::{Error, Result};

/// Jobs of one priority that have begun. Each has a thread and its memory, even while it waits.
const MOST_BEGUN: usize = 32;
const MOST_BEGUN_EACH: usize = 4;
/// Jobs of one priority that have yet to begin.
const MOST_WAITING: usize = 1024;
const MOST_WAITING_EACH: usize = 256;
/// More cores would need more memory than a small site has: a password's hash takes 19 MiB.
const MOST_CORES: usize = 8;
/// About what a turn costs when it is played on the async threads, with its request and its write.
const LIGHT_TURN: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// A move, a bot's answer, or whatever either needs first.
    Turn,
    /// Anything else that a person is waiting for.
    Interactive,
    /// What nobody is waiting for.
    Background,
}

#[derive(Clone)]
pub struct Scheduler(Arc<Shared>);

struct Shared {
    /// In the order of [`Priority`].
    lanes: [Lane; 3],
    processes: Arc<Queue>,
    large_jobs: Arc<Semaphore>,
}

struct Lane {
    begun: Arc<Queue>,
    computing: Arc<Queue>,
    /// The microseconds that its jobs have computed for.
    busy: AtomicU64,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self::for_cores(thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Scheduler {
    fn for_cores(cores: usize) -> Self {
        let lane = |width| Lane {
            begun: Queue::new(MOST_BEGUN.max(width), MOST_BEGUN_EACH),
            computing: Queue::new(width, 1),
            busy: AtomicU64::new(0),
        };
        let few_cores = cores.min(MOST_CORES);
        let half = (few_cores / 2).max(1);
        Self(Arc::new(Shared {
            // One turn cannot be divided, so the system is left to share the cores among a few.
            lanes: [lane(2 * cores), lane(few_cores), lane(1)],
            processes: Queue::new(half, 1),
            large_jobs: Arc::new(Semaphore::new(half)),
        }))
    }

    /// Runs a job for the present [`Requester`]. Dropping the future stops it at its next check.
    pub fn run<T, F>(
        &self,
        priority: Priority,
        job: F,
    ) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Work) -> Result<T> + Send + 'static,
    {
        let shared = Arc::clone(&self.0);
        let request = Request::present();
        // Boxed, so that a caller that seldom needs a job does not carry the room for one.
        Box::pin(async move {
            let lane = shared.lane(priority);
            let begun = enter(&lane.begun, request.requester).await?;
            let core = lane.computing.join(request.requester).await.context("awaiting a core")?;
            let interest = Interest::default();
            let awaited = interest.watch();
            let compute = move || {
                let _begun = begun;
                job(&mut Work::begin(shared, priority, request, awaited, core))
            };
            tokio::task::spawn_blocking(compute).await.context("a job failed")?
        })
    }

    /// Waits for leave to run a child process, which lasts until it is dropped.
    pub async fn admit_process(&self) -> Result<impl Sized> {
        enter(&self.0.processes, Request::present().requester).await
    }

    /// Has other work make way for a turn that is too small to be worth a job.
    pub fn count_light_turn(&self) {
        self.0.lane(Priority::Turn).count(LIGHT_TURN);
    }
}

async fn enter(queue: &Arc<Queue>, requester: Requester) -> Result<Place> {
    let waiting = queue.waiting(requester);
    if waiting.all >= MOST_WAITING || waiting.own >= MOST_WAITING_EACH {
        return Err(Error::Overloaded);
    }
    Ok(queue.join(requester).await.context("waiting in a queue")?)
}

impl Shared {
    fn lane(&self, priority: Priority) -> &Lane {
        &self.lanes[priority as usize]
    }

    /// For how long work that is more urgent than this has computed, since the server started.
    fn busy_above(&self, priority: Priority) -> Duration {
        let lanes = self.lanes[..priority as usize].iter();
        Duration::from_micros(lanes.map(|lane| lane.busy.load(Ordering::Relaxed)).sum())
    }
}

impl Lane {
    fn count(&self, time: Duration) {
        self.busy.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }
}
