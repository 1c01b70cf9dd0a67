//! Who may see, edit and test a collection, and join its group.

use turnstone_shared::api::GroupMemberId;

use crate::platform::error::{Error, Result};
use crate::store::{CollectionRecord, PlayerKey};

/// A permit to see a collection's name, and those of its levels that are listed.
pub struct VisibleCollection(CollectionRecord);

/// Its owner's permit to change or delete a collection.
pub struct OwnedCollection(CollectionRecord);

/// A permit to play the drafts behind a pack's playtest link.
pub struct TestedCollection(VisibleCollection);

/// A permit to read the terms of a pack's group, and to join it.
pub struct OpenGroup(VisibleCollection);

/// The permit of a pack's owner to remove one member from its group.
pub struct OwnedGroupMember(GroupMemberId);

/// Anyone who has its id may see it, unless its owner is suspended.
pub(super) fn view(found: Option<CollectionRecord>) -> Result<VisibleCollection> {
    let shown = found.filter(|collection| !collection.is_owner_suspended);
    shown.map(VisibleCollection).ok_or(Error::NotFound("pack"))
}

/// `found` by the code of its playtest link.
pub(super) fn test(found: Option<CollectionRecord>) -> Result<TestedCollection> {
    view(found).map(TestedCollection).map_err(|_| Error::NotFound("playtest link"))
}

/// `found` by the code of its group's link.
pub(super) fn open_group(found: Option<CollectionRecord>) -> Result<OpenGroup> {
    view(found).map(OpenGroup).map_err(|_| Error::NotFound("group link"))
}

/// `found` is the collection whose group the member is in. Only its owner learns of its members.
pub(super) fn own_member(
    found: Option<CollectionRecord>,
    member: &GroupMemberId,
    player: PlayerKey,
) -> Result<OwnedGroupMember> {
    let owned = view(found).and_then(|collection| collection.own(player));
    owned.map(|_| OwnedGroupMember(member.clone())).map_err(|_| Error::NotFound("member"))
}

impl VisibleCollection {
    pub(super) fn own(self, player: PlayerKey) -> Result<OwnedCollection> {
        if self.0.owner.key != player {
            return Err(Error::NotYours("pack"));
        }
        Ok(OwnedCollection(self.0))
    }

    pub fn record(&self) -> &CollectionRecord {
        &self.0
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

impl TestedCollection {
    pub fn into_visible(self) -> VisibleCollection {
        self.0
    }
}

impl OpenGroup {
    pub fn into_visible(self) -> VisibleCollection {
        self.0
    }
}

impl OwnedGroupMember {
    pub fn id(&self) -> &GroupMemberId {
        &self.0
    }
}
