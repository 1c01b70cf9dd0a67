//! Following a session as it is played.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use tokio::sync::mpsc;
use turnstone_shared::api::{ContestState, SessionId, Step};
use turnstone_shared::engine::replay::Entry;

use super::cache::Anchor;
use super::live::Watcher;
use super::playthrough::rebuild_steps;
use super::{Live, Place, Sessions};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Priority;
use crate::store::PlayerKey;

/// A stream that resumes from further back starts here instead. Each step has the whole view, so
/// only animation is lost.
const LONGEST_BACKLOG: u32 = 256;
const UNREAD_NOTICES: usize = 64;
const STREAMS_PER_PLAYER: usize = 8;

pub enum Notice {
    Step(Step),
    Contest(ContestState),
}

struct OpenStream {
    sessions: Arc<Sessions>,
    id: SessionId,
    notices: mpsc::Receiver<Notice>,
    /// When to see whether a clock has run out.
    alarm: Option<i64>,
    _anchor: Anchor<Live>,
}

impl Sessions {
    /// The steps after number `after` (or from now), then each as it happens.
    pub async fn follow(
        self: &Arc<Self>,
        id: &SessionId,
        player: PlayerKey,
        after: Option<u32>,
    ) -> Result<impl Stream<Item = Notice> + use<>> {
        let (mut live, place) = self.hold_for(id, player).await?;
        live.watchers.retain(|watcher| !watcher.notices.is_closed());
        let open = live.watchers.iter().filter(|watcher| watcher.place == place).count();
        if open >= STREAMS_PER_PLAYER {
            let what = "event streams on this session (8 at once)";
            return Err(Error::RateLimited { what, wait: Duration::from_secs(15) });
        }

        let missed = self.steps_after(&live, place, after.unwrap_or(u32::MAX)).await?;
        let present = self.contest_state(&live, place).map(Notice::Contest);
        let (sender, notices) = mpsc::channel(UNREAD_NOTICES);
        live.watchers.push(Watcher { place, notices: sender, pending: Vec::new() });
        let open_stream = OpenStream {
            sessions: Arc::clone(self),
            id: id.clone(),
            notices,
            alarm: self.alarm(&live),
            _anchor: live.anchor(),
        };
        let backlog = stream::iter(missed.into_iter().map(Notice::Step).chain(present));
        Ok(backlog.chain(stream::unfold(open_stream, OpenStream::next)))
    }

    pub fn end_streams(&self) {
        self.stopping.send_replace(true);
    }

    async fn steps_after(&self, live: &Live, place: Place, after: u32) -> Result<Vec<Step>> {
        if after >= live.play.length {
            return Ok(Vec::new());
        }
        let after = after.max(live.play.length.saturating_sub(LONGEST_BACKLOG));
        let log = self.store.read.log(live.record.key).await?;
        self.rebuild_steps(live, log, after, place).await
    }

    /// As [`rebuild_steps`], for a log of this session, and as a job.
    pub(super) async fn rebuild_steps(
        &self,
        live: &Live,
        log: Vec<Entry>,
        after: u32,
        place: Place,
    ) -> Result<Vec<Step>> {
        let record = live.record.clone();
        let level = Arc::clone(&live.revision.level);
        let rebuild = move |work: &mut _| rebuild_steps(&record, &*level, &log, after, place, work);
        self.scheduler.run(Priority::Turn, rebuild).await
    }

    /// A time that is no later than the next timeout. Moves only ever put that off.
    fn alarm(&self, live: &Live) -> Option<i64> {
        let seconds = live.record.setup.turn_seconds.filter(|_| !live.is_closed())?;
        Some(live.next_timeout().unwrap_or(self.clock.now() + i64::from(seconds) * 1000))
    }
}

impl OpenStream {
    async fn next(mut self) -> Option<(Notice, Self)> {
        let mut stopping = self.sessions.stopping.subscribe();
        loop {
            let alarm = async {
                match self.alarm {
                    Some(time) => self.sessions.clock.sleep_until(time).await,
                    None => pending().await,
                }
            };
            tokio::select! {
                biased;
                notice = self.notices.recv() => return Some((notice?, self)),
                _ = stopping.wait_for(|&stopping| stopping) => return None,
                () = alarm => {}
            }
            self.alarm = self.settle().await?;
        }
    }

    /// Has the clock's passes logged, and returns the next alarm. A task of its own does it, since
    /// a stream is dropped when its client hangs up.
    async fn settle(&self) -> Option<Option<i64>> {
        let sessions = Arc::clone(&self.sessions);
        let id = self.id.clone();
        let settling = async move { sessions.hold(&id).await.map(|live| sessions.alarm(&live)) };
        tokio::spawn(settling).await.ok()?.ok()
    }
}
