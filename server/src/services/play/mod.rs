//! Sessions in play.
//!
//! The log is the truth. A session in memory is only a replay of it, kept in a bounded cache and
//! held by one request at a time. A request that changes it stores the new entries before it lets
//! go; if it cannot, the copy in memory is thrown away.
//!
//! Time is settled lazily: whoever next holds a session first logs the clock passes that have
//! fallen due. So there are no timers for a restart to lose.

mod act;
mod cache;
mod checkpoints;
mod contest;
mod daily;
mod fork;
mod hints;
mod list;
mod live;
mod offline;
mod online;
mod online_list;
mod open;
mod playthrough;
mod stream;
mod training;
mod unranked;
mod watching;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, watch};
use turnstone_shared::api::{Broadcast, Session, SessionId, Unranked};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::history::History;
use turnstone_shared::engine::erased::AnyRun;

use self::cache::{Cache, Held};
pub use self::fork::Recording;
use self::live::Live;
pub use self::online_list::ListNotice;
use self::online_list::{LIST_STREAMS_PER_PLAYER, ListEntry};
pub use self::stream::Notice;
use self::watching::{ARRIVING_ONLOOKERS, ONLOOKERS_PER_GAME};
use super::access::{Access, NO_SESSION, Place};
use super::catalog::Catalog;
use super::levels::Levels;
use crate::platform::clock::{Clock, millis};
use crate::platform::config::{CacheBudgets, Config};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::platform::topics::Topics;
use crate::store::{PlayerKey, SessionRecord, Store};

/// How many requests and streams may be at one session.
const MOST_AT_A_SESSION: usize = 64;
/// Describing a session goes through its whole history, which takes about a millisecond at this length.
const LONG_HISTORY: u32 = 5_000;
/// A test revision that nobody has moved in is collected after this long.
const UNUSED_FOR: i64 = millis(Duration::from_mins(10));

pub struct Sessions {
    store: Store,
    access: Arc<Access>,
    catalog: Arc<Catalog>,
    levels: Arc<Levels>,
    cache: Arc<Cache<Live>>,
    scheduler: Scheduler,
    clock: Clock,
    claim_after: i64,
    /// Nobody could move while the server was down, so absence is counted from here at most.
    up_since: i64,
    stopping: watch::Sender<bool>,
    /// The streams of each player's online games.
    lists: Arc<Topics<PlayerKey, ListEntry>>,
    audiences: Arc<Topics<SessionId, Broadcast>>,
    onlookers_door: Semaphore,
    /// Held from counting a player's challenges until the next is stored.
    listing: Mutex<()>,
}

