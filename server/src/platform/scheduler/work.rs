//! A running job's side of the scheduler.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::OwnedSemaphorePermit;
use turnstone_shared::engine::search::SearchProgress;

use super::queue::Place;
use super::requester::{Awaited, Request};
use super::{Priority, Shared};
use crate::platform::error::Error;

const SLICE: Duration = Duration::from_millis(5);
/// Any job may hold this much.
const SMALL_JOB_BYTES: usize = 4 << 20;
/// Few at a time may hold this much. The allocator keeps one's memory for a while after the next
/// has begun, so a place for a large job can cost twice this.
pub const LARGE_JOB_BYTES: usize = 80 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the job ran out of time")]
    OutOfTime,
    #[error("the job needs more memory than one may have")]
    OutOfMemory,
    #[error("nobody is waiting for the job any more")]
    Unwanted,
}

impl From<Stop> for Error {
    fn from(_: Stop) -> Self {
        Self::Overloaded
    }
}

pub struct Work {
    shared: Arc<Shared>,
    priority: Priority,
    request: Request,
    awaited: Awaited,
    core: Option<Place>,
    leave_to_be_large: Option<OwnedSemaphorePermit>,
    began: Instant,
    deadline: Option<Instant>,
    slice_began: Instant,
    busy_before_slice: Duration,
    spent_before_slice: Duration,
}

impl Work {
    pub(super) fn begin(
        shared: Arc<Shared>,
        priority: Priority,
        request: Request,
        awaited: Awaited,
        core: Place,
    ) -> Self {
        let now = Instant::now();
        // A move that was sent is played, whether or not its player stays to see it.
        let client = request.client.filter(|_| priority == Priority::Interactive);
        Self {
            busy_before_slice: shared.busy_above(priority),
            shared,
            priority,
            request: Request { client, ..request },
            awaited,
            core: Some(core),
            leave_to_be_large: None,
            began: now,
            deadline: None,
            slice_began: now,
            spent_before_slice: Duration::ZERO,
        }
    }

    /// Has checks fail from so long after the job began, its waits included.
    pub fn limit_time(&mut self, time: Duration) {
        self.deadline = Some(self.began + time);
    }

    /// For a job that is wanted even if its client hangs up.
    pub fn outlast_client(&mut self) {
        self.request.client = None;
    }

    /// For how long the job has computed, without its waits.
    pub fn spent(&self) -> Duration {
        self.spent_before_slice + self.slice_began.elapsed()
    }

    /// Lets others work if their turn has come. A job calls it after each step that it cannot
    /// divide, and ends if it fails.
    pub fn check(&mut self) -> Result<(), Stop> {
        if self.slice_began.elapsed() >= SLICE {
            self.give_way();
        }
        self.require_wanted()
    }

    /// As [`Work::check`], for a job that now holds so much memory. It may have to wait for a large
    /// job to end.
    pub fn check_holding(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > LARGE_JOB_BYTES {
            return Err(Stop::OutOfMemory);
        }
        while bytes > SMALL_JOB_BYTES && self.leave_to_be_large.is_none() {
            self.require_wanted()?;
            match Arc::clone(&self.shared.large_jobs).try_acquire_owned() {
                Ok(leave) => self.leave_to_be_large = Some(leave),
                Err(_) => self.wait_for(|| thread::sleep(4 * SLICE)),
            }
        }
        self.check()
    }

    /// As [`Work::check`], in the form that the engine's watchers answer in.
    pub fn flow(&mut self) -> ControlFlow<()> {
        if self.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Makes the checks for a search.
    pub fn watcher(&mut self) -> impl FnMut(&SearchProgress) -> ControlFlow<()> {
        |progress| match self.check_holding(progress.bytes) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    /// Leaves the core to others during something that blocks.
    pub fn wait_for<T>(&mut self, blocking: impl FnOnce() -> T) -> T {
        self.end_slice();
        self.core = None;
        let output = blocking();
        self.begin_slice();
        output
    }

    /// Rests in proportion to the more urgent work that was done during the slice, and keeps the
    /// core meanwhile so that no job of the same priority takes it. The rest is bounded, so every
    /// job goes on under any load.
    fn give_way(&mut self) {
        let urgent = self.shared.busy_above(self.priority) - self.busy_before_slice;
        self.end_slice();
        thread::sleep(match self.priority {
            Priority::Turn | Priority::Interactive => urgent.min(2 * SLICE),
            Priority::Background => (10 * urgent).min(10 * SLICE),
        });
        self.core = None;
        self.begin_slice();
    }

    fn end_slice(&mut self) {
        let length = self.slice_began.elapsed();
        self.spent_before_slice += length;
        self.shared.lane(self.priority).count(length);
    }

    fn begin_slice(&mut self) {
        let computing = &self.shared.lane(self.priority).computing;
        self.core = computing.join(self.request.requester).blocking_recv().ok();
        self.slice_began = Instant::now();
        self.busy_before_slice = self.shared.busy_above(self.priority);
    }

    fn require_wanted(&self) -> Result<(), Stop> {
        if self.awaited.is_given_up() || self.request.client.iter().any(Awaited::is_given_up) {
            Err(Stop::Unwanted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::OutOfTime)
        } else {
            Ok(())
        }
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.end_slice();
    }
}
