//! A pack's group: its link, and joining and leaving.

mod grid;

use std::sync::Arc;

use turnstone_shared::api::{
    CollectionId, GroupInvitation, GroupLink, JoinGroup, Membership, Player,
};
use turnstone_shared::core::limits;

pub use self::grid::group_rows;
use super::access::{OpenGroup, OwnedCollection, OwnedGroupMember};
use super::analytics::Analytics;
use super::community::Community;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::{names, random};
use crate::store::{MembershipRecord, NewGroupMember, PlayerKey, Store};

/// These must stay true to what `store/groups.rs` shows an owner.
const TERMS: [&str; 5] = [
    "The pack's owner will see the name that you give here, and when you joined.",
    "For each level of the pack they will see your stars, your numbers of tries and hints, and \
     replays of your games, which show every move and its time. They can download all of this.",
    "That includes the games that you have already played on its present levels. Of a level that \
     is added later, they see the games that you play after joining.",
    "The group shows them no other level, no game against another person, and nothing of your \
     account. If you are a guest and merge into an account, these terms cover its games too.",
    "You can leave at any time, from the pack's page or your account page. The group then shows \
     them nothing of you.",
];

pub struct Groups {
    store: Store,
    analytics: Arc<Analytics>,
    community: Arc<Community>,
    clock: Clock,
}

impl Groups {
    pub fn new(
        store: &Store,
        analytics: &Arc<Analytics>,
        community: &Arc<Community>,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            analytics: analytics.clone(),
            community: community.clone(),
            clock: clock.clone(),
        }
    }

    /// A link that is open already keeps its code. One that was closed never works again.
    pub async fn open_link(&self, pack: &OwnedCollection) -> Result<GroupLink> {
        let code = self.store.write.open_group_link(&pack.record().id, &random::secret()).await?;
        Ok(GroupLink { code: code.ok_or(Error::NotFound("pack"))? })
    }

    /// Those who have joined stay.
    pub async fn close_link(&self, pack: &OwnedCollection) -> Result<()> {
        Ok(self.store.write.close_group_link(&pack.record().id).await?)
    }

    /// Closes the link, and removes every member.
    pub async fn end(&self, pack: &OwnedCollection) -> Result<()> {
        Ok(self.store.write.end_group(&pack.record().id).await?)
    }

    pub async fn remove(&self, member: &OwnedGroupMember) -> Result<()> {
        Ok(self.store.write.remove_group_member(member.id()).await?)
    }

    pub async fn invitation(&self, group: OpenGroup) -> Result<GroupInvitation> {
        let pack = self.community.collection(group.into_visible(), None).await?;
        Ok(GroupInvitation { pack, terms: TERMS.map(str::to_owned).into() })
    }

    /// For one who is a member already, it changes the name.
    pub async fn join(
        &self,
        group: OpenGroup,
        player: PlayerKey,
        JoinGroup { name }: JoinGroup,
    ) -> Result<Membership> {
        let name = names::tidy(&name)?;
        let pack = self.community.collection(group.into_visible(), None).await?;
        self.require_place(&pack.id, player, &name).await?;
        let levels = pack.levels.iter().filter_map(|level| level.id.level()).collect();
        let member = NewGroupMember { id: random::id(), pack: pack.id, player, name, levels };
        if !self.store.write.put_group_member(&member, self.clock.now()).await? {
            return Err(Error::GroupFull);
        }
        let mut memberships = self.memberships(player).await?.into_iter();
        memberships.find(|joined| joined.pack == member.pack).ok_or(Error::NotFound("group link"))
    }

    pub async fn memberships(&self, player: PlayerKey) -> Result<Vec<Membership>> {
        Ok(self.store.read.memberships(player).await?.into_iter().map(membership).collect())
    }

    /// Needs no permit: a member can leave whatever has become of the link, the pack or its owner.
    pub async fn leave(&self, pack: &CollectionId, player: PlayerKey) -> Result<()> {
        Ok(self.store.write.leave_group(pack, player).await?)
    }

    async fn require_place(
        &self,
        pack: &CollectionId,
        player: PlayerKey,
        name: &str,
    ) -> Result<()> {
        let folded = names::fold(name);
        let members = self.store.read.group_members(pack).await?;
        if members.iter().any(|it| it.player != player && names::fold(&it.name) == folded) {
            return Err(Error::NameTaken);
        }
        let joined = self.store.read.memberships(player).await?;
        let most = limits::GROUPS_PER_PLAYER;
        if joined.iter().filter(|other| other.pack != *pack).count() >= most as usize {
            return Err(Error::TooMany { what: "places in groups", most });
        }
        Ok(())
    }
}

fn membership(record: MembershipRecord) -> Membership {
    Membership {
        pack: record.pack,
        pack_name: record.pack_name,
        owner: Player { id: record.owner_id, name: record.owner_name },
        name: record.name,
        joined_at: record.joined_at,
    }
}