impl Sessions {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        catalog: &Arc<Catalog>,
        levels: &Arc<Levels>,
        scheduler: &Scheduler,
        config: &Config,
    ) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            catalog: catalog.clone(),
            levels: levels.clone(),
            cache: Cache::new(CacheBudgets::of(config.cache_bytes).sessions),
            scheduler: scheduler.clone(),
            clock: config.clock.clone(),
            claim_after: millis(config.claim_after),
            up_since: config.clock.now(),
            stopping: watch::Sender::new(false),
            lists: Topics::new(LIST_STREAMS_PER_PLAYER),
            audiences: Topics::new(ONLOOKERS_PER_GAME),
            onlookers_door: Semaphore::new(ARRIVING_ONLOOKERS),
            listing: Mutex::new(()),
        }
    }

    pub async fn get(&self, id: &SessionId, player: PlayerKey) -> Result<Session> {
        let (live, place) = self.hold_for(id, player).await?;
        self.describe(&live, player, place).await
    }

    /// Lets anyone with its id watch a session's replay, or stops them.
    pub async fn share(&self, id: &SessionId, player: PlayerKey, shared: bool) -> Result<()> {
        let key = self.hold_for(id, player).await?.0.record.key;
        Ok(self.store.write.share(key, shared.then(|| self.clock.now())).await?)
    }

    /// Erases the test revisions that were never played, with the sessions that were opened on them.
    pub async fn collect_revisions(&self) -> Result<()> {
        let now = self.clock.now();
        self.reseat(&self.store.collect_revisions(now - UNUSED_FOR, now).await?).await
    }

    /// How many sessions are in memory, and their estimated bytes.
    pub fn cache_usage(&self) -> (usize, usize) {
        self.cache.usage()
    }

    /// Reads again who sits in these sessions, and ends their streams, which resume if they may.
    pub(super) async fn reseat(&self, ids: &[SessionId]) -> Result<()> {
        for id in ids {
            if let Ok(mut live) = self.cache.hold(id.as_str()).await {
                // Nobody sits in a session that was erased with its draft.
                let stored = self.store.read.session(id).await?;
                live.record.seats = stored.map(|record| record.seats).unwrap_or_default();
                live.watchers.clear();
                if !live.is_closed() {
                    self.announce(&live);
                }
            }
            self.audiences.close(id);
        }
        Ok(())
    }

    /// Holds a session for one of its players, and says where they sit.
    async fn hold_for(&self, id: &SessionId, player: PlayerKey) -> Result<(Held<Live>, Place)> {
        let (live, place) = self.hold_as_it_is(id, |record| Place::of(record, player)).await?;
        Ok((self.bring_up_to_date(live).await?, place))
    }

    /// Holds a session, whoever it belongs to.
    async fn hold(&self, id: &SessionId) -> Result<Held<Live>> {
        self.bring_up_to_date(self.hold_as_it_is(id, |_| Ok(())).await?.0).await
    }

    async fn bring_up_to_date(&self, live: Held<Live>) -> Result<Held<Live>> {
        let mut live = self.catch_up(live).await?;
        self.save(&mut live).await?;
        Ok(live)
    }

    /// Waits for a session to be free. `admit` is asked before any log is replayed, so that a
    /// stranger cannot make the server work.
    async fn hold_as_it_is<T>(
        &self,
        id: &SessionId,
        admit: impl Fn(&SessionRecord) -> Result<T>,
    ) -> Result<(Held<Live>, T)> {
        if self.cache.crowd(id.as_str()) >= MOST_AT_A_SESSION {
            return Err(Error::Overloaded);
        }
        match self.cache.hold(id.as_str()).await {
            Ok(live) => admit(&live.record).map(|permit| (live, permit)),
            Err(vacancy) => {
                let record = Box::pin(self.store.read.session(id)).await?.ok_or(NO_SESSION)?;
                let permit = admit(&record)?;
                Ok((vacancy.fill(Box::pin(self.load(record)).await?), permit))
            }
        }
    }

    async fn load(&self, record: SessionRecord) -> Result<Live> {
        let revision = self.levels.of_session(&record.setup).await?;
        let log = self.store.read.log(record.key).await?;
        let replay = move |work: &mut Work| {
            let mut live = Live::start(record, revision);
            live.play.repeat_all(&live.record, &log, work)?;
            Ok(live)
        };
        self.scheduler.run(Priority::Turn, replay).await
    }

    /// Stores the entries that are new, and only then tells those who are watching.
    async fn save(&self, live: &mut Live) -> Result<()> {
        if let Some(append) = live.unsaved() {
            self.store.write.append(append).await?;
            if live.is_online() && live.is_closed() {
                Box::pin(self.read_terms(live)).await?;
            }
            live.publish_saved();
            self.publish_contest(live);
        }
        Ok(())
    }

    /// `None` for a contest.
    async fn history(&self, live: &Live) -> Result<Option<History>> {
        let of = |run: &dyn AnyRun| run.as_puzzle().map(|puzzle| puzzle.history());
        if live.play.length < LONG_HISTORY {
            return Ok(of(&*live.play.run));
        }
        let run = live.play.run.duplicate();
        self.scheduler.run(Priority::Turn, move |_| Ok(of(&*run))).await
    }

    async fn describe(&self, live: &Live, player: PlayerKey, place: Place) -> Result<Session> {
        let level = &live.revision.record;
        let run = &live.play.run;
        let seat = place.viewer(run.to_move().unwrap_or(Seat::FIRST));
        let won_in = (run.status(seat) == Status::Won).then(|| run.turns());
        let marks = self.store.read.marks(player, &live.record, won_in).await?;
        Ok(Session {
            id: live.record.setup.id.clone(),
            game: level.game.clone(),
            level: level.level.clone(),
            level_name: level.name.clone(),
            revision: level.number,
            purpose: live.record.setup.purpose,
            reference: self.levels.reference(level, live.record.setup.purpose).await?,
            par: level.par,
            hinted: marks.iter().any(|mark| mark.reason == Unranked::Hint),
            unranked: self.why_unranked(live, player, won_in, &marks).await?,
            seat,
            seq: live.play.seq(place),
            status: run.status(seat),
            closed: live.is_closed(),
            turns: run.turns(),
            board: live.revision.board.clone(),
            view: live.play.view(&live.record, seat, self.clock.now()),
            history: self.history(live).await?,
            step: live.play.length,
            events: run.events(seat),
            contest: self.contest_state(live, place),
            training: self.describe_try(live, player).await?,
            takes_notes: self
                .access
                .level(&level.level)
                .await?
                .takes_notes(live.record.setup.purpose),
        })
    }
}
