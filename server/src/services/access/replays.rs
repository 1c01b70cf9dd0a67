//! Who may see a replay, and whom it would spoil.

use turnstone_shared::api::{GroupMemberId, LevelId, Purpose, ReplayRef, Role, SessionId};
use turnstone_shared::engine::erased::AnyLevel;

use super::{
    Identity, LevelFacts, NO_SESSION, Place, VisibleLevel, keeps_secrets, require_no_secrets,
};
use crate::platform::error::{Error, Result};
use crate::platform::token_hash::TokenHash;
use crate::store::{LevelHistory, PlayerKey, SessionRecord};

pub(super) struct ReplayFacts {
    pub session: SessionRecord,
    pub level: LevelFacts,
    /// Whether one of its players has shared it.
    pub is_shared: bool,
    /// Whether it was found among the games that a group of the viewer's shows them.
    pub is_in_group: bool,
    /// Whether it was asked for by its number in the analytics.
    pub is_alias: bool,
    /// Whether it is a rated try at training that has yet to be decided, or the viewer has one at
    /// its puzzle.
    pub is_at_stake: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayUse {
    Watch,
    /// As a file or as a fork, either of which hands over the level.
    Copy,
}

/// A permit to read a session's whole log.
pub struct VisibleReplay {
    session: SessionRecord,
    viewer: PlayerKey,
    can_spoil: bool,
    sharing: Option<bool>,
    takes_notes: bool,
}

impl ReplayFacts {
    pub fn view(self, viewer: &Identity, purpose: ReplayUse) -> Result<VisibleReplay> {
        let setup = &self.session.setup;
        let is_own = Place::of(&self.session, viewer.key()).is_ok();
        // An alias is easily guessed, so sharing a replay does not open that.
        let is_shared = self.is_shared && !self.is_alias && !self.level.is_withheld();
        let is_analyst = viewer.require(Role::Analyst).is_ok();
        // A replay names no player, so analysts and the level's author may study it, unless it is
        // of a private draft, or of a puzzle that they may yet be served.
        let may_study = setup.purpose != Purpose::Test
            && !self.level.is_puzzle()
            && (is_analyst || self.level.is_author(Some(viewer.key())));
        let is_in_group = self.is_in_group && self.level.is_listed();
        if !(is_own || is_shared || is_in_group || may_study) {
            return Err(NO_SESSION);
        }
        if setup.mode.is_some() || purpose == ReplayUse::Copy {
            require_no_secrets(setup, self.level.now)?;
        }
        if self.is_at_stake && (purpose == ReplayUse::Copy || !is_own) {
            return Err(Error::FirstTryRunning);
        }
        let sharing = (is_own && !self.is_alias).then_some(is_shared);
        // The console shows an analyst every move of a session that it links to.
        let is_in_console = is_analyst && self.is_alias && !keeps_secrets(setup, self.level.now);
        let can_spoil = !is_own && !is_in_console;
        let takes_notes = !self.is_alias && self.level.takes_notes(setup.purpose);
        Ok(VisibleReplay {
            session: self.session,
            viewer: viewer.key(),
            can_spoil,
            sharing,
            takes_notes,
        })
    }
}

impl VisibleReplay {
    pub fn session(&self) -> &SessionRecord {
        &self.session
    }

    pub fn viewer(&self) -> PlayerKey {
        self.viewer
    }

    /// Whether it could show the viewer moves that they have no other way to see.
    pub fn can_spoil(&self) -> bool {
        self.can_spoil
    }

    /// Whether it is shared, for a viewer who could change that.
    pub fn sharing(&self) -> Option<bool> {
        self.sharing
    }

    pub fn takes_notes(&self) -> bool {
        self.takes_notes
    }

    /// A contest's log holds its secrets. Whether it is over is known only once its clocks have
    /// been settled, so this is asked apart.
    pub fn require_ended(&self, is_closed: bool) -> Result<()> {
        if self.session.setup.mode.is_some() && !is_closed {
            Err(Error::InProgress)
        } else {
            Ok(())
        }
    }
}

/// How a pack's owner is given a member's game. The session's id would go on opening it after the
/// member has left, since the owner is usually the level's author.
pub fn group_replay(member: &GroupMemberId, session: &SessionId) -> ReplayRef {
    ReplayRef::InGroup(member.clone(), hex::encode(&TokenHash::of(session.as_str()).0[..8]))
}

/// A shared replay shows a stranger its level as everyone gets it, and never the revision that was
/// played. A test or a playtest is private even if its level is public.
pub(super) fn view_level(
    level: &LevelFacts,
    purpose: Purpose,
    is_shared: bool,
) -> Result<VisibleLevel> {
    let is_private = !is_shared || matches!(purpose, Purpose::Test | Purpose::Playtest);
    if is_private { Err(NO_SESSION) } else { level.view(None) }
}

/// Whether another's replay would show a viewer the way through a level that they could still be
/// ranked on.
pub fn is_spoiler(id: &LevelId, level: &dyn AnyLevel, viewer: LevelHistory) -> bool {
    // A daily's seed is fixed, so its replay gives away even a layout that is drawn.
    let has_one_answer =
        id.daily().is_some() || level.contest().is_none_or(|contest| contest.secret_file);
    has_one_answer && !viewer.has_won && !viewer.is_unranked
}
