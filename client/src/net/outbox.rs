//! Drives the outbox's state machine with local storage, requests and timers.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
pub use turnstone_client_logic::outbox::Delivery;
use turnstone_client_logic::outbox::{Effect, Event, KEY_PREFIX, Leftovers, Outbox, Unsent};
use turnstone_shared::api::{ActionRequest, SessionId};
use wasm_bindgen_futures::spawn_local;

use super::{Failure, api};
use crate::browser::storage;

/// Its requests and timers keep it alive, so delivery goes on after the player has left the page.
pub struct OutboxDriver {
    outbox: RefCell<Outbox>,
    /// Unique, so that two tabs on one session do not overwrite each other's moves.
    key: String,
    on_delivery: Box<dyn Fn(Delivery)>,
}

impl OutboxDriver {
    pub fn new(session: SessionId, on_delivery: impl Fn(Delivery) + 'static) -> Rc<Self> {
        Rc::new(Self {
            outbox: RefCell::new(Outbox::new(session)),
            key: format!("{KEY_PREFIX}{}", js_sys::Math::random().to_bits()),
            on_delivery: Box::new(on_delivery),
        })
    }

    pub fn send(self: Rc<Self>, request: ActionRequest) {
        self.handle(Event::Queued(request));
    }

    fn handle(self: Rc<Self>, event: Event) {
        // The borrow ends here, since a report can make the page send another move.
        let effects = self.outbox.borrow_mut().handle(event);
        for effect in effects {
            Rc::clone(&self).carry_out(effect);
        }
    }

    fn carry_out(self: Rc<Self>, effect: Effect) {
        match effect {
            Effect::Store(unsent) => storage::write(&self.key, &unsent),
            Effect::ClearStorage => storage::remove(&self.key),
            Effect::Report(delivery) => (self.on_delivery)(delivery),
            Effect::StartTimer { millis } => spawn_local(async move {
                TimeoutFuture::new(millis).await;
                self.handle(Event::TimerFired);
            }),
            Effect::Send(request) => spawn_local(async move {
                let session = self.outbox.borrow().session().clone();
                self.handle(Event::Answered(api::act(&session, &request).await));
            }),
        }
    }
}

/// Sends the moves that earlier pages left behind, so that what is loaded next includes them.
pub async fn send_leftovers() -> Result<(), Failure> {
    for key in storage::keys_under(KEY_PREFIX) {
        match Leftovers::after(send_stored(&key).await) {
            Leftovers::Discard => storage::remove(&key),
            Leftovers::KeepAndGoOn => {}
            Leftovers::KeepAndFail(failure) => return Err(failure),
        }
    }
    Ok(())
}

async fn send_stored(key: &str) -> Result<(), Failure> {
    if let Some(Unsent { session, requests }) = storage::read(key) {
        for request in &requests {
            api::act(&session, request).await?;
        }
    }
    Ok(())
}
