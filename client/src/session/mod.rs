//! A session on the play page, kept in step with the server.

mod contest;
mod driver;

use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_shared::api::{ActionReply, ActionRequest, Session, Step};
use turnstone_shared::command::ShellAction;
use turnstone_shared::game::{Seat, Status};
use wasm_bindgen_futures::spawn_local;

pub use self::contest::Contest;
use self::driver::Driver;
pub use self::driver::open;
use crate::kit::Surface;
use crate::net::outbox::{Delivery, Outbox};
use crate::net::routes;

const RESYNC_PAUSE_MILLIS: u32 = 1_500;

/// How the session stands, as far as this tab knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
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
pub struct Link {
    /// The session as it was last loaded.
    pub session: RwSignal<Arc<Session>>,
    pub standing: RwSignal<Standing>,
    pub surface: Surface,
    pub contest: Option<Contest>,
    pub is_offline: RwSignal<bool>,
    /// Set from a rejection until the truth has been loaded.
    is_astray: StoredValue<bool>,
    undos_owed: StoredValue<usize>,
    outbox: StoredValue<Option<Rc<Outbox>>, LocalStorage>,
    driver: StoredValue<Option<Arc<dyn Driver>>>,
}

impl Link {
    fn new(session: &Session, standing: Standing, surface: Surface) -> Self {
        let link = Self {
            session: RwSignal::new(Arc::new(session.clone())),
            standing: RwSignal::new(standing),
            surface,
            contest: Contest::new(session),
            is_offline: RwSignal::new(false),
            is_astray: StoredValue::new(false),
            undos_owed: StoredValue::new(0),
            outbox: StoredValue::new_local(None),
            driver: StoredValue::new(None),
        };
        link.outbox
            .set_value(Some(Outbox::new(&session.id, move |delivery| link.receive(delivery))));
        link.resync_on_waking();
        if let Some(contest) = link.contest {
            contest.follow(link);
        }
        link
    }

    pub fn id(self) -> String {
        self.session.with_untracked(|session| session.id.clone())
    }

    /// Whether the page is still there. Answers can arrive after the player has left.
    pub fn is_open(self) -> bool {
        !self.session.is_disposed()
    }

    /// Returns whether the action was taken.
    pub fn ask(self, action: ShellAction) -> bool {
        self.driver.get_value().is_some_and(|driver| driver.ask(action))
    }

    /// Undoes so many steps, waiting for the server between those that only it can work out.
    pub fn rewind(self, steps: usize) {
        let done = (0..steps).take_while(|_| self.ask(ShellAction::Undo)).count();
        let is_held_up = !self.standing.get_untracked().is_confirmed;
        self.undos_owed.set_value(if is_held_up { steps - done } else { 0 });
    }

    fn send(self, request: ActionRequest) {
        if let Some(outbox) = self.outbox.get_value() {
            outbox.send(request);
        }
    }

    fn receive(self, delivery: Delivery) {
        let Some(driver) = self.driver.try_get_value().flatten() else { return };
        self.is_offline.set(matches!(delivery, Delivery::Delayed));
        match delivery {
            Delivery::Delayed => {}
            Delivery::Accepted(reply) if driver.confirm(&reply).is_ok() => self.go_on_from(&reply),
            Delivery::Accepted(_) => self.start_afresh(),
            Delivery::Rejected(failure) => {
                // Losing a race to another tab is no mistake of the player's.
                if failure.status() != Some(409) {
                    self.surface.refuse(failure.message());
                }
                self.start_afresh();
            }
        }
    }

    fn go_on_from(self, reply: &ActionReply) {
        if let (Some(contest), Some(latest)) = (self.contest, reply.steps.last()) {
            contest.note(self, latest);
            contest.show_early_steps(self);
        }
        self.rewind(self.undos_owed.get_value());
    }

    fn witness(self, step: &Step) {
        if self.driver.get_value().is_some_and(|driver| driver.witness(step).is_err()) {
            self.start_afresh();
        }
    }

    fn refresh_can_act(self) {
        let Standing { status, is_waiting, .. } = self.standing.get_untracked();
        let is_our_move = self.contest.is_none_or(|contest| contest.lets_act(self));
        let can_act = status == Status::Playing && !is_waiting && is_our_move;
        if self.surface.can_act_now() != can_act {
            self.surface.can_act.set(can_act);
        }
    }

    /// In hot-seat, uncovers the board for the seat that is to move.
    pub fn take_over(self) {
        let onlooker = self.contest.and_then(|contest| contest.state.read_untracked().to_move);
        self.load(move |session| self.adopt_for(onlooker, session));
    }

    fn start_afresh(self) {
        self.is_astray.set_value(true);
        self.undos_owed.set_value(0);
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
                let loaded = routes::session(&id).await;
                if !self.is_open() {
                    return;
                }
                self.is_offline.set(loaded.is_err());
                match loaded {
                    Ok(session) => return receive(session),
                    Err(failure) if failure.is_passing() => {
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
        self.adopt_for((!is_covered).then(|| self.surface.seat_now()), session);
    }

    /// `onlooker` is the seat whose player has the device, if that is known.
    fn adopt_for(self, onlooker: Option<Seat>, session: Session) {
        let Some(driver) = self.driver.get_value() else { return };
        let standing = self.standing.get_untracked();
        let is_outdated = !standing.is_confirmed
            || session.seq < standing.seq
            || self.contest.is_some_and(|contest| contest.is_newer_than(&session));
        if is_outdated && !self.is_astray.get_value() {
            return;
        }
        if self.contest.is_some_and(|contest| !contest.adopt(&session, onlooker)) {
            return self.refresh_can_act();
        }
        self.is_astray.set_value(false);
        // A player who takes the device has yet to see the other's move.
        let unseen = if self.surface.change_seat(session.seat) { &session.events[..] } else { &[] };
        if driver.reload(&session, unseen).is_ok() {
            self.session.set(Arc::new(session));
        }
        if let Some(contest) = self.contest {
            contest.show_early_steps(self);
        }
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
