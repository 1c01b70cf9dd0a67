//! Levels that a player has put in order, to be shared by one link.

use turnstone_shared::api::{
    About, Collection, CollectionEdit, CollectionId, LevelId, LevelRef, LevelSummary,
    OwnCollection, Player,
};
use turnstone_shared::core::limits;

use super::{Community, summary};
use crate::platform::error::{Error, Result};
use crate::platform::{about, names, random};
use crate::services::access::{OwnedCollection, VisibleCollection};
use crate::services::paging::page;
use crate::store::{CollectionRecord, PlayerKey, Selection, Window};

impl Community {
    pub async fn collection(
        &self,
        collection: VisibleCollection,
        viewer: Option<PlayerKey>,
    ) -> Result<Collection> {
        let CollectionRecord { id, name, about, levels, owner, claimed_author, .. } =
            collection.into_record();
        let About { description, tags } = about.into();
        Ok(Collection {
            id,
            name,
            description,
            tags,
            owner: Player { id: owner.id, name: owner.name },
            claimed_author,
            levels: self.listed_among(&levels, viewer).await?,
        })
    }

    /// Those of at most a pack's worth of levels that everyone can see, in the same order.
    pub async fn listed_among(
        &self,
        levels: &[LevelId],
        viewer: Option<PlayerKey>,
    ) -> Result<Vec<LevelSummary>> {
        let selection = Selection { viewer, ids: Some(levels), ..Selection::default() };
        let whole = Window { offset: 0, limit: limits::COLLECTION_LEVELS };
        let published = page(self.store.read.community_levels(&selection, whole).await?, summary);
        let shipped = self.catalog.levels().iter().map(|level| &level.summary);
        let listed: Vec<_> = published.items.iter().chain(shipped).collect();
        let find = |id: LevelRef| listed.iter().copied().find(|level| level.id == id).cloned();
        Ok(levels.iter().cloned().map(LevelRef::from).filter_map(find).collect())
    }

    /// The oldest first.
    pub async fn collections_of(&self, owner: PlayerKey) -> Result<Vec<OwnCollection>> {
        Ok(self.store.read.collections_of(owner).await?.iter().map(own_collection).collect())
    }

    pub async fn add_collection(
        &self,
        owner: PlayerKey,
        edit: CollectionEdit,
    ) -> Result<OwnCollection> {
        self.save_collection(random::id(), owner, &[], About::default(), edit).await
    }

    pub async fn edit_collection(
        &self,
        collection: &OwnedCollection,
        edit: CollectionEdit,
    ) -> Result<OwnCollection> {
        let CollectionRecord { id, owner, about, levels, .. } = collection.record();
        self.save_collection(id.clone(), owner.key, levels, about.clone().into(), edit).await
    }

    pub async fn delete_collection(&self, collection: &OwnedCollection) -> Result<()> {
        Ok(self.store.write.delete_collection(&collection.record().id).await?)
    }

    /// A level that it `held` already may stay, even if it has gone out of sight. What the edit
    /// leaves out of the description and the tags stays as it was `said`.
    async fn save_collection(
        &self,
        id: CollectionId,
        owner: PlayerKey,
        held: &[LevelId],
        said: About,
        CollectionEdit { name, description, tags, levels }: CollectionEdit,
    ) -> Result<OwnCollection> {
        if levels.len() > limits::COLLECTION_LEVELS.into() {
            let most = limits::COLLECTION_LEVELS.into();
            return Err(Error::TooMany { what: "levels in a pack", most });
        }
        for (place, level) in levels.iter().enumerate() {
            if levels[..place].contains(level) {
                return Err(Error::InvalidText("A pack holds each level once."));
            }
            if !held.contains(level) {
                self.access.level(level).await?.require_collectable(owner)?;
            }
        }
        let name = names::tidy(&name)?;
        let about = about::tidy(About {
            description: description.unwrap_or(said.description),
            tags: tags.unwrap_or(said.tags),
        })?;
        let now = self.clock.now();
        if !self.store.write.put_collection(owner, &id, &name, &about, &levels, now).await? {
            let most = limits::COLLECTIONS_PER_PLAYER;
            return Err(Error::TooMany { what: "packs", most });
        }
        Ok(OwnCollection { id, name, description: about.description, tags: about.tags, levels })
    }
}

pub fn own_collection(record: &CollectionRecord) -> OwnCollection {
    let About { description, tags } = record.about.clone().into();
    OwnCollection {
        id: record.id.clone(),
        name: record.name.clone(),
        description,
        tags,
        levels: record.levels.clone(),
    }
}
