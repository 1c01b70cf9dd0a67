//! Who may watch a replay, what watching it costs, and playing on from it.

use std::sync::Arc;

use turnstone_shared::api::{
    ALIAS_PREFIX, Film, FilmRequest, ForkRequest, MarkKind, Purpose, Role, Session, SessionOptions,
    split_daily_id,
};
use turnstone_shared::command::{Refusal, ShellRefusal};
use turnstone_shared::contest::{Difficulty, Mode};
use turnstone_shared::erased::AnyLevel;
use turnstone_shared::film;
use turnstone_shared::game::Status;
use turnstone_shared::replay::{Actor, Entry, Replay};

use super::{NO_SESSION, Place, Sessions};
use crate::catalog::Revision;
use crate::error::{Error, Result};
use crate::library::Playable;
use crate::players::Identity;
use crate::store::{PlayerKey, SessionRecord, Unranked};

/// A replay that its viewer has been let in to.
struct Screening {
    record: SessionRecord,
    revision: Arc<Revision>,
    log: Vec<Entry>,
    is_own: bool,
}

/// What a viewer wants with a replay.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    Watch,
    /// As a file or as a fork, either of which hands over the level.
    Copy,
}

impl Screening {
    fn replay(self) -> Replay {
        self.record.replay(&self.revision.record, self.log)
    }
}

impl Sessions {
    /// A script that asks for the file has asked for all that is in it.
    pub async fn replay(&self, id: &str, viewer: &Identity) -> Result<Replay> {
        Ok(self.screen(id, viewer, Intent::Copy, true).await?.replay())
    }

    pub async fn film(&self, id: &str, viewer: &Identity, request: FilmRequest) -> Result<Film> {
        let screening = self.screen(id, viewer, Intent::Watch, request.spoil).await?;
        let shared = match screening.is_own && !id.starts_with(ALIAS_PREFIX) {
            true => Some(self.store.read.is_shared(screening.record.key).await?),
            false => None,
        };
        let develop =
            move || Ok(film::develop(&screening.replay(), request).map_err(anyhow::Error::from)?);
        Ok(Film { shared, ..self.workers.run(develop).await? })
    }

    /// Shows a replay file that may come from anywhere.
    pub async fn film_of_file(
        &self,
        file: Vec<u8>,
        viewer: PlayerKey,
        request: FilmRequest,
    ) -> Result<Film> {
        let develop = move || {
            let replay = Replay::read(&file)?;
            Ok((film::develop(&replay, request)?, replay.load_level()?.level, replay.seed))
        };
        let (film, level, seed) = self.searchers.run(develop).await?;
        if self.store.read.has_played(viewer, &film.level, &seed).await? {
            return Ok(film);
        }
        if self.library.is_open_to_all(&film.level).await? {
            self.settle_spoiler(&film.level, &*level, viewer, request.spoil).await?;
        }
        Ok(film)
    }

    pub async fn share(&self, id: &str, player: PlayerKey, shared: bool) -> Result<()> {
        let key = self.hold_for(id, player).await?.0.record.key;
        Ok(self.store.write.share(key, shared.then(|| self.clock.now())).await?)
    }

    /// Opens an unranked session whose log begins as the replay's does.
    pub async fn fork(&self, id: &str, viewer: &Identity, request: ForkRequest) -> Result<Session> {
        let Screening { record, revision, mut log, .. } =
            self.screen(id, viewer, Intent::Copy, request.spoil).await?;
        if request.at as usize > log.len() {
            return Err(Error::InvalidOptions("The replay has fewer actions than `at`."));
        }
        log.truncate(request.at as usize);
        let is_contest = record.terms.mode.is_some();
        let is_final = |last: &Entry| {
            film::kind_of(last) == MarkKind::Resign
                || (is_contest && last.status != Status::Playing)
        };
        if log.last().is_some_and(is_final) {
            return Err(Refusal::from(ShellRefusal::GameOver).into());
        }
        let bot = record.seats.iter().find_map(|taken| taken.occupant.bot());
        let options = SessionOptions {
            seed: Some(record.terms.seed.clone()),
            mode: is_contest.then_some(Mode::Bot),
            difficulty: is_contest.then(|| bot.unwrap_or(Difficulty::Medium)),
            side: request.side,
            timed: false,
        };
        // A draft stays private, even in a fork.
        let purpose =
            if record.terms.purpose == Purpose::Test { Purpose::Test } else { Purpose::Fork };
        let level = Playable { revision, purpose, daily: None };
        let id = self.create(&viewer.player, level, options, None).await?;
        self.copy_into(&id, log).await?;
        self.get(&id, viewer.player.key).await
    }

