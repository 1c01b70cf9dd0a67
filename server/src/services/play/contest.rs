//! What the server does for games with two seats: bots, clocks, invitations, claims and rematches.

use std::time::Duration;

use anyhow::Context;
use turnstone_shared::api::{ContestState, InvitationCode, Session, SessionId, SessionOptions};
use turnstone_shared::core::command::{Refusal, ShellRefusal};
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::limits;
use turnstone_shared::engine::contest::{BotSkill, Call, Mode};
use turnstone_shared::engine::replay::Actor;

use super::{Held, Live, Notice, Place, Sessions};
use crate::platform::clock::millis;
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::Priority;
use crate::services::access;
use crate::store::{Occupant, PlayerKey, PlayerRecord, SeatRecord, SessionKey};

/// A contest in which nothing happens for this long is ended as a draw.
const IDLE_LIMIT: i64 = millis(Duration::from_hours(30 * 24));

impl Sessions {
    /// Seats a player by an invitation. One who is already seated just gets the session.
    pub async fn accept(&self, code: &InvitationCode, player: &PlayerRecord) -> Result<Session> {
        let id = self.store.read.session_by_invitation(code).await?;
        self.join(&id.ok_or(Error::NotFound("invitation"))?, player).await
    }

    pub async fn claim(&self, id: &SessionId, player: PlayerKey) -> Result<Session> {
        let (mut live, place) = self.hold_for(id, player).await?;
        let now = self.clock.now();
        let is_due = self.claim_at(&live).is_some_and(|claim_at| now >= claim_at);
        let absent = live.play.run.to_move().filter(|&seat| is_due && !place.holds(seat));
        live.call(absent.ok_or(Error::NotClaimable)?.opponent(), Call::Claim, now)?;
        self.save(&mut live).await?;
        self.describe(&live, player, place).await
    }

    /// Opens the session that follows a finished contest, or joins it if it is open already.
    pub async fn rematch(&self, id: &SessionId, player: &PlayerRecord) -> Result<Session> {
        let (mut live, place) = self.hold_for(id, player.key).await?;
        live.record.setup.mode.ok_or(Refusal::from(ShellRefusal::NotAContest))?;
        if !live.is_closed() {
            return Err(Error::InProgress);
        }
        access::require_no_secrets(&live.record.setup, self.clock.now())?;
        self.forget_withdrawn_rematch(&mut live).await?;
        if let Some(next) = &live.record.rematch {
            return self.join(next, player).await;
        }
        let again = self.levels.reference(&live.revision.record, live.record.setup.purpose);
        let level = self.access.view_level(&again.await?, Some(player.key)).await?;
        let level = self.levels.playable(&level).await?;
        let options = live.rematch_options(place);
        let next = self.create(player, level, options, Some(live.record.key)).await?;
        live.record.rematch = Some(next.clone());
        self.publish_contest(&mut live);
        self.get(&next, player.key).await
    }

    /// Tells the players of a finished contest that its rematch is off. The caller must not hold
    /// the rematch, since two sessions are always held oldest first.
    pub(super) async fn call_off_rematch_of(&self, finished: SessionKey) -> Result<()> {
        let id = self.store.read.session_id(finished).await?;
        let mut live = self.hold(&id).await?;
        self.forget_withdrawn_rematch(&mut live).await
    }

    async fn forget_withdrawn_rematch(&self, live: &mut Live) -> Result<()> {
        let Some(id) = live.record.rematch.clone() else { return Ok(()) };
        let rematch = self.hold(&id).await?;
        if rematch.is_withdrawn() {
            self.store.write.detach_rematch(rematch.record.key).await?;
            live.record.rematch = None;
            self.publish_contest(live);
        }
        Ok(())
    }

    /// Settles the contests that are overdue, so that lists and progress show how they ended.
    pub async fn sweep(&self) -> Result<()> {
        for id in self.store.read.overdue_contests(self.clock.now(), IDLE_LIMIT).await? {
            if let Err(error) = self.hold(&id).await {
                tracing::error!(
                    session = id.as_str(),
                    ?error,
                    "could not settle an overdue contest"
                );
            }
        }
        Ok(())
    }

    pub(super) async fn join(&self, id: &SessionId, player: &PlayerRecord) -> Result<Session> {
        let mut live = self.hold(id).await?;
        if let Ok(place) = Place::of(&live.record, player.key) {
            return self.describe(&live, player.key, place).await;
        }
        let seat =
            live.empty_seat().filter(|_| !live.is_closed()).ok_or(Error::InvitationClosed)?;
        let occupant = Occupant::Player(player.clone());
        let taken = SeatRecord { seat, occupant, taken_at: self.clock.now() };
        self.store.write.take_seat(id, &taken).await?;
        live.record.seats.push(taken);
        self.read_terms(&mut live).await?;
        self.publish_contest(&mut live);
        self.describe(&live, player.key, Place::of(&live.record, player.key)?).await
    }

