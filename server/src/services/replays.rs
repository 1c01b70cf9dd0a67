//! Downloading, watching and playing on from replays, and what that costs a player's ranking.

use std::sync::Arc;

use turnstone_shared::api::{Film, FilmRequest, ForkRequest, LevelId, Session, Unranked};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::level_file::Loaded;
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::access::{self, Access, Identity, Place, VisibleReplay};
use super::films::{Bookmarks, Projector, ReplayKey};
use super::play::{Recording, Sessions};
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::store::{PlayerKey, Store};

pub struct Replays {
    store: Store,
    access: Arc<Access>,
    sessions: Arc<Sessions>,
    bookmarks: Arc<Bookmarks>,
    scheduler: Scheduler,
    clock: Clock,
}

impl Replays {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        sessions: &Arc<Sessions>,
        scheduler: &Scheduler,
        cache_bytes: usize,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            sessions: sessions.clone(),
            bookmarks: Bookmarks::new(cache_bytes).into(),
            scheduler: scheduler.clone(),
            clock: clock.clone(),
        }
    }

    /// A script that asks for the file has asked for all that is in it, spoilers included.
    pub async fn file(&self, replay: &VisibleReplay) -> Result<Replay> {
        Ok(self.open(replay, true).await?.into_replay())
    }

    pub async fn film(&self, replay: &VisibleReplay, request: FilmRequest) -> Result<Film> {
        let recording = self.open(replay, request.spoil).await?;
        let key = ReplayKey::of_session(replay.session().setup.id.as_str());
        let bookmarks = Arc::clone(&self.bookmarks);
        let make = move |work: &mut Work| {
            let revision = Arc::clone(&recording.revision);
            let (replay, level) = (&recording.into_replay(), &*revision.level);
            let mut projector = Projector { key, replay, level, bookmarks: &bookmarks, work };
            match projector.film(revision.record.name.clone(), request) {
                // A stored log that does not verify is the server's fault, not the viewer's.
                Err(Error::InvalidReplay(error)) => Err(Error::Internal(error.into())),
                film => film,
            }
        };
        let film = self.scheduler.run(Priority::Interactive, make).await?;
        let place = Place::of(replay.session(), replay.viewer());
        let seat = place.map_or(film.seat, |place| place.viewer(film.seat));
        Ok(Film { seat, shared: replay.sharing(), takes_notes: replay.takes_notes(), ..film })
    }

    /// Shows a replay file that may come from anywhere.
    pub async fn film_of_file(
        &self,
        file: Vec<u8>,
        viewer: PlayerKey,
        request: FilmRequest,
    ) -> Result<Film> {
        let bookmarks = Arc::clone(&self.bookmarks);
        let make = move |work: &mut Work| {
            let replay = Replay::read(&file)?;
            let Loaded { header, level, .. } = games::load_replay_level(&replay)?;
            let key = ReplayKey::of_file(&file);
            let mut projector =
                Projector { key, replay: &replay, level: &*level, bookmarks: &bookmarks, work };
            projector.verify()?;
            Ok((projector.film(header.name, request)?, level, replay.seed))
        };
        let (film, level, seed) = self.scheduler.run(Priority::Interactive, make).await?;
        let is_own = self.store.read.has_played(viewer, &film.level, &seed).await?;
        if !is_own && self.access.can_file_spoil(&film.level, viewer).await? {
            self.unrank_if_spoilt(&film.level, &*level, viewer, request.spoil).await?;
        }
        Ok(film)
    }

    /// Opens an unranked session whose log begins as the replay's does.
    pub async fn fork(
        &self,
        replay: &VisibleReplay,
        player: &Identity,
        request: ForkRequest,
    ) -> Result<Session> {
        let recording = self.open(replay, request.spoil).await?;
        self.sessions.fork(recording, &player.player, request).await
    }

    async fn open(&self, replay: &VisibleReplay, accepts_spoiler: bool) -> Result<Recording> {
        let recording = self.sessions.recording(replay).await?;
        if replay.can_spoil() {
            let revision = &recording.revision;
            let id = &revision.record.level;
            self.unrank_if_spoilt(id, &*revision.level, replay.viewer(), accepts_spoiler).await?;
        }
        Ok(recording)
    }

    /// Refuses a viewer whose ranking is at stake, unless they give it up.
    async fn unrank_if_spoilt(
        &self,
        id: &LevelId,
        level: &dyn AnyLevel,
        viewer: PlayerKey,
        accepts_spoiler: bool,
    ) -> Result<()> {
        if !access::is_spoiler(id, level, self.store.read.level_history(viewer, id).await?) {
            return Ok(());
        }
        if !accepts_spoiler {
            return Err(Error::Spoiler);
        }
        let now = self.clock.now();
        Ok(self.store.write.unrank(viewer, id.clone(), Unranked::Replay, now).await?)
    }
}
