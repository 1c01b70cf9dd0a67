//! Levels that a player has put in order, to be shared by one link.

use turnstone_shared::api::{Collection, CollectionEdit, OwnCollection, Player};
use turnstone_shared::limits;

use super::{Library, NO_LEVEL};
use crate::error::{Error, Result};
use crate::store::{CollectionRecord, PlayerKey, Selection, Window};
use crate::{random, text};

const NO_COLLECTION: Error = Error::NotFound("collection");

impl Library {
    pub async fn collection(&self, id: &str, viewer: Option<PlayerKey>) -> Result<Collection> {
        let CollectionRecord { collection, owner } =
            self.store.read.collection(id).await?.ok_or(NO_COLLECTION)?;
        let selection = Selection { viewer, ids: Some(&collection.levels), ..Selection::default() };
        let whole = Window { offset: 0, limit: limits::COLLECTION_LEVELS };
        let published = self.store.read.community_levels(&selection, whole).await?.items;
        let shipped = self.catalog.levels().iter().map(|level| &level.summary);
        let public: Vec<_> = published.iter().chain(shipped).collect();
        let find = |id: &String| public.iter().copied().find(|level| level.id == *id).cloned();
        Ok(Collection {
            levels: collection.levels.iter().filter_map(find).collect(),
            id: collection.id,
            name: collection.name,
            owner: Player { id: owner.id, name: owner.name },
        })
    }

    pub async fn add_collection(
        &self,
        owner: PlayerKey,
        edit: CollectionEdit,
    ) -> Result<OwnCollection> {
        let empty = OwnCollection { id: random::id(), name: String::new(), levels: Vec::new() };
        self.arrange(empty, owner, edit).await
    }

    pub async fn edit_collection(
        &self,
        id: &str,
        owner: PlayerKey,
        edit: CollectionEdit,
    ) -> Result<OwnCollection> {
        self.arrange(self.own_collection(id, owner).await?, owner, edit).await
    }

    pub async fn delete_collection(&self, id: &str, owner: PlayerKey) -> Result<()> {
        self.own_collection(id, owner).await?;
        Ok(self.store.write.delete_collection(id).await?)
    }

    /// A level that is in the collection already may stay, even if it has gone out of sight.
    async fn arrange(
        &self,
        before: OwnCollection,
        owner: PlayerKey,
        CollectionEdit { name, levels }: CollectionEdit,
    ) -> Result<OwnCollection> {
        if levels.len() > limits::COLLECTION_LEVELS.into() {
            let most = limits::COLLECTION_LEVELS.into();
            return Err(Error::TooMany { what: "levels in a collection", most });
        }
        for (place, id) in levels.iter().enumerate() {
            if levels[..place].contains(id) {
                return Err(Error::InvalidText("A collection holds each level once."));
            }
            if !(before.levels.contains(id)
                || self.is_public(id).await?
                || self.is_author(id, Some(owner)).await?)
            {
                return Err(NO_LEVEL);
            }
        }
        let after = OwnCollection { id: before.id, name: text::name(&name)?, levels };
        match self.store.write.put_collection(owner, &after, self.clock.now()).await? {
            true => Ok(after),
            false => {
                Err(Error::TooMany { what: "collections", most: limits::COLLECTIONS_PER_PLAYER })
            }
        }
    }

    async fn own_collection(&self, id: &str, player: PlayerKey) -> Result<OwnCollection> {
        let found = self.store.read.collection(id).await?.ok_or(NO_COLLECTION)?;
        match found.owner.key == player {
            true => Ok(found.collection),
            false => Err(Error::NotYours("collection")),
        }
    }
}
