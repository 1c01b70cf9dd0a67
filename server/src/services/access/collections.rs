//! Who may see and edit a collection.

use crate::platform::error::{Error, Result};
use crate::store::{CollectionRecord, PlayerKey};

/// A permit to see a collection's name, and those of its levels that are listed.
pub struct VisibleCollection(CollectionRecord);

/// Its owner's permit to change or delete a collection.
pub struct OwnedCollection(CollectionRecord);

/// Anyone who has its id may see it, unless its owner is suspended.
pub(super) fn view(found: Option<CollectionRecord>) -> Result<VisibleCollection> {
    let shown = found.filter(|collection| !collection.is_owner_suspended);
    shown.map(VisibleCollection).ok_or(Error::NotFound("collection"))
}

impl VisibleCollection {
    pub(super) fn own(self, player: PlayerKey) -> Result<OwnedCollection> {
        if self.0.owner.key != player {
            return Err(Error::NotYours("collection"));
        }
        Ok(OwnedCollection(self.0))
    }

    pub fn into_record(self) -> CollectionRecord {
        self.0
    }
}

impl OwnedCollection {
    pub fn record(&self) -> &CollectionRecord {
        &self.0
    }
}
