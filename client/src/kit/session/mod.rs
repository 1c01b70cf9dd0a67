//! A session on the play page, kept in step with the server.

mod contest;
mod following;
mod mirror;

use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::{ActionReply, ActionRequest, Session, SessionId, Step};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Status};
use wasm_bindgen_futures::spawn_local;

pub use self::contest::Contest;
use self::mirror::AnyMirror;
pub use self::mirror::open;
use crate::kit::{Stage, sound};
use crate::net::outbox::{Delivery, OutboxDriver};
use crate::net::{Failure, api, offline};

const RESYNC_PAUSE_MILLIS: u32 = 1_500;
const CONFIRMATION_PAUSE_MILLIS: u32 = 50;
const CONFIRMATION_TRIES: u32 = 200;

/// How the session stands, as far as this tab knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SessionState {
    pub status: Status,
    pub turns: u32,
    pub seq: u32,
    /// Whether the server has answered every move.
    pub is_confirmed: bool,
    /// Whether the latest move's result is unknown until the server answers.
    pub is_waiting: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_restart: bool,
}

/// The page's handle on a session, whatever its game.
#[derive(Clone, Copy)]
pub struct LiveSession {
    /// The session as it was last loaded.
    pub loaded: RwSignal<Arc<Session>>,
    pub state: RwSignal<SessionState>,
    pub stage: Stage,
    pub contest: Option<Contest>,
    pub is_offline: RwSignal<bool>,
    /// Why the latest request failed, until the player moves again.
    pub failure: RwSignal<Option<Failure>>,
    /// Set from a rejection until the truth has been loaded.
    is_out_of_sync: StoredValue<bool>,
    pending_undos: StoredValue<usize>,
    outbox: StoredValue<Option<Rc<OutboxDriver>>, LocalStorage>,
    mirror: StoredValue<Option<Arc<dyn AnyMirror>>>,
}

impl LiveSession {
    fn new(session: &Session, state: SessionState, stage: Stage) -> Self {
        let live = Self {
            loaded: RwSignal::new(Arc::new(session.clone())),
            state: RwSignal::new(state),
            stage,
            contest: Contest::new(session),
            is_offline: RwSignal::new(false),
            failure: RwSignal::new(None),
            is_out_of_sync: StoredValue::new(false),
            pending_undos: StoredValue::new(0),
            outbox: StoredValue::new_local(None),
            mirror: StoredValue::new(None),
        };
        let outbox = OutboxDriver::new(session.id.clone(), move |delivery| live.receive(delivery));
        live.outbox.set_value(Some(outbox));
        live.resync_on_waking();
        if let Some(contest) = live.contest {
            following::follow(contest, live);
        }
        live
    }

    pub fn id(self) -> SessionId {
        self.loaded.with_untracked(|session| session.id.clone())
    }

    /// Whether the page is still there. Answers can arrive after the player has left.
    pub fn is_open(self) -> bool {
        !self.loaded.is_disposed()
    }

    /// Whether the server has every move, and not only its stand-in. Reactive.
    pub fn is_recorded(self) -> bool {
        self.state.get().is_confirmed && !offline::device().is_unsent(&self.id())
    }

    /// Waits until the server has every move, for a request that is about the present position.
    pub async fn confirmed_seq(self) -> Result<u32, Failure> {
        for _ in 0..CONFIRMATION_TRIES {
            if !self.is_open() {
                break;
            }
            if untrack(|| self.is_recorded()) {
                return Ok(self.state.get_untracked().seq);
            }
            TimeoutFuture::new(CONFIRMATION_PAUSE_MILLIS).await;
        }
        Err(Failure::Unreachable)
    }

    /// How many entries of the log lead to the position on show. `None` while a contest's move is
    /// on its way, since the answers to it are entries too.
    pub fn log_length(self) -> Option<u32> {
        let state = self.state.get_untracked();
        match self.contest {
            Some(contest) => state.is_confirmed.then(|| contest.latest_step()),
            None => Some(state.seq),
        }
    }

    /// Returns whether the action was taken.
    pub fn ask(self, action: ShellAction) -> bool {
        self.mirror.get_value().is_some_and(|mirror| mirror.ask(action))
    }

    /// Undoes so many steps, waiting for the server between those that only it can work out.
    pub fn rewind(self, steps: usize) {
        let done = (0..steps).take_while(|_| self.ask(ShellAction::Undo)).count();
        let is_held_up = !self.state.get_untracked().is_confirmed;
        self.pending_undos.set_value(if is_held_up { steps - done } else { 0 });
    }

    /// Tells of a failure, in words even where the game has none.
    pub fn report(self, failure: Failure) {
        sound::play(sound::BUZZ);
        self.stage.announce(failure.message().to_owned());
        self.failure.set(Some(failure));
    }

