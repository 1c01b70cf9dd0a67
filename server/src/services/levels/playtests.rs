//! Links that let anyone play an unlisted revision.

use turnstone_shared::api::{Page, Playtest, PlaytestRequest, PlaytestSession};

use super::Levels;
use crate::platform::error::{Error, Result};
use crate::platform::random;
use crate::services::access::{OwnedLevel, OwnedPlaytest};
use crate::services::paging::page;
use crate::store::{PlaytestRecord, PlaytestSessionRecord, RevisionRecord, Tenure, Window};

impl Levels {
    /// Freezes the draft. If it is as it was for an earlier link, that link is returned.
    pub async fn open_playtest(
        &self,
        level: &OwnedLevel,
        request: PlaytestRequest,
    ) -> Result<Playtest> {
        let checked = self.draft_to_share(level, request.version).await?;
        let frozen = &self.freeze(level.id(), checked, Tenure::Lasting).await?.record;
        self.store.write.add_playtest(&random::secret(), frozen.key, self.clock.now()).await?;
        self.playtest_of(frozen).await?.ok_or(Error::NotFound("playtest link"))
    }

    pub async fn playtests(&self, level: &OwnedLevel) -> Result<Vec<Playtest>> {
        Ok(self.store.read.playtests(level.id()).await?.into_iter().map(playtest).collect())
    }

    pub async fn playtest_sessions(
        &self,
        link: &OwnedPlaytest,
        window: Window,
    ) -> Result<Page<PlaytestSession>> {
        Ok(page(self.store.read.playtest_sessions(link.revision(), window).await?, session))
    }

    pub async fn close_playtest(&self, link: &OwnedPlaytest) -> Result<()> {
        Ok(self.store.write.delete_playtest(link.code()).await?)
    }

    pub(super) async fn playtest_of(&self, revision: &RevisionRecord) -> Result<Option<Playtest>> {
        let mut links = self.store.read.playtests(&revision.level).await?.into_iter();
        Ok(links.find(|link| link.number == revision.number).map(playtest))
    }
}

fn playtest(PlaytestRecord { code, number, created_at, sessions }: PlaytestRecord) -> Playtest {
    Playtest { code, revision: number, created_at, sessions }
}

fn session(record: PlaytestSessionRecord) -> PlaytestSession {
    let PlaytestSessionRecord { id, player, won_in, actions, created_at } = record;
    PlaytestSession { id, player, won_in, actions, created_at }
}
