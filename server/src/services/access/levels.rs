//! Who may see, edit and study a level.

use turnstone_shared::api::{LevelId, LevelRef, PlaytestCode, Role};

use super::Identity;
use super::sessions::is_running;
use crate::platform::day::Day;
use crate::platform::error::{Error, Result};
use crate::store::{Acquaintance, Authorship, DailyRecord, PlayerKey, RevisionKey};

/// Also the answer about another's draft and tomorrow's daily.
pub const NO_LEVEL: Error = Error::NotFound("level");

pub struct LevelFacts {
    pub(super) id: LevelId,
    pub(super) origin: Origin,
    pub(super) now: i64,
}

pub(super) enum Origin {
    Shipped,
    /// Of any day, tomorrow included.
    Daily(DailyRecord),
    Authored(Authorship),
    /// Of training.
    Puzzle(RevisionKey),
    /// The id names nothing, or a shipped level that has been withdrawn.
    Unknown,
}

/// A permit to look at one version of a level, and to play it.
pub struct VisibleLevel {
    id: LevelId,
    reference: LevelRef,
    version: Version,
    viewer: Option<PlayerKey>,
    is_author: bool,
    is_running_daily: bool,
    is_at_stake: bool,
}

#[derive(Clone, Debug)]
pub enum Version {
    Shipped,
    Published(RevisionKey),
    Playtest(RevisionKey),
    /// What a level that is out of sight was last published as, for an admin to judge.
    Withheld(RevisionKey),
    Draft,
    Daily(DailyRecord),
    /// Of training, for a player who has been served it.
    Puzzle(RevisionKey),
}

/// Its author's permit to read and change a level's draft, and to share or delete it.
pub struct OwnedLevel {
    id: LevelId,
    author: PlayerKey,
    is_hidden: bool,
}

/// Its author's permit to see who came by a playtest link, and to close it.
pub struct OwnedPlaytest {
    code: PlaytestCode,
    revision: RevisionKey,
}

/// A permit to like or report one of the community's levels.
pub struct ListedLevel(LevelId);

/// A permit to read the analytics of one level.
pub struct StudiedLevel {
    id: LevelId,
    viewer: PlayerKey,
}

impl LevelFacts {
    /// The version that everyone gets, or else for its author the draft.
    pub fn view(&self, viewer: Option<PlayerKey>) -> Result<VisibleLevel> {
        let version = self.public_version().or(self.is_author(viewer).then_some(Version::Draft));
        Ok(self.permit(self.id.clone().into(), version.ok_or(NO_LEVEL)?, viewer))
    }

    pub(super) fn view_draft(&self, viewer: Option<PlayerKey>) -> Result<VisibleLevel> {
        if !self.is_author(viewer) {
            return Err(NO_LEVEL);
        }
        Ok(self.permit(LevelRef::Draft(self.id.clone()), Version::Draft, viewer))
    }

    pub(super) fn view_playtest(
        &self,
        code: &PlaytestCode,
        revision: RevisionKey,
        viewer: Option<PlayerKey>,
    ) -> Result<VisibleLevel> {
        if self.is_withheld() {
            return Err(NO_LEVEL);
        }
        Ok(self.permit(LevelRef::Playtest(code.clone()), Version::Playtest(revision), viewer))
    }

    /// A puzzle of training is only for those who have been served it, whatever their role.
    pub(super) fn view_puzzle(&self, viewer: PlayerKey, met: Acquaintance) -> Result<VisibleLevel> {
        match self.origin {
            Origin::Puzzle(revision) if met.was_served => {
                let permit =
                    self.permit(self.id.clone().into(), Version::Puzzle(revision), Some(viewer));
                Ok(VisibleLevel { is_at_stake: met.is_at_stake, ..permit })
            }
            _ => Err(NO_LEVEL),
        }
    }

    /// An admin sees what was once public, and never a draft.
    pub(super) fn view_as_admin(&self, admin: PlayerKey) -> Result<VisibleLevel> {
        let Origin::Authored(Authorship { last_published: Some(revision), .. }) = self.origin
        else {
            return Err(NO_LEVEL);
        };
        Ok(self.permit(self.id.clone().into(), Version::Withheld(revision), Some(admin)))
    }

    /// What a remix starts from: one's own draft, or else the version that everyone gets.
    pub fn view_to_remix(&self, player: PlayerKey) -> Result<VisibleLevel> {
        if let Ok(own) = self.own(player) {
            own.require_shareable()?;
        }
        self.view_draft(Some(player)).or_else(|_| self.view(None))
    }

    /// What a pack file takes of a level. `None` leaves it out, as its collection's page does.
    pub fn view_to_export(&self, player: PlayerKey) -> Option<VisibleLevel> {
        self.view(Some(player)).ok().filter(|_| !self.is_withheld())
    }

    /// Before importing a copy of it, which would bring it back.
    pub fn require_not_withheld(&self) -> Result<()> {
        if self.is_withheld() { Err(Error::LevelHidden) } else { Ok(()) }
    }

    /// Anyone else gets 403 for a level that is listed, and 404 for any other.
    pub fn own(&self, player: PlayerKey) -> Result<OwnedLevel> {
        match self.origin {
            Origin::Authored(Authorship { is_hidden, .. }) if self.is_author(Some(player)) => {
                Ok(OwnedLevel { id: self.id.clone(), author: player, is_hidden })
            }
            _ if self.is_listed() => Err(Error::NotYours("level")),
            _ => Err(NO_LEVEL),
        }
    }

