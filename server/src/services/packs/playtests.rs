//! One link to all of a pack's drafts. It leads to each level's own playtest link, so testers'
//! games reach the author as any others do.

use turnstone_shared::api::{
    Collection, LevelRef, LevelSummary, OwnLevel, PackPlaytest, PlaytestCode, PlaytestRequest,
    TestedPack,
};

use super::{Packs, blame};
use crate::platform::error::{Error, Result};
use crate::platform::random;
use crate::services::access::{OwnedCollection, TestedCollection};
use crate::store::PlayerKey;

impl Packs {
    /// Freezes each of the owner's drafts. A link that is open already keeps its code.
    pub async fn open_playtest(&self, pack: &OwnedCollection) -> Result<PackPlaytest> {
        let record = pack.record();
        let mut links = Vec::new();
        let mut refused = Vec::new();
        for draft in self.drafts(pack).await? {
            match self.link_to(&draft, record.owner.key).await {
                Ok(link) => links.push(link),
                Err(error) => refused.push(blame(&draft, error)?),
            }
        }
        let code =
            self.store.write.put_pack_playtest(&record.id, &random::secret(), &links).await?;
        Ok(PackPlaytest { code: code.ok_or(Error::NotFound("pack"))?, refused })
    }

    pub async fn close_playtest(&self, pack: &OwnedCollection) -> Result<()> {
        Ok(self.store.write.close_pack_playtest(&pack.record().id).await?)
    }

    /// In the pack's present order. A level without a link is there as everyone gets it, if at all.
    pub async fn tested(
        &self,
        pack: TestedCollection,
        viewer: Option<PlayerKey>,
    ) -> Result<TestedPack> {
        let pack = pack.into_visible();
        let order = pack.record().levels.clone();
        let public = self.community.collection(pack, viewer).await?;
        let links = self.store.read.tested_levels(&public.id).await?;
        let mut levels = Vec::new();
        let mut codes = Vec::new();
        for id in order {
            if let Some(link) = links.iter().find(|link| link.level == id) {
                levels.extend(self.behind(&link.code, viewer).await?);
                codes.push(&link.code);
            } else {
                let id = LevelRef::from(id);
                levels.extend(public.levels.iter().find(|level| level.id == id).cloned());
            }
        }
        let won = match viewer {
            Some(viewer) => self.store.read.won_playtests(viewer, &codes).await?,
            None => Vec::new(),
        };
        Ok(TestedPack { pack: Collection { levels, ..public }, won })
    }

    async fn link_to(&self, draft: &OwnLevel, owner: PlayerKey) -> Result<PlaytestCode> {
        let level = self.access.own_level(&draft.id, owner).await?;
        Ok(self.levels.open_playtest(&level, PlaytestRequest::default()).await?.code)
    }

    /// `None` if an admin has hidden the level.
    async fn behind(
        &self,
        link: &PlaytestCode,
        viewer: Option<PlayerKey>,
    ) -> Result<Option<LevelSummary>> {
        match self.access.view_level(&LevelRef::Playtest(link.clone()), viewer).await {
            Err(Error::NotFound(_)) => Ok(None),
            level => self.levels.describe_in_list(&level?).await.map(Some),
        }
    }
}