    /// `winning_line` is given if the request wins a puzzle.
    fn send(self, request: ActionRequest, winning_line: Option<Vec<Value>>) {
        let Some(outbox) = self.outbox.get_value() else { return };
        self.failure.set(None);
        Rc::clone(&outbox).send(request);
        if let Some(line) = winning_line {
            outbox.note_win(line);
        }
    }

    fn receive(self, delivery: Delivery) {
        let Some(mirror) = self.mirror.try_get_value().flatten() else { return };
        self.is_offline.set(matches!(delivery, Delivery::Delayed));
        match delivery {
            Delivery::Delayed => {}
            Delivery::Accepted(reply) if mirror.confirm(&reply).is_ok() => {
                self.continue_after(&reply)
            }
            Delivery::Accepted(_) => self.discard_and_resync(),
            Delivery::Rejected(failure) => {
                // Losing a race to another tab is no mistake of the player's.
                if !failure.is_conflict() {
                    self.report(failure);
                }
                self.discard_and_resync();
            }
        }
    }

    fn continue_after(self, reply: &ActionReply) {
        if let (Some(contest), Some(latest)) = (self.contest, reply.steps.last()) {
            contest.take_step(self, latest);
            contest.show_early_steps(self);
        }
        self.rewind(self.pending_undos.get_value());
    }

    fn witness(self, step: &Step) {
        if self.mirror.get_value().is_some_and(|mirror| mirror.witness(step).is_err()) {
            self.discard_and_resync();
        }
    }

    fn refresh_can_act(self) {
        let SessionState { status, is_waiting, .. } = self.state.get_untracked();
        let is_our_move = self.contest.is_none_or(|contest| contest.lets_act(self));
        let can_act = status == Status::Playing && !is_waiting && is_our_move;
        if self.stage.can_act_now() != can_act {
            self.stage.can_act.set(can_act);
        }
        self.stage.awaits_opponent.set(self.contest.is_some_and(Contest::is_inviting));
    }

    /// In hot-seat, uncovers the board for the seat that is to move.
    pub fn take_over(self) {
        let viewer = self.contest.and_then(|contest| contest.state.read_untracked().to_move);
        self.load(move |session| self.adopt_for(viewer, session));
    }

    fn discard_and_resync(self) {
        self.is_out_of_sync.set_value(true);
        self.pending_undos.set_value(0);
        self.resync();
    }

    /// Loads the session again, and shows it if it has moved on.
    pub fn resync(self) {
        self.load(move |session| self.adopt(session));
    }

    fn load(self, receive: impl FnOnce(Session) + 'static) {
        let id = self.id();
        spawn_local(async move {
            loop {
                let loaded = api::session(&id).await;
                if !self.is_open() {
                    return;
                }
                self.is_offline.set(loaded.is_err());
                match loaded {
                    Ok(session) => return receive(session),
                    Err(failure) if failure.is_retryable() => {
                        TimeoutFuture::new(RESYNC_PAUSE_MILLIS).await
                    }
                    // The session is gone, and the page that says so is a reload away.
                    Err(_) => return window().location().reload().unwrap_or(()),
                }
            }
        });
    }

    /// Shows a session that was loaded, unless something has happened since.
    pub fn adopt(self, session: Session) {
        let is_covered = self.contest.is_some_and(|it| it.is_handing_over.get_untracked());
        self.adopt_for((!is_covered).then(|| self.stage.seat_now()), session);
    }

    /// `viewer` is the seat whose player has the device, if that is known.
    fn adopt_for(self, viewer: Option<Seat>, session: Session) {
        let Some(mirror) = self.mirror.get_value() else { return };
        let state = self.state.get_untracked();
        let is_outdated = !state.is_confirmed
            || session.seq < state.seq
            || self.contest.is_some_and(|contest| contest.is_newer_than(&session));
        if is_outdated && !self.is_out_of_sync.get_value() {
            return;
        }
        if self.contest.is_some_and(|contest| !contest.adopt(&session, viewer)) {
            return self.refresh_can_act();
        }
        self.is_out_of_sync.set_value(false);
        // A player who takes the device has yet to see the other's move.
        let unseen = if self.change_seat(session.seat) { &session.events[..] } else { &[] };
        if mirror.reload(&session, unseen).is_ok() {
            self.loaded.set(Arc::new(session));
        }
        if let Some(contest) = self.contest {
            contest.show_early_steps(self);
        }
    }

    /// Returns whether it is another seat. The camera would tell where the last one was looking.
    fn change_seat(self, seat: Seat) -> bool {
        let is_another = self.stage.change_seat(seat);
        if is_another {
            self.stage.camera.fit();
        }
        is_another
    }

    fn resync_on_waking(self) {
        let listeners = ["focus", "online", "visibilitychange"].map(|event| {
            window_event_listener_untyped(event, move |_| {
                if !document().hidden() && !self.is_offline.get_untracked() {
                    self.resync();
                }
            })
        });
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    }
}