    /// Logs the entries again, as the work of whoever now sits in each seat.
    async fn copy_into(&self, id: &str, log: Vec<Entry>) -> Result<()> {
        let (mut live, now) = (self.hold_as_it_is(id, |_| true).await?, self.clock.now());
        let copy = move || {
            for entry in log {
                entry.repeat(&mut *live.play.run).map_err(anyhow::Error::from)?;
                let is_bot =
                    live.record.occupant(entry.seat).is_some_and(|taken| taken.bot().is_some());
                let actor = match entry.actor {
                    Actor::Player | Actor::Bot if is_bot => Actor::Bot,
                    Actor::Player | Actor::Bot => Actor::Player,
                    other => other,
                };
                live.log(entry.seat, actor, now, entry.action);
            }
            Ok(live)
        };
        self.save(&mut *self.workers.run(copy).await?).await
    }

    /// A contest's log holds its secrets, so it is shown only once the game is over.
    async fn screen(
        &self,
        id: &str,
        viewer: &Identity,
        intent: Intent,
        spoil: bool,
    ) -> Result<Screening> {
        let (record, is_alias) = self.find_replay(id).await?;
        let is_own = Place::of(&record, viewer.player.key).is_some();
        // An alias is easily guessed, so sharing a replay does not open that.
        let is_shared = !is_alias && self.store.read.is_shared(record.key).await?;
        if !is_own && !is_shared && !self.may_study(&record, viewer).await? {
            return Err(NO_SESSION);
        }
        let tells_secrets = record.terms.mode.is_some() || intent == Intent::Copy;
        if tells_secrets && record.terms.is_running_daily(self.clock.now()) {
            return Err(Error::DailyRunning);
        }
        let live = self.hold(&record.terms.id).await?;
        if live.record.terms.mode.is_some() && !live.is_closed() {
            return Err(Error::InProgress);
        }
        let revision = Arc::clone(&live.revision);
        if !is_own {
            self.settle_spoiler(&revision.record.level, &*revision.level, viewer.player.key, spoil)
                .await?;
        }
        Ok(Screening { log: self.store.read.log(record.key).await?, record, revision, is_own })
    }

    /// Finds a session by its id or by its alias in the analytics, and says which it was.
    async fn find_replay(&self, id: &str) -> Result<(SessionRecord, bool)> {
        let aliased = match id.strip_prefix(ALIAS_PREFIX).and_then(|key| key.parse().ok()) {
            Some(key) => self.store.read.session_id(key).await?,
            None => None,
        };
        let record = self.store.read.session(aliased.as_deref().unwrap_or(id)).await?;
        Ok((record.ok_or(NO_SESSION)?, aliased.is_some()))
    }

    /// A replay names no player, so a level's author and the analysts may study it.
    async fn may_study(&self, record: &SessionRecord, viewer: &Identity) -> Result<bool> {
        if record.terms.purpose == Purpose::Test {
            return Ok(false);
        }
        let level = self.store.read.revision(record.terms.revision).await?.level;
        let is_analyst = viewer.require(Role::Analyst).is_ok();
        Ok(is_analyst || self.library.is_author(&level, Some(viewer.player.key)).await?)
    }

    /// Refuses a viewer whose ranking is at stake, unless they give it up.
    async fn settle_spoiler(
        &self,
        id: &str,
        level: &dyn AnyLevel,
        viewer: PlayerKey,
        spoil: bool,
    ) -> Result<()> {
        // A daily's seed is fixed, so its replay gives away even a layout that is drawn.
        let can_be_spoilt =
            split_daily_id(id).is_some() || level.contest().is_none_or(|terms| terms.secret_file);
        if !can_be_spoilt || !self.store.read.stands_to_lose(viewer, id).await? {
            return Ok(());
        }
        if !spoil {
            return Err(Error::Spoiler);
        }
        Ok(self
            .store
            .write
            .unrank(viewer, id.to_owned(), Unranked::Replay, self.clock.now())
            .await?)
    }
}
