//! A player's list of their online games, and the one stream that keeps all of it current.

use std::collections::HashMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use turnstone_shared::api::{OnlineGame, OnlineStage, SessionId};
use turnstone_shared::core::game::{Seat, Status};

use super::{Live, Sessions};
use crate::platform::clock::millis;
use crate::platform::error::{Error, Result};
use crate::platform::topics::Subscription;
use crate::services::player_ratings::seat_rating;
use crate::store::PlayerKey;

pub(super) const LIST_STREAMS_PER_PLAYER: usize = 16;
const MOST_UNFINISHED: u32 = 100;
const MOST_FINISHED: u32 = 5;
/// How long a game stays in the list after its end.
const FINISHED_ON_SHOW: i64 = millis(Duration::from_hours(7 * 24));

pub enum ListNotice {
    All(Vec<OnlineGame>),
    Changed(Box<OnlineGame>),
}

pub(super) struct ListEntry {
    game: OnlineGame,
    /// When the game next changes with nobody moving, as when a clock runs out.
    alarm: Option<i64>,
}

struct OpenList {
    sessions: Arc<Sessions>,
    entries: Subscription<PlayerKey, ListEntry>,
    alarms: HashMap<SessionId, i64>,
}

impl Sessions {
    /// Those that are unfinished, the newest first, and then the last few to have ended.
    pub async fn online_games(&self, player: PlayerKey) -> Result<Vec<OnlineGame>> {
        Ok(self.list_entries(player).await?.into_iter().map(|entry| entry.game).collect())
    }

    /// The whole list, and then each game whenever it changes.
    pub async fn follow_online_games(
        self: &Arc<Self>,
        player: PlayerKey,
    ) -> Result<impl Stream<Item = ListNotice> + use<>> {
        // Before the list is read, so that no change falls between the two.
        let entries = self.lists.subscribe(player).ok_or(Error::RateLimited {
            what: "streams of your games (16 at once)",
            wait: Duration::from_secs(15),
        })?;
        let mut open = OpenList { sessions: Arc::clone(self), entries, alarms: HashMap::new() };
        let present = self.list_entries(player).await?;
        let games = present.iter().map(|entry| open.take(entry)).collect();
        Ok(stream::iter([ListNotice::All(games)]).chain(stream::unfold(open, OpenList::next)))
    }

    /// Whether a player would hear at once that a game has begun.
    pub(in crate::services) fn is_present(&self, player: PlayerKey) -> bool {
        self.lists.listeners(&player) > 0
    }

    /// For when a token of theirs stops working. The streams of the others resume.
    pub(in crate::services) fn end_list_streams(&self, player: PlayerKey) {
        self.lists.close(&player);
    }

    pub(super) fn publish_to_lists(&self, live: &Live) {
        for taken in &live.record.seats {
            if let Some(player) = taken.occupant.player() {
                self.lists.publish(&player.key, || Some(self.list_entry(live, taken.seat)));
            }
        }
    }

    async fn list_entries(&self, player: PlayerKey) -> Result<Vec<ListEntry>> {
        let since = self.clock.now() - FINISHED_ON_SHOW;
        let ids = self.store.read.online_games_of(player, MOST_UNFINISHED, MOST_FINISHED, since);
        let mut entries = Vec::new();
        for id in ids.await? {
            match self.hold_for(&id, player).await {
                // Holding a challenge may show that it has lapsed.
                Ok((live, _)) if live.is_withdrawn() => {}
                Ok((live, place)) => {
                    entries.push(self.list_entry(&live, place.viewer(Seat::FIRST)))
                }
                // It has just been erased with its draft.
                Err(Error::NotFound(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(entries)
    }

    fn list_entry(&self, live: &Live, seat: Seat) -> ListEntry {
        let setup = &live.record.setup;
        let game = OnlineGame {
            id: setup.id.clone(),
            game: live.revision.record.game.clone(),
            level_name: live.revision.record.name.clone(),
            stage: stage(live, seat),
            opponent: live.contestant(seat.opponent()),
            move_seconds: self.move_seconds(setup.pace, setup.turn_seconds),
            due_at: live.next_timeout().or(self.claim_at(live)),
            rating: seat_rating(live.record.terms_of(seat)),
            rematch: live.record.rematch.clone(),
        };
        ListEntry { game, alarm: live.next_call().map(|(.., at)| at) }
    }
}

fn stage(live: &Live, seat: Seat) -> OnlineStage {
    match live.play.run.status(seat) {
        _ if live.is_withdrawn() => OnlineStage::Withdrawn,
        Status::Won => OnlineStage::Won,
        Status::Lost => OnlineStage::Lost,
        Status::Draw => OnlineStage::Draw,
        Status::Playing if live.listed_until().is_some() => OnlineStage::Listed,
        Status::Playing if live.empty_seat().is_some() => OnlineStage::Inviting,
        Status::Playing if live.play.run.awaited().contains(&seat) => OnlineStage::YourMove,
        Status::Playing => OnlineStage::TheirMove,
    }
}

impl OpenList {
    async fn next(mut self) -> Option<(ListNotice, Self)> {
        let mut stopping = self.sessions.stopping.subscribe();
        loop {
            let soonest = self.alarms.iter().min_by_key(|&(_, at)| at);
            let alarm = async {
                let Some((id, &at)) = soonest else { return pending().await };
                self.sessions.clock.sleep_until(at).await;
                id.clone()
            };
            let due = tokio::select! {
                biased;
                entry = self.entries.next() => {
                    let game = self.take(&*entry?);
                    return Some((ListNotice::Changed(game.into()), self));
                }
                _ = stopping.wait_for(|&stopping| stopping) => return None,
                due = alarm => due,
            };
            self.settle(due).await?;
        }
    }

    fn take(&mut self, ListEntry { game, alarm }: &ListEntry) -> OnlineGame {
        match *alarm {
            Some(at) => self.alarms.insert(game.id.clone(), at),
            None => self.alarms.remove(&game.id),
        };
        game.clone()
    }

    /// Has what fell due logged, which brings the game's next entry and its next alarm. A task of
    /// its own does it, since a stream is dropped when its client hangs up.
    async fn settle(&mut self, id: SessionId) -> Option<()> {
        self.alarms.remove(&id);
        let sessions = Arc::clone(&self.sessions);
        tokio::spawn(async move { sessions.hold(&id).await.map(drop) }).await.ok()?.ok()
    }
}
