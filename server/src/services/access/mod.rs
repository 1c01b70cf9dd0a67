//! Who may see and do what.
//!
//! This file loads the facts about a level, a replay or an online game, once. The files beside it
//! hold the rules, as pure functions of those facts. A rule answers with a refusal or with a permit,
//! such as [`OwnedLevel`], which only this module can make and which the other services demand.
//!
//! What a stranger must not learn of is refused as if it did not exist.

mod collections;
mod levels;
mod notes;
mod online;
mod profiles;
mod replays;
mod roles;
mod sessions;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use turnstone_shared::api::{
    CollectionId, GroupCode, GroupMemberId, LevelId, LevelRef, NoteId, PlayerId, PlaytestCode,
    ReplayRef, SessionId,
};

pub use self::collections::{
    OpenGroup, OwnedCollection, OwnedGroupMember, TestedCollection, VisibleCollection,
};
use self::levels::Origin;
pub use self::levels::{
    LevelFacts, ListedLevel, NO_LEVEL, OwnedLevel, OwnedPlaytest, StudiedLevel, Version,
    VisibleLevel,
};
pub use self::notes::{NoteSource, OwnedNote, ReceivedNote};
pub use self::online::{
    NO_BROADCAST, NO_CHALLENGE, OnlineFacts, OpenChallenge, VisibleBroadcast, both_allow_watching,
    can_be_watched, challenge_lapses_at,
};
pub use self::profiles::VisibleProfile;
use self::replays::ReplayFacts;
pub use self::replays::{ReplayUse, VisibleReplay, group_replay, is_spoiler};
pub use self::roles::{Admin, Analyst, Identity, Operator};
pub use self::sessions::{NO_SESSION, Place, keeps_secrets, require_no_secrets};
use super::catalog::Catalog;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::store::{PlayerKey, Reader, Store};

pub struct Access {
    read: Reader,
    catalog: Arc<Catalog>,
    clock: Clock,
}

impl Access {
    pub fn new(store: &Store, catalog: &Arc<Catalog>, clock: &Clock) -> Self {
        Self { read: store.read.clone(), catalog: catalog.clone(), clock: clock.clone() }
    }

    /// The facts about a level, of which its rules are methods. There are some for any id.
    pub async fn level(&self, id: &LevelId) -> Result<LevelFacts> {
        Ok(LevelFacts { id: id.clone(), origin: self.origin(id).await?, now: self.clock.now() })
    }

    /// What a reference stands for, if the viewer may look at it and play it.
    pub async fn view_level(
        &self,
        reference: &LevelRef,
        viewer: Option<PlayerKey>,
    ) -> Result<VisibleLevel> {
        match reference {
            LevelRef::Level(id) if id.is_training() => {
                let viewer = viewer.ok_or(NO_LEVEL)?;
                self.level(id).await?.view_puzzle(viewer, self.read.acquaintance(viewer, id).await?)
            }
            LevelRef::Level(id) => {
                let facts = self.level(id).await?;
                match (facts.view(viewer), viewer) {
                    (Err(_), Some(viewer)) if self.read.is_admin(viewer).await? => {
                        facts.view_as_admin(viewer)
                    }
                    (view, _) => view,
                }
            }
            LevelRef::Daily(daily) => self.level(&daily.level()).await?.view(viewer),
            LevelRef::Draft(id) => self.level(id).await?.view_draft(viewer),
            LevelRef::Playtest(code) => {
                let link = self.read.playtest(code).await?.ok_or(NO_LEVEL)?;
                self.level(&link.level).await?.view_playtest(code, link.revision, viewer)
            }
        }
    }

    pub async fn own_level(&self, id: &LevelId, player: PlayerKey) -> Result<OwnedLevel> {
        self.level(id).await?.own(player)
    }

    pub async fn own_playtest(
        &self,
        code: &PlaytestCode,
        player: PlayerKey,
    ) -> Result<OwnedPlaytest> {
        let link = self.read.playtest(code).await?.ok_or(Error::NotFound("playtest link"))?;
        self.level(&link.level).await?.own_playtest(code, link.revision, player)
    }

    pub async fn view_collection(&self, id: &CollectionId) -> Result<VisibleCollection> {
        collections::view(self.read.collection(id).await?)
    }

    pub async fn own_collection(
        &self,
        id: &CollectionId,
        player: PlayerKey,
    ) -> Result<OwnedCollection> {
        self.view_collection(id).await?.own(player)
    }

    pub async fn test_collection(&self, code: &PlaytestCode) -> Result<TestedCollection> {
        collections::test(self.read.tested_collection(code).await?)
    }

    pub async fn open_group(&self, code: &GroupCode) -> Result<OpenGroup> {
        collections::open_group(self.read.collection_of_group(code).await?)
    }

    pub async fn own_group_member(
        &self,
        member: &GroupMemberId,
        player: PlayerKey,
    ) -> Result<OwnedGroupMember> {
        let found = match self.read.pack_of_member(member).await? {
            Some(pack) => self.read.collection(&pack).await?,
            None => None,
        };
        collections::own_member(found, member, player)
    }

