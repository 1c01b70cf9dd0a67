//! Who may find, join and watch an online game that is not theirs.

use std::time::Duration;

use turnstone_shared::api::{Purpose, SessionId, is_slow_pace};
use turnstone_shared::engine::contest::Mode;

use crate::platform::clock::millis;
use crate::platform::error::{Error, Result};
use crate::store::{OnlineRecord, PlayerKey, SessionRecord};

/// Also the answer about a game that its players keep to themselves.
pub const NO_BROADCAST: Error = Error::NotFound("game to watch");
/// Also the answer about a private invitation.
pub const NO_CHALLENGE: Error = Error::NotFound("challenge");

const QUICK_CHALLENGE_LIFE: i64 = millis(Duration::from_mins(30));
const SLOW_CHALLENGE_LIFE: i64 = millis(Duration::from_hours(7 * 24));
/// A host counts as present for this long after making a challenge.
const HOST_GRACE: i64 = millis(Duration::from_mins(1));
/// How long the last position of a game can still be seen.
const ENDING_ON_SHOW: i64 = millis(Duration::from_hours(1));

pub struct OnlineFacts {
    pub(super) record: OnlineRecord,
    /// Whether its level is in a campaign or the community's list.
    pub(super) is_level_listed: bool,
    pub(super) now: i64,
}

/// A permit to take the empty seat of a game without its invitation.
pub struct OpenChallenge(SessionId);

/// A permit to see what both players of a game know.
pub struct VisibleBroadcast(SessionId);

impl OnlineFacts {
    pub fn record(&self) -> &OnlineRecord {
        &self.record
    }

    /// A quick game that began while its host was away would be lost before they knew of it.
    pub fn is_open_challenge(&self, is_present: impl Fn(PlayerKey) -> bool) -> bool {
        let game = &self.record;
        let [host] = &game.players[..] else { return false };
        let is_waiting = game.seats_taken == 1 && game.closed_at.is_none();
        let is_host_ready = is_slow_pace(game.pace)
            || self.now < game.created_at + HOST_GRACE
            || is_present(host.player);
        let is_listed = game.listed_until.is_some_and(|until| self.now < until);
        is_listed && is_waiting && is_host_ready && self.is_fit_to_show()
    }

    /// One who has a seat already may ask again, as after a reply that was lost.
    pub fn challenge(
        &self,
        player: PlayerKey,
        is_present: impl Fn(PlayerKey) -> bool,
    ) -> Result<OpenChallenge> {
        self.record.listed_until.ok_or(NO_CHALLENGE)?;
        let is_seated = self.record.players.iter().any(|seated| seated.player == player);
        if !is_seated && !self.is_open_challenge(is_present) {
            return Err(Error::ChallengeClosed);
        }
        Ok(OpenChallenge(self.record.id.clone()))
    }

    /// No role opens a game that its players have not.
    pub fn broadcast(&self) -> Result<VisibleBroadcast> {
        let game = &self.record;
        let consents = game.players.iter().filter(|player| player.allows_watching).count();
        let is_recent = game.closed_at.is_none_or(|end| self.now < end + ENDING_ON_SHOW);
        if consents == 2 && is_recent && self.is_fit_to_show() {
            Ok(VisibleBroadcast(game.id.clone()))
        } else {
            Err(NO_BROADCAST)
        }
    }

    /// Drafts stay private, and what moderation has put out of sight stays there.
    fn is_fit_to_show(&self) -> bool {
        self.record.purpose == Purpose::Play
            && self.is_level_listed
            && !self.record.players.iter().any(|player| player.is_suspended)
    }
}

impl OpenChallenge {
    pub fn session(&self) -> &SessionId {
        &self.0
    }
}

impl VisibleBroadcast {
    pub fn session(&self) -> &SessionId {
        &self.0
    }
}

/// When a challenge that is made now leaves the lobby for good.
pub fn challenge_lapses_at(pace: Option<u32>, now: i64) -> i64 {
    now + if is_slow_pace(pace) { SLOW_CHALLENGE_LIFE } else { QUICK_CHALLENGE_LIFE }
}

/// Whether the players of a session have a say in its being watched.
pub fn can_be_watched(session: &SessionRecord) -> bool {
    session.setup.mode == Some(Mode::Online) && session.setup.purpose == Purpose::Play
}

/// Asked again for everything that an onlooker is sent, since consent can be taken back.
pub fn both_allow_watching(session: &SessionRecord) -> bool {
    let consents = session.seats.iter().filter(|taken| {
        taken.occupant.player().is_some() && session.terms_of(taken.seat).allows_watching
    });
    consents.count() == 2
}