    /// Whoever has the code knows that the level exists.
    pub(super) fn own_playtest(
        &self,
        code: &PlaytestCode,
        revision: RevisionKey,
        player: PlayerKey,
    ) -> Result<OwnedPlaytest> {
        if !self.is_author(Some(player)) {
            return Err(Error::NotYours("level"));
        }
        Ok(OwnedPlaytest { code: code.clone(), revision })
    }

    pub fn in_community(&self) -> Result<ListedLevel> {
        match self.public_version() {
            Some(Version::Published(_)) => Ok(ListedLevel(self.id.clone())),
            _ => Err(Error::NotFound("community level")),
        }
    }

    /// Attempts name no player, so a level's author may study them as analysts do. Nobody may study
    /// a puzzle of training, which they may yet be served.
    pub fn study(self, viewer: &Identity) -> Result<StudiedLevel> {
        let is_author = self.is_author(Some(viewer.key()));
        viewer.require(if is_author { Role::Player } else { Role::Analyst })?;
        if self.is_puzzle() {
            return Err(NO_LEVEL);
        }
        Ok(StudiedLevel { id: self.id, viewer: viewer.key() })
    }

    /// A collection takes its owner's levels, and those that are listed.
    pub fn require_collectable(&self, owner: PlayerKey) -> Result<()> {
        if self.is_listed() || self.is_author(Some(owner)) { Ok(()) } else { Err(NO_LEVEL) }
    }

    /// Whether it is in a campaign or the community's list.
    pub fn is_listed(&self) -> bool {
        matches!(self.public_version(), Some(Version::Shipped | Version::Published(_)))
    }

    /// Whether it is listed, or a daily whose day has come.
    pub fn is_public(&self) -> bool {
        self.public_version().is_some()
    }

    /// Whether it is a puzzle of training.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.origin, Origin::Puzzle(_))
    }

    pub(super) fn is_author(&self, viewer: Option<PlayerKey>) -> bool {
        matches!(self.origin, Origin::Authored(level) if viewer.is_some() && level.author == viewer)
    }

    pub(super) fn is_withheld(&self) -> bool {
        matches!(self.origin, Origin::Authored(level) if level.is_withheld)
    }

    fn public_version(&self) -> Option<Version> {
        match &self.origin {
            Origin::Shipped => Some(Version::Shipped),
            Origin::Daily(daily) if daily.day <= Day::at(self.now) => {
                Some(Version::Daily(daily.clone()))
            }
            Origin::Authored(level) if !level.is_withheld => {
                level.published.map(Version::Published)
            }
            Origin::Daily(_) | Origin::Authored(_) | Origin::Puzzle(_) | Origin::Unknown => None,
        }
    }

    fn permit(
        &self,
        reference: LevelRef,
        version: Version,
        viewer: Option<PlayerKey>,
    ) -> VisibleLevel {
        VisibleLevel {
            id: self.id.clone(),
            reference,
            viewer,
            is_author: self.is_author(viewer),
            is_running_daily: matches!(
                &version,
                Version::Daily(daily) if is_running(daily.day.end(), self.now)
            ),
            is_at_stake: false,
            version,
        }
    }
}

impl VisibleLevel {
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    /// What was asked for, and so what asks for the same again.
    pub fn reference(&self) -> &LevelRef {
        &self.reference
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    pub fn viewer(&self) -> Option<PlayerKey> {
        self.viewer
    }

    pub fn is_running_daily(&self) -> bool {
        self.is_running_daily
    }

    /// Whether it is a puzzle at which the viewer's rated try has yet to be decided.
    pub fn is_at_stake(&self) -> bool {
        self.is_at_stake
    }

    /// Anyone but the author gets only the one that they were given. The others were never shared
    /// with them, or have been taken back.
    pub fn opens_every_revision(&self) -> bool {
        self.is_author
    }

    /// The file of a running daily, or of a puzzle at stake, could be given to a solver. One that
    /// holds a secret of the game is for its author alone.
    pub fn require_file(&self, holds_secret: bool) -> Result<()> {
        if self.is_running_daily {
            Err(Error::DailyRunning)
        } else if self.is_at_stake {
            Err(Error::FirstTryRunning)
        } else if holds_secret && !self.is_author {
            Err(Error::SecretLevel)
        } else {
            Ok(())
        }
    }
}

impl OwnedLevel {
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    pub fn author(&self) -> PlayerKey {
        self.author
    }

    /// Before publishing it, copying it or making a playtest link.
    pub fn require_shareable(&self) -> Result<()> {
        if self.is_hidden { Err(Error::LevelHidden) } else { Ok(()) }
    }
}

impl OwnedPlaytest {
    pub fn code(&self) -> &PlaytestCode {
        &self.code
    }

    pub fn revision(&self) -> RevisionKey {
        self.revision
    }
}

impl ListedLevel {
    pub fn id(&self) -> &LevelId {
        &self.0
    }
}

impl StudiedLevel {
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    pub fn viewer(&self) -> PlayerKey {
        self.viewer
    }
}
