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
mod contest;
mod daily;
mod hints;
mod live;
mod open;
mod playthrough;
mod replays;
mod stream;

use std::sync::Arc;

use tokio::sync::watch;
use turnstone_shared::api::Session;
use turnstone_shared::game::Seat;

use self::cache::{Cache, Held};
use self::live::Live;
use self::playthrough::Place;
pub use self::stream::Notice;
use crate::app::Config;
use crate::catalog::{Catalog, Revision};
use crate::clock::{Clock, millis};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::store::{PlayerKey, SessionRecord, Store};
use crate::workers::{self, Workers};

/// How many bots' moves and replays may wait for a thread.
const WORK_QUEUE: usize = 1024;
/// How many requests and streams may be at one session.
const MOST_AT_A_SESSION: usize = 64;
/// Each search may take 128 MiB.
const MOST_SEARCHES: usize = 4;
const SEARCH_QUEUE: usize = 32;

/// Also the answer to a stranger, who must not learn that the session exists.
const NO_SESSION: Error = Error::NotFound("session");

pub struct Sessions {
    store: Store,
    catalog: Arc<Catalog>,
    library: Arc<Library>,
    cache: Arc<Cache<Live>>,
    workers: Workers,
    /// For hints, which are slow enough that moves must never wait behind them.
    searchers: Workers,
    clock: Clock,
    claim_after: i64,
    /// Nobody could move while the server was down, so absence is counted from here at most.
    up_since: i64,
    stopping: watch::Sender<bool>,
}

impl Sessions {
    pub fn new(
        store: Store,
        catalog: Arc<Catalog>,
        library: Arc<Library>,
        config: &Config,
    ) -> Self {
        Self {
            store,
            catalog,
            library,
            cache: Cache::new(config.cache_bytes),
            workers: Workers::new(workers::cores(), WORK_QUEUE),
            searchers: Workers::new((workers::cores() / 2).clamp(1, MOST_SEARCHES), SEARCH_QUEUE),
            clock: config.clock.clone(),
            claim_after: millis(config.claim_after),
            up_since: config.clock.now(),
            stopping: watch::Sender::new(false),
        }
    }

    pub async fn get(&self, id: &str, player: PlayerKey) -> Result<Session> {
        let (live, place) = self.hold_for(id, player).await?;
        self.describe(&live, player, place).await
    }

    /// How many sessions are in memory, and their estimated bytes.
    pub fn cache_usage(&self) -> (usize, usize) {
        self.cache.usage()
    }

    /// Reads again who sits in these sessions, and ends their streams, which resume if they may.
    pub async fn reseat(&self, ids: &[String]) -> Result<()> {
        for id in ids {
            if let Ok(mut live) = self.cache.hold(id).await {
                // Nobody sits in a session that was erased with its draft.
                let stored = self.store.read.session(id).await?;
                live.record.seats = stored.map(|record| record.seats).unwrap_or_default();
                live.watchers.clear();
            }
        }
        Ok(())
    }

    /// Holds a session for one of its players, and says where they sit.
    async fn hold_for(&self, id: &str, player: PlayerKey) -> Result<(Held<Live>, Place)> {
        let is_theirs = |record: &SessionRecord| Place::of(record, player).is_some();
        let live = self.hold_if(id, is_theirs).await?;
        let place = Place::of(&live.record, player).ok_or(NO_SESSION)?;
        Ok((live, place))
    }

    /// Holds a session, whoever it belongs to.
    async fn hold(&self, id: &str) -> Result<Held<Live>> {
        self.hold_if(id, |_| true).await
    }

    /// Waits for a session to be free, and brings it up to the present.
    async fn hold_if(
        &self,
        id: &str,
        admits: impl Fn(&SessionRecord) -> bool,
    ) -> Result<Held<Live>> {
        let mut live = self.catch_up(self.hold_as_it_is(id, admits).await?).await?;
        self.save(&mut live).await?;
        Ok(live)
    }

    async fn hold_as_it_is(
        &self,
        id: &str,
        admits: impl Fn(&SessionRecord) -> bool,
    ) -> Result<Held<Live>> {
        if self.cache.crowd(id) >= MOST_AT_A_SESSION {
            return Err(Error::Overloaded);
        }
        match self.cache.hold(id).await {
            Ok(live) if admits(&live.record) => Ok(live),
            Ok(_) => Err(NO_SESSION),
            Err(vacancy) => {
                let record = self.store.read.session(id).await?.filter(admits).ok_or(NO_SESSION)?;
                Ok(vacancy.fill(self.load(record).await?))
            }
        }
    }

    async fn load(&self, record: SessionRecord) -> Result<Live> {
        let (key, rules_version) = (record.terms.revision, record.terms.rules_version);
        let revision = match self.catalog.current(key, rules_version) {
            Some(revision) => revision,
            None => {
                let stored = self.store.read.revision(key).await?;
                let load = move || Ok(Arc::new(Revision::load(stored, rules_version)?));
                self.workers.run(load).await?
            }
        };
        let log = self.store.read.log(record.key).await?;
        self.workers.run(move || Live::replay(record, revision, &log)).await
    }

    /// Stores the entries that are new, and only then tells those who are watching.
    async fn save(&self, live: &mut Live) -> Result<()> {
        if let Some(append) = live.unsaved() {
            self.store.write.append(append).await?;
            live.publish_saved();
            self.publish_contest(live);
        }
        Ok(())
    }

    async fn describe(&self, live: &Live, player: PlayerKey, place: Place) -> Result<Session> {
        let (level, run) = (&live.revision.record, &live.play.run);
        let seat = place.viewer(run.to_move().unwrap_or(Seat::FIRST));
        Ok(Session {
            id: live.record.terms.id.clone(),
            game: level.game.clone(),
            level: level.level.clone(),
            level_name: level.name.clone(),
            revision: level.number,
            purpose: live.record.terms.purpose,
            reference: self.library.reference(level, live.record.terms.purpose).await?,
            par: level.par,
            hinted: self.store.read.was_hinted(player, level.key).await?,
            seat,
            seq: live.play.seq(place),
            status: run.status(seat),
            closed: live.is_closed(),
            turns: run.turns(),
            board: live.revision.board.clone(),
            view: live.play.view(&live.record, seat, self.clock.now()),
            history: run.history(),
            step: live.play.length,
            events: run.events(seat),
            contest: self.contest_state(live, place),
        })
    }
}