    /// Logs whatever has fallen due, each entry at the time when it did.
    pub(super) async fn catch_up(&self, mut live: Held<Live>) -> Result<Held<Live>> {
        let now = self.clock.now();
        loop {
            live = self.answer_with_bots(live).await?;
            match live.next_call() {
                Some((seat, call, at)) if at <= now => live.call(seat, call, at)?,
                _ => return Ok(live),
            }
        }
    }

    pub(super) async fn answer_with_bots(&self, mut live: Held<Live>) -> Result<Held<Live>> {
        if live.bot_to_move().is_none() {
            return Ok(live);
        }
        self.scheduler.run(Priority::Turn, move |_| live.play_bots().map(|()| live)).await
    }

    pub(super) fn contest_state(&self, live: &Live, place: Place) -> Option<ContestState> {
        let record = &live.record;
        let setup = &record.setup;
        let opponent = record.seats.iter().find(|taken| !place.holds(taken.seat));
        let is_inviting = live.empty_seat().is_some() && !live.is_closed();
        Some(ContestState {
            mode: setup.mode?,
            difficulty: record.bot(),
            opponent: opponent.and_then(|taken| Some(taken.occupant.player()?.name.clone())),
            invitation: setup.invitation.clone().filter(|_| is_inviting),
            to_move: live.play.to_move(place),
            awaited: live.play.run.awaited(),
            turn_seconds: setup.turn_seconds,
            deadline: live.play.deadline(record),
            claim_at: self.claim_at(live),
            now: self.clock.now(),
            seed: setup.seed_chosen.then(|| setup.seed.clone()),
            ending: live.play.ending(record, self.clock.now()),
            rematch: record.rematch.is_some(),
            withdrawn: live.is_withdrawn(),
            pace: setup.pace,
            listed_until: live.listed_until(),
            ratings: live.ratings(),
            watching: access::can_be_watched(record)
                .then(|| record.terms.map(|terms| terms.allows_watching)),
        })
    }

    pub(super) fn publish_contest(&self, live: &mut Live) {
        let mut watchers = std::mem::take(&mut live.watchers);
        watchers.retain(|watcher| {
            let state = self.contest_state(live, watcher.place);
            state.is_none_or(|state| watcher.notices.try_send(Notice::Contest(state)).is_ok())
        });
        live.watchers = watchers;
        self.announce(live);
    }
}

impl Live {
    /// When the clock next passes a turn, if one is running.
    pub(super) fn next_timeout(&self) -> Option<i64> {
        self.play.deadline(&self.record).filter(|_| self.has_room())
    }

    /// What the server will do if nobody moves: for which seat, what, and when.
    pub(super) fn next_call(&self) -> Option<(Seat, Call, i64)> {
        self.record.setup.mode?;
        let seat = self.play.awaited_person(&self.record).or(self.play.run.to_move())?;
        if let Some(lapses_at) = self.listed_until() {
            return Some((seat, Call::Expire, lapses_at));
        }
        Some(match self.next_timeout() {
            Some(deadline) => (seat, Call::Timeout, deadline),
            None => (seat, Call::Expire, self.play.idle_since(&self.record) + IDLE_LIMIT),
        })
    }

    fn call(&mut self, seat: Seat, call: Call, at: i64) -> Result<()> {
        let contest = self.play.run.as_contest_mut().context("a call was made in a puzzle")?;
        let action = contest.call(seat, call)?;
        let actor = if call == Call::Timeout { Actor::Clock } else { Actor::Referee };
        self.log(seat, actor, at, action);
        Ok(())
    }

    /// In a simultaneous turn a bot moves last, so that the person's request brings the result.
    fn bot_to_move(&self) -> Option<(Seat, BotSkill)> {
        let seat =
            self.play.run.to_move().filter(|_| self.has_room() && !self.play.awaits_both())?;
        Some((seat, self.record.bot_in(seat)?))
    }

    /// A bot's entry bears the time of the one that it answers, even when both are logged late.
    fn play_bots(&mut self) -> Result<()> {
        while let Some((seat, skill)) = self.bot_to_move() {
            let chosen = self.play.run.as_contest().and_then(|contest| contest.bot_move(skill));
            let chosen = chosen.context("a bot found no move")?;
            let action = self.play.run.apply(seat, &chosen).context("a bot broke the rules")?;
            self.log(seat, Actor::Bot, self.play.idle_since(&self.record), action);
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        (self.play.length as usize) < limits::SESSION_ACTIONS
    }

    /// The same game again, except that two people swap sides.
    fn rematch_options(&self, asker: Place) -> SessionOptions {
        let setup = &self.record.setup;
        let side = asker.viewer(Seat::FIRST);
        SessionOptions {
            seed: setup.seed_chosen.then(|| setup.seed.clone()),
            mode: setup.mode,
            difficulty: self.record.bot(),
            side: Some(if setup.mode == Some(Mode::Online) { side.opponent() } else { side }),
            timed: setup.turn_seconds.is_some(),
            pace: setup.pace,
            listed: false,
        }
    }
}
