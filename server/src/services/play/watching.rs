//! Onlookers: the players' consent, and what is shown to those who watch.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::{Stream, StreamExt, stream};
use turnstone_shared::api::{Broadcast, Session, SessionId, Shot};
use turnstone_shared::core::game::Seat;

use super::{Live, Sessions};
use crate::platform::error::{Error, Result};
use crate::services::access::{self, NO_BROADCAST, VisibleBroadcast};
use crate::store::PlayerKey;

pub(super) const ONLOOKERS_PER_GAME: usize = 100;
/// How many onlookers may be arriving at once. The rest wait outside, so that they can never be
/// the crowd at a session that has its players turned away.
pub(super) const ARRIVING_ONLOOKERS: usize = 8;

impl Sessions {
    pub async fn allow_watching(
        &self,
        id: &SessionId,
        player: PlayerKey,
        allows: bool,
    ) -> Result<Session> {
        let (mut live, place) = self.hold_for(id, player).await?;
        if !access::can_be_watched(&live.record) {
            let fault = "Only an online game on a published level can be watched.";
            return Err(Error::InvalidOptions(fault));
        }
        let seat = place.viewer(Seat::FIRST);
        if live.record.terms_of(seat).allows_watching != allows {
            self.store.write.allow_watching(live.record.key, seat, allows).await?;
            live.record.terms[usize::from(seat.0)].allows_watching = allows;
            self.publish_contest(&mut live);
        }
        self.describe(&live, player, place).await
    }

    pub async fn broadcast(&self, permit: &VisibleBroadcast) -> Result<Broadcast> {
        let _arriving = self.onlookers_door.acquire().await.context("the door is never closed")?;
        let live = self.hold(permit.session()).await?;
        self.onlookers_view(&live).ok_or(NO_BROADCAST)
    }

    /// The game as it stands, and again after each change, until a player takes back their consent.
    pub async fn follow_broadcast(
        &self,
        permit: &VisibleBroadcast,
    ) -> Result<impl Stream<Item = Arc<Broadcast>> + use<>> {
        let _arriving = self.onlookers_door.acquire().await.context("the door is never closed")?;
        let live = self.hold(permit.session()).await?;
        let present = self.onlookers_view(&live).ok_or(NO_BROADCAST)?;
        let changes = self.audiences.subscribe(permit.session().clone());
        let changes = changes.ok_or(Error::RateLimited {
            what: "people are watching this game (100 at once)",
            wait: Duration::from_secs(15),
        })?;
        let changes =
            stream::unfold(changes, async |mut changes| Some((changes.next().await?, changes)));
        let mut stopping = self.stopping.subscribe();
        let stopped = async move { stopping.wait_for(|&stopping| stopping).await.is_ok() };
        Ok(stream::iter([Arc::new(present)]).chain(changes.take_until(stopped)))
    }

    /// How many are watching a game.
    pub(in crate::services) fn audience(&self, id: &SessionId) -> u32 {
        self.audiences.listeners(id) as u32
    }

    pub(super) fn publish_to_audience(&self, live: &Live) {
        let id = &live.record.setup.id;
        if access::both_allow_watching(&live.record) {
            self.audiences.publish(id, || self.onlookers_view(live));
        } else {
            self.audiences.close(id);
        }
    }

    /// The one exit by which a game reaches those who do not play in it.
    fn onlookers_view(&self, live: &Live) -> Option<Broadcast> {
        if !access::both_allow_watching(&live.record) {
            return None;
        }
        let run = &live.play.run;
        let contest = run.as_contest()?;
        let shot = Shot {
            status: run.status(Seat::FIRST),
            view: contest.onlooker_view(),
            events: contest.onlooker_events(),
        };
        Some(Broadcast {
            game: live.revision.record.game.clone(),
            level_name: live.revision.record.name.clone(),
            players: vec![live.contestant(Seat::FIRST)?, live.contestant(Seat::SECOND)?],
            step: live.play.length,
            turns: run.turns(),
            board: live.revision.board.clone(),
            shot,
            ending: live.play.ending(&live.record, self.clock.now()),
        })
    }
}
