//! Downloading, watching and playing on from replays, and what that costs a player's ranking.

use std::sync::Arc;

use turnstone_shared::api::{Film, FilmRequest, ForkRequest, LevelId, Session, Unranked};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::games;

use super::access::{self, Access, Identity, Place, VisibleReplay};
use super::play::{Recording, Sessions};
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::store::{PlayerKey, Store};

pub struct Replays {
    store: Store,
    access: Arc<Access>,
    sessions: Arc<Sessions>,
    clock: Clock,
}

impl Replays {
    pub fn new(
        store: &Store,
        access: &Arc<Access>,
        sessions: &Arc<Sessions>,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            access: access.clone(),
            sessions: sessions.clone(),
            clock: clock.clone(),
        }
    }

    /// A script that asks for the file has asked for all that is in it, spoilers included.
    pub async fn file(&self, replay: &VisibleReplay) -> Result<Replay> {
        Ok(self.open(replay, true).await?.into_replay())
    }

    pub async fn film(&self, replay: &VisibleReplay, request: FilmRequest) -> Result<Film> {
        let recording = self.open(replay, request.spoil).await?;
        // A stored log that does not verify is the server's fault, not the viewer's.
        let make =
            move || Ok(Film::of(&recording.into_replay(), request).map_err(anyhow::Error::from)?);
        let film = self.sessions.workers().run(make).await?;
        let place = Place::of(replay.session(), replay.viewer());
        let seat = place.map_or(film.seat, |place| place.viewer(film.seat));
        Ok(Film { seat, shared: replay.sharing(), ..film })
    }

    /// Shows a replay file that may come from anywhere.
    pub async fn film_of_file(
        &self,
        file: Vec<u8>,
        viewer: PlayerKey,
        request: FilmRequest,
    ) -> Result<Film> {
        let make = move || {
            let replay = Replay::read(&file)?;
            Ok((Film::of(&replay, request)?, games::load_replay_level(&replay)?.level, replay.seed))
        };
        let (film, level, seed) = self.sessions.slow_workers().run(make).await?;
        let is_own = self.store.read.has_played(viewer, &film.level, &seed).await?;
        if !is_own && self.access.level(&film.level).await?.is_public() {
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
