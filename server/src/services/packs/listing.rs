//! The community's list of packs, and those that admins put on the home page.

use turnstone_shared::api::{
    About, CollectionId, LevelId, ModeratedPack, PackSummary, Page, Player,
};
use turnstone_shared::core::limits;
use turnstone_shared::games;

use super::Packs;
use crate::platform::error::{Error, Result};
use crate::services::access::{Admin, OwnedCollection};
use crate::store::{ListedPackRecord, PackSelection, Paged, Window};

impl Packs {
    pub async fn search(
        &self,
        wanted: &PackSelection,
        window: Window,
    ) -> Result<Page<PackSummary>> {
        let Page { items, next } = self.listed(wanted, false, window).await?;
        Ok(Page { items: items.into_iter().map(|item| item.pack).collect(), next })
    }

    /// Also finds those that an admin has hidden.
    pub async fn search_as_admin(
        &self,
        _: &Admin,
        wanted: &PackSelection,
        window: Window,
    ) -> Result<Page<ModeratedPack>> {
        self.listed(wanted, true, window).await
    }

    pub async fn set_listed(&self, pack: &OwnedCollection, listed: bool) -> Result<()> {
        Ok(self.store.write.list_pack(&pack.record().id, listed, self.clock.now()).await?)
    }

    /// A hidden pack stays off the list whatever its owner does. Its link goes on working.
    pub async fn moderate(&self, admin: &Admin, pack: &CollectionId, hidden: bool) -> Result<()> {
        if !self.store.write.hide_pack(pack, hidden, self.clock.now()).await? {
            return Err(Error::NotFound("pack"));
        }
        let admin = admin.player().id.as_str();
        tracing::info!(admin, pack = pack.as_str(), hidden, "moderated a pack");
        Ok(())
    }

    /// Replaces those that were featured.
    pub async fn feature(&self, admin: &Admin, packs: &[CollectionId]) -> Result<()> {
        if packs.len() > limits::FEATURED_PACKS.into() {
            let most = limits::FEATURED_PACKS.into();
            return Err(Error::TooMany { what: "featured packs", most });
        }
        for (place, id) in packs.iter().enumerate() {
            if packs[..place].contains(id) {
                return Err(Error::InvalidText("The home page features each pack once."));
            }
            let pack = self.access.view_collection(id).await?.into_record();
            if !pack.is_listed || pack.is_hidden {
                let name = pack.name;
                let fault =
                    format!("“{name}” is not in the community's list, so it cannot be featured");
                return Err(Error::InvalidRequest(fault));
            }
        }
        self.store.write.feature_packs(packs).await?;
        tracing::info!(admin = admin.player().id.as_str(), ?packs, "featured packs");
        Ok(())
    }

    async fn listed(
        &self,
        wanted: &PackSelection,
        with_hidden: bool,
        window: Window,
    ) -> Result<Page<ModeratedPack>> {
        if wanted.game.as_deref().is_some_and(|game| games::find(game).is_none()) {
            return Err(Error::NotFound("game"));
        }
        let shipped: Vec<&LevelId> =
            self.catalog.levels().iter().map(|level| &level.revision.record.level).collect();
        let Paged { rows, next } =
            self.store.read.listed_packs(wanted, with_hidden, &shipped, window).await?;
        let firsts: Vec<_> = rows.iter().filter_map(|pack| pack.levels.first().cloned()).collect();
        let covers = self.community.listed_among(&firsts, None).await?;
        let describe = |record: ListedPackRecord| {
            let first = record.levels.first();
            let cover = covers.iter().find(|level| level.id.level().as_ref() == first)?;
            let About { description, tags } = record.about.into();
            let pack = PackSummary {
                id: record.id,
                name: record.name,
                description,
                tags,
                owner: Player { id: record.owner_id, name: record.owner_name },
                claimed_author: record.claimed_author,
                levels: record.levels,
                game: cover.game.clone(),
                picture: cover.picture.clone(),
            };
            Some(ModeratedPack { pack, featured: record.is_featured, hidden: record.is_hidden })
        };
        Ok(Page { items: rows.into_iter().filter_map(describe).collect(), next })
    }
}
