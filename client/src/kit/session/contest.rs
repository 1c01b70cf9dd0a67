//! What a session with two seats adds: an opponent's moves, a clock, and handing over.

use std::collections::VecDeque;

use leptos::prelude::*;
use turnstone_shared::api::{ContestState, Session, Step};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::Mode;

use super::LiveSession;
use crate::browser::device_time;

#[derive(Clone, Copy)]
pub struct Contest {
    pub state: RwSignal<ContestState>,
    /// The server's time, in milliseconds since 1970. It advances twice a second.
    pub now: RwSignal<i64>,
    /// In hot-seat, whether the player to move has yet to take the device.
    pub is_handing_over: RwSignal<bool>,
    /// How far this device's clock is behind the server's.
    lag: StoredValue<i64>,
    /// The number of the latest step on show.
    step: StoredValue<u32>,
    /// Steps that the stream brought before the answer to this player's own move.
    early: StoredValue<VecDeque<Step>>,
}

impl Contest {
    pub(super) fn new(session: &Session) -> Option<Self> {
        let state = session.contest.clone()?;
        let is_mid_game = session.step > 0 && state.to_move.is_some();
        Some(Self {
            now: RwSignal::new(state.now),
            is_handing_over: RwSignal::new(state.mode == Mode::HotSeat && is_mid_game),
            lag: StoredValue::new(state.now - device_time()),
            step: StoredValue::new(session.step),
            early: StoredValue::default(),
            state: RwSignal::new(state),
        })
    }

    pub(super) fn latest_step(self) -> u32 {
        self.step.get_value()
    }

    pub(super) fn advance_clock(self) {
        self.now.set(device_time() + self.lag.get_value());
    }

    /// Keeps a step from the stream for [`Contest::show_early_steps`].
    pub(super) fn hold_step(self, step: Step) {
        self.early.write_value().push_back(step);
    }

    /// Shows the steps from the stream, unless the answer to a move has to come first.
    pub(super) fn show_early_steps(self, live: LiveSession) {
        if live.state.get_untracked().is_confirmed {
            let early = std::mem::take(&mut *self.early.write_value());
            for step in early.iter().filter(|step| step.number > self.step.get_value()) {
                self.take_step(live, step);
                if !self.is_hot_seat() || step.mover == live.stage.seat_now() {
                    live.witness(step);
                }
            }
        }
        live.refresh_can_act();
    }

    /// Takes in what a step says about the contest.
    pub(super) fn take_step(self, live: LiveSession, step: &Step) {
        self.step.set_value(step.number);
        self.state.update(|state| {
            state.to_move = step.to_move;
            state.deadline = step.deadline;
            state.ending.clone_from(&step.ending);
            // Nothing but its end can happen in a game that nobody has joined.
            state.withdrawn |=
                step.number == 1 && step.to_move.is_none() && state.invitation.take().is_some();
        });
        if self.is_hot_seat() {
            self.is_handing_over.set(step.to_move.is_some());
            // The result is the last mover's, and a clock can move for a seat that is not on show.
            if step.to_move.is_none() {
                live.change_seat(step.mover);
            }
        }
    }

    pub fn is_hot_seat(self) -> bool {
        self.state.read_untracked().mode == Mode::HotSeat
    }

    pub(super) fn is_inviting(self) -> bool {
        self.state.read_untracked().invitation.is_some()
    }

    pub(super) fn is_newer_than(self, session: &Session) -> bool {
        self.step.get_value() > session.step
    }

    /// Returns whether `viewer` may see the session's view. If not, the device changes hands.
    pub(super) fn adopt(self, session: &Session, viewer: Option<Seat>) -> bool {
        self.step.set_value(session.step);
        // The stream may have overtaken the request, with events such as an opponent joining.
        let heard_at = self.state.read_untracked().now;
        if let Some(state) = session.contest.as_ref().filter(|state| state.now >= heard_at) {
            self.adopt_state(state.clone());
        }
        let is_secret =
            self.is_hot_seat() && session.status == Status::Playing && viewer != Some(session.seat);
        self.is_handing_over.set(is_secret);
        !is_secret
    }

    pub(super) fn adopt_state(self, state: ContestState) {
        self.lag.set_value(state.now - device_time());
        self.now.set(state.now);
        self.state.set(state);
    }

    pub(super) fn lets_act(self, live: LiveSession) -> bool {
        let state = self.state.read_untracked();
        state.to_move == Some(live.stage.seat_now())
            && state.invitation.is_none()
            && !self.is_handing_over.get_untracked()
    }
}
