//! Runs long computations off the async threads, a few at a time.

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use tokio::sync::{Semaphore, oneshot};
use turnstone_shared::engine::search::SearchProgress;

use crate::platform::error::{Error, Result};

pub struct Workers {
    running: Semaphore,
    admitted: Semaphore,
}

impl Workers {
    /// At most `threads` jobs run and `queue` more wait. Any further job is refused.
    pub fn new(threads: usize, queue: usize) -> Self {
        Self { running: Semaphore::new(threads), admitted: Semaphore::new(threads + queue) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.wait_for_turn().await?;
        tokio::task::spawn_blocking(job).await.context("a worker failed")?
    }

    /// For work that is done elsewhere. The turn lasts until it is dropped.
    pub async fn wait_for_turn(&self) -> Result<impl Sized> {
        let admitted = self.admitted.try_acquire().map_err(|_| Error::Overloaded)?;
        Ok((admitted, self.running.acquire().await.context("waiting for a worker")?))
    }
}

/// Does work that nobody is waiting for on a thread of its own, which unlike one of the runtime's
/// cannot hold up a stop.
pub async fn in_background<T: Send + 'static>(
    name: &str,
    job: impl FnOnce() -> T + Send + 'static,
) -> anyhow::Result<T> {
    let (done, result) = oneshot::channel();
    thread::Builder::new().name(name.to_owned()).spawn(move || done.send(job()).is_ok())?;
    result.await.with_context(|| format!("the {name} thread failed"))
}

/// Stops a search once so much time has passed, counted from now.
pub fn time_limit(time: Duration) -> impl FnMut(&SearchProgress) -> ControlFlow<()> {
    let deadline = Instant::now() + time;
    move |_| {
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn a_job_beyond_the_queue_is_refused_at_once() {
        let workers = Workers::new(1, 1);
        let (release, released) = mpsc::channel();
        let (running, waiting, extra) = tokio::join!(
            biased;
            workers.run(move || Ok(released.recv().is_ok())),
            workers.run(|| Ok(2)),
            async {
                let extra = workers.run(|| Ok(3)).await;
                release.send(()).unwrap();
                extra
            },
        );
        assert_eq!((running.unwrap(), waiting.unwrap()), (true, 2));
        assert!(matches!(extra, Err(Error::Overloaded)));
    }
}
