//! Links that let anyone play an unlisted revision.

use turnstone_shared::api::{Page, Playtest, PlaytestSession};

use super::Library;
use crate::error::{Error, Result};
use crate::random;
use crate::store::{PlayerKey, RevisionKey, RevisionRecord, Window};

const NO_PLAYTEST: Error = Error::NotFound("playtest link");

impl Library {
    /// Freezes the draft. If it is as it was for an earlier link, that link is returned.
    pub async fn open_playtest(&self, id: &str, author: PlayerKey) -> Result<Playtest> {
        let draft = self.own_draft(id, author).await?;
        if draft.hidden {
            return Err(Error::LevelHidden);
        }
        let frozen = &self.freeze(draft).await?.record;
        self.store.write.add_playtest(&random::secret(), frozen.key, self.clock.now()).await?;
        self.playtest_of(frozen).await?.ok_or(NO_PLAYTEST)
    }

    pub async fn playtests(&self, id: &str, author: PlayerKey) -> Result<Vec<Playtest>> {
        self.require_author(id, author).await?;
        Ok(self.store.read.playtests(id).await?)
    }

    pub async fn playtest_sessions(
        &self,
        code: &str,
        author: PlayerKey,
        window: Window,
    ) -> Result<Page<PlaytestSession>> {
        let revision = self.own_playtest(code, author).await?;
        Ok(self.store.read.playtest_sessions(revision, window).await?)
    }

    pub async fn close_playtest(&self, code: &str, author: PlayerKey) -> Result<()> {
        self.own_playtest(code, author).await?;
        Ok(self.store.write.delete_playtest(code).await?)
    }

    pub(super) async fn playtest_of(&self, revision: &RevisionRecord) -> Result<Option<Playtest>> {
        let mut links = self.store.read.playtests(&revision.level).await?.into_iter();
        Ok(links.find(|link| link.revision == revision.number))
    }

    async fn own_playtest(&self, code: &str, player: PlayerKey) -> Result<RevisionKey> {
        let link = self.store.read.playtest(code).await?.ok_or(NO_PLAYTEST)?;
        if link.author == player { Ok(link.revision) } else { Err(Error::NotYours("level")) }
    }
}
