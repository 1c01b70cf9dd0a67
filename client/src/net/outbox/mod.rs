//! Drives the outbox's state machine with local storage, requests and timers.

mod leftovers;
mod stored;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use serde_json::Value;
pub use turnstone_client_logic::outbox::Delivery;
use turnstone_client_logic::outbox::{Effect, Event, Outbox};
use turnstone_shared::api::{ActionRequest, SessionId};
use wasm_bindgen_futures::spawn_local;

pub use self::leftovers::{Overtaken, overtaken, send_leftovers};
pub use self::stored::has_unstored_moves;
use super::api;

/// Its requests and timers keep it alive, so delivery goes on after the player has left the page.
pub struct OutboxDriver {
    outbox: RefCell<Outbox>,
    key: String,
    on_delivery: Box<dyn Fn(Delivery)>,
}

impl OutboxDriver {
    pub fn new(session: SessionId, on_delivery: impl Fn(Delivery) + 'static) -> Rc<Self> {
        Rc::new(Self {
            outbox: RefCell::new(Outbox::new(session)),
            key: stored::new_key(),
            on_delivery: Box::new(on_delivery),
        })
    }

    pub fn send(self: Rc<Self>, request: ActionRequest) {
        self.handle(Event::Queued(request));
    }

    /// Takes note that the move just sent wins a puzzle, by this line from its start.
    pub fn note_win(self: Rc<Self>, line: Vec<Value>) {
        self.handle(Event::Won(line));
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
            Effect::Store(unsent) => stored::write(&self.key, &unsent),
            Effect::ClearStorage => stored::remove(&self.key),
            Effect::Overtaken(unsent) => leftovers::salvage(unsent),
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
