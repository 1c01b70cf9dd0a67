//! Moves on their way to the server. They go in order, are kept in local storage until they are
//! answered, and are sent again until then: the server applies a repeated request only once.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use serde::{Deserialize, Serialize};
use turnstone_shared::api::{ActionReply, ActionRequest};
use wasm_bindgen_futures::spawn_local;

use super::{Failure, routes};
use crate::storage;

const KEY_PREFIX: &str = "turnstone.outbox.";
const FIRST_PAUSE_MILLIS: u32 = 250;
const LONGEST_PAUSE_MILLIS: u32 = 3_000;

pub enum Delivery {
    Accepted(ActionReply),
    /// The move was turned down, and those behind it were dropped, since they built on it.
    Rejected(Failure),
    /// The move has not got through yet, and will be sent again.
    Delayed,
}

#[derive(Serialize, Deserialize)]
struct Unsent {
    session: String,
    requests: VecDeque<ActionRequest>,
}

pub struct Outbox {
    /// Unique, so that two tabs on one session do not overwrite each other's moves.
    key: String,
    unsent: RefCell<Unsent>,
    listener: Box<dyn Fn(Delivery)>,
}

impl Outbox {
    pub fn new(session: &str, listener: impl Fn(Delivery) + 'static) -> Rc<Self> {
        Rc::new(Self {
            key: format!("{KEY_PREFIX}{}", js_sys::Math::random().to_bits()),
            unsent: RefCell::new(Unsent { session: session.to_owned(), requests: VecDeque::new() }),
            listener: Box::new(listener),
        })
    }

    /// Delivery goes on after the player has left the page that made the move.
    pub fn send(self: Rc<Self>, request: ActionRequest) {
        let waiting = self.edit(|requests| requests.push_back(request));
        if waiting == 1 {
            spawn_local(self.deliver());
        }
    }

    async fn deliver(self: Rc<Self>) {
        let session = self.unsent.borrow().session.clone();
        let mut pause = FIRST_PAUSE_MILLIS;
        while let Some(request) = self.oldest() {
            let (waiting, delivery) = match routes::act(&session, &request).await {
                Ok(reply) => {
                    (self.edit(|requests| drop(requests.pop_front())), Delivery::Accepted(reply))
                }
                Err(failure) if !failure.is_passing() => {
                    (self.edit(VecDeque::clear), Delivery::Rejected(failure))
                }
                Err(_) => {
                    (self.listener)(Delivery::Delayed);
                    TimeoutFuture::new(pause).await;
                    pause = (pause * 2).min(LONGEST_PAUSE_MILLIS);
                    continue;
                }
            };
            (self.listener)(delivery);
            // A move made from here on starts a delivery of its own.
            if waiting == 0 {
                break;
            }
        }
    }

    fn oldest(&self) -> Option<ActionRequest> {
        self.unsent.borrow().requests.front().cloned()
    }

    /// Changes the queue, stores it, and returns its length.
    fn edit(&self, change: impl FnOnce(&mut VecDeque<ActionRequest>)) -> usize {
        let mut unsent = self.unsent.borrow_mut();
        change(&mut unsent.requests);
        if unsent.requests.is_empty() {
            storage::remove(&self.key);
        } else {
            storage::write(&self.key, &*unsent);
        }
        unsent.requests.len()
    }
}

/// Sends the moves that earlier pages left behind, so that what is loaded next includes them.
pub async fn send_leftovers() -> Result<(), Failure> {
    for key in storage::keys_under(KEY_PREFIX) {
        match send_stored(&key).await {
            // A fault in one session keeps its moves waiting, but must not shut every page.
            Err(failure) if failure.status() == Some(500) => {}
            Err(failure) if failure.is_passing() => return Err(failure),
            Ok(()) | Err(_) => storage::remove(&key),
        }
    }
    Ok(())
}

async fn send_stored(key: &str) -> Result<(), Failure> {
    if let Some(Unsent { session, requests }) = storage::read(key) {
        for request in &requests {
            routes::act(&session, request).await?;
        }
    }
    Ok(())
}
