//! What only games between two people have: a pace, a place in the lobby, and ratings.

use std::time::Duration;

use tokio::sync::MutexGuard;
use turnstone_shared::api::{Contestant, Purpose, SeatRating, Session, SessionId, SessionOptions};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::limits;
use turnstone_shared::engine::contest::Mode;
use turnstone_shared::engine::replay::Actor;

use super::{Live, Sessions};
use crate::platform::clock::millis;
use crate::platform::error::{Error, Result};
use crate::services::access::OpenChallenge;
use crate::services::player_ratings::seat_rating;
use crate::store::{PlayerKey, PlayerRecord};

const CHALLENGES_PER_PLAYER: u32 = 5;
/// The most that a restart adds to a move. With a whole pace, a server that is restarted nightly
/// would never let a slow game be claimed.
const RESTART_GRACE: i64 = millis(Duration::from_hours(1));

impl Sessions {
    pub(in crate::services) async fn accept_challenge(
        &self,
        challenge: &OpenChallenge,
        player: &PlayerRecord,
    ) -> Result<Session> {
        self.join(challenge.session(), player).await
    }

    /// Ends a game that nobody has joined. Unlike resigning, it cannot lose one that has just begun.
    pub async fn withdraw(&self, id: &SessionId, player: PlayerKey) -> Result<Session> {
        let (mut live, place) = self.hold_for(id, player).await?;
        live.empty_seat().ok_or(Error::AlreadyStarted)?;
        if !live.is_closed() {
            live.resign(place.viewer(Seat::FIRST), self.clock.now())?;
            self.save(&mut live).await?;
        }
        let session = self.describe(&live, player, place).await?;
        if let Some(finished) = live.record.setup.rematch_of {
            drop(live);
            self.call_off_rematch_of(finished).await?;
        }
        Ok(session)
    }

    /// The seconds that a player has for a move in an online game, whatever sets them.
    pub(in crate::services) fn move_seconds(&self, pace: Option<u32>, clock: Option<u32>) -> u32 {
        pace.or(clock).unwrap_or(u32::try_from(self.claim_after / 1000).unwrap_or(u32::MAX))
    }

    /// From when the seat that waits may claim the win. While both may move, neither waits.
    pub(super) fn claim_at(&self, live: &Live) -> Option<i64> {
        let is_under_way = live.empty_seat().is_none() && !live.is_closed();
        if !live.is_online() || !is_under_way || live.play.awaits_both() {
            return None;
        }
        let idle_since = live.play.idle_since(&live.record);
        Some(match live.record.setup.pace.map(|seconds| i64::from(seconds) * 1000) {
            Some(pace) => (idle_since + pace).max(self.up_since + pace.min(RESTART_GRACE)),
            None => idle_since.max(self.up_since) + self.claim_after,
        })
    }

    /// Room for one more of a player's challenges, which stays theirs while it is held.
    pub(super) async fn place_in_lobby(&self, player: PlayerKey) -> Result<MutexGuard<'_, ()>> {
        let place = self.listing.lock().await;
        let open = self.store.read.open_challenges_of(player, self.clock.now()).await?;
        if open >= CHALLENGES_PER_PLAYER {
            let what = "challenges in the lobby";
            return Err(Error::TooMany { what, most: CHALLENGES_PER_PLAYER });
        }
        Ok(place)
    }

    /// Reads the ratings that the store sets as an online game begins and as it ends.
    pub(super) async fn read_terms(&self, live: &mut Live) -> Result<()> {
        live.record.terms = self.store.read.seat_terms(live.record.key).await?;
        Ok(())
    }

    /// Tells the players' lists and the onlookers that an online game has changed.
    pub(super) fn announce(&self, live: &Live) {
        if live.is_online() {
            self.publish_to_lists(live);
            self.publish_to_audience(live);
        }
    }
}

impl Live {
    pub(super) fn is_online(&self) -> bool {
        self.record.setup.mode == Some(Mode::Online)
    }

    /// When it lapses, for as long as it is a challenge that waits in the lobby.
    pub(super) fn listed_until(&self) -> Option<i64> {
        self.record.setup.listed_until.filter(|_| self.empty_seat().is_some() && !self.is_closed())
    }

    /// By seat. `None` unless the game is rated.
    pub(super) fn ratings(&self) -> Option<[SeatRating; 2]> {
        let [first, second] = self.record.terms.map(seat_rating);
        Some([first?, second?])
    }

    /// `None` for a seat that is empty, or whose player has been deleted.
    pub(super) fn contestant(&self, seat: Seat) -> Option<Contestant> {
        let seat_names = self.revision.level.contest()?.info.seat_names;
        Some(Contestant {
            name: self.record.occupant(seat)?.player()?.name.clone(),
            side: seat_names[usize::from(seat.0)].to_owned(),
            rating: seat_rating(self.record.terms_of(seat)),
        })
    }

    fn resign(&mut self, seat: Seat, now: i64) -> Result<()> {
        let resignation = serde_json::to_value(ShellAction::Resign).map_err(anyhow::Error::from)?;
        let action = self.play.run.apply(seat, &resignation)?;
        self.log(seat, Actor::Player, now, action);
        Ok(())
    }
}

/// Refuses a `pace` or a place in the lobby that the session cannot have.
pub(super) fn check_options(
    options: &SessionOptions,
    mode: Option<Mode>,
    purpose: Purpose,
) -> Result<()> {
    let fault = if mode != Some(Mode::Online) && (options.pace.is_some() || options.listed) {
        "Only an online game has a `pace` or is `listed`."
    } else if options.pace.is_some_and(|pace| !limits::PACE_SECONDS.contains(&pace)) {
        "A `pace` is from 30 to 259,200 seconds, which is three days."
    } else if options.pace.is_some() && options.timed {
        "A game has a `pace` or is `timed`, but not both."
    } else if options.listed && purpose != Purpose::Play {
        "Only a published level can be offered in the lobby. Send an invitation link instead."
    } else {
        return Ok(());
    };
    Err(Error::InvalidOptions(fault))
}
