//! A session on the play page, kept in step with the server.

mod driver;

use std::rc::Rc;
use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use turnstone_shared::api::{ActionRequest, Session};
use turnstone_shared::command::ShellAction;
use turnstone_shared::game::Status;
use wasm_bindgen_futures::spawn_local;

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
            is_offline: RwSignal::new(false),
            is_astray: StoredValue::new(false),
            undos_owed: StoredValue::new(0),
            outbox: StoredValue::new_local(None),
            driver: StoredValue::new(None),
        };
        link.outbox
            .set_value(Some(Outbox::new(&session.id, move |delivery| link.receive(delivery))));
        link.resync_on_waking();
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
            Delivery::Accepted(reply) if driver.confirm(&reply).is_ok() => {
                self.rewind(self.undos_owed.get_value())
            }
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

    fn start_afresh(self) {
        self.is_astray.set_value(true);
        self.undos_owed.set_value(0);
        self.resync();
    }

    /// Loads the session again, and shows it if it has moved on.
    pub fn resync(self) {
        let id = self.id();
        spawn_local(async move {
            while self.is_open() {
                let loaded = routes::session(&id).await;
                self.is_offline.try_set(loaded.is_err());
                match loaded {
                    Ok(session) => return self.adopt(session),
                    Err(failure) if failure.is_passing() => {
                        TimeoutFuture::new(RESYNC_PAUSE_MILLIS).await
                    }
                    // The session is gone, and the page that says so is a reload away.
                    Err(_) if self.is_open() => return window().location().reload().unwrap_or(()),
                    Err(_) => {}
                }
            }
        });
    }

    fn adopt(self, session: Session) {
        let Some(driver) = self.driver.try_get_value().flatten() else { return };
        let standing = self.standing.get_untracked();
        // A move made while the session was loading is newer than it.
        let is_current = standing.is_confirmed && session.seq >= standing.seq;
        if self.is_astray.get_value() || is_current {
            self.is_astray.set_value(false);
            if driver.reload(&session).is_ok() {
                self.session.set(Arc::new(session));
            }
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