    pub async fn view_profile(
        &self,
        id: &PlayerId,
        viewer: Option<PlayerKey>,
    ) -> Result<VisibleProfile> {
        profiles::view(self.read.profile_owner(id).await?, viewer)
    }

    pub async fn view_replay(
        &self,
        reference: &ReplayRef,
        viewer: &Identity,
        purpose: ReplayUse,
    ) -> Result<VisibleReplay> {
        let id = match reference {
            ReplayRef::Session(id) => id.clone(),
            ReplayRef::Alias(key) => {
                self.read.analysed_session_id(*key).await?.ok_or(NO_SESSION)?
            }
            ReplayRef::InGroup(member, _) => {
                let member = self.own_group_member(member, viewer.key()).await?;
                let shown = self.read.group_sessions(member.id()).await?.into_iter();
                let mut ids = shown.map(|session| session.id);
                ids.find(|id| group_replay(member.id(), id) == *reference).ok_or(NO_SESSION)?
            }
        };
        let session = self.read.session(&id).await?.ok_or(NO_SESSION)?;
        let (level, is_shared) = self.read.level_and_sharing(session.key).await?;
        let is_at_stake = level.is_training()
            && (self.read.is_try_at_stake(session.key).await?
                || self.read.acquaintance(viewer.key(), &level).await?.is_at_stake);
        let level = self.level(&level).await?;
        let is_alias = matches!(reference, ReplayRef::Alias(_));
        let is_in_group = matches!(reference, ReplayRef::InGroup(..));
        ReplayFacts { session, level, is_shared, is_in_group, is_alias, is_at_stake }
            .view(viewer, purpose)
    }

    pub async fn note_source(&self, id: &SessionId, writer: PlayerKey) -> Result<NoteSource> {
        let session = self.read.session(id).await?.ok_or(NO_SESSION)?;
        let (level, _) = self.read.level_and_sharing(session.key).await?;
        notes::source(&session, self.level(&level).await?, writer)
    }

    pub async fn own_note(&self, id: &NoteId, player: PlayerKey) -> Result<OwnedNote> {
        notes::own(self.read.note(id).await?, player)
    }

    pub async fn received_note(&self, id: &NoteId, player: PlayerKey) -> Result<ReceivedNote> {
        notes::received(self.read.note(id).await?, player)
    }

    /// All that a link to a replay tells someone who has not opened it.
    pub async fn view_level_of_shared_replay(&self, id: &SessionId) -> Result<VisibleLevel> {
        let session = self.read.session(id).await?.ok_or(NO_SESSION)?;
        let (level, is_shared) = self.read.level_and_sharing(session.key).await?;
        replays::view_level(&self.level(&level).await?, session.setup.purpose, is_shared)
    }

    /// Whether another's replay file, of a level with this id, could spoil one of the site's.
    pub async fn can_file_spoil(&self, level: &LevelId, viewer: PlayerKey) -> Result<bool> {
        let facts = self.level(level).await?;
        if facts.is_puzzle() && self.read.acquaintance(viewer, level).await?.is_at_stake {
            return Err(Error::FirstTryRunning);
        }
        Ok(facts.is_public() || facts.is_puzzle())
    }

    /// The facts about each game that might be in the lobby, the oldest first.
    pub async fn lobby(&self) -> Result<Vec<OnlineFacts>> {
        let now = self.clock.now();
        let mut listed_levels = HashMap::new();
        let mut games = Vec::new();
        for record in self.read.lobby_candidates(now).await? {
            let is_level_listed = match listed_levels.get(&record.level) {
                Some(&is_listed) => is_listed,
                None => self.level(&record.level).await?.is_listed(),
            };
            listed_levels.insert(record.level.clone(), is_level_listed);
            games.push(OnlineFacts { record, is_level_listed, now });
        }
        Ok(games)
    }

    pub async fn online_game(&self, id: &SessionId) -> Result<Option<OnlineFacts>> {
        let Some(record) = self.read.online_game(id).await? else { return Ok(None) };
        let is_level_listed = self.level(&record.level).await?.is_listed();
        Ok(Some(OnlineFacts { record, is_level_listed, now: self.clock.now() }))
    }

    pub async fn view_broadcast(&self, id: &SessionId) -> Result<VisibleBroadcast> {
        self.online_game(id).await?.ok_or(NO_BROADCAST)?.broadcast()
    }

    async fn origin(&self, id: &LevelId) -> Result<Origin> {
        if self.catalog.level(id).is_ok() {
            return Ok(Origin::Shipped);
        }
        if id.is_training() {
            return Ok(self.read.puzzle(id).await?.map_or(Origin::Unknown, Origin::Puzzle));
        }
        let found = match id.daily().and_then(|daily| Some((daily.day.parse().ok()?, daily.game))) {
            Some((day, game)) => self.read.daily(&game, day).await?.map(Origin::Daily),
            None => self.read.authorship(id).await?.map(Origin::Authored),
        };
        Ok(found.unwrap_or(Origin::Unknown))
    }
}
