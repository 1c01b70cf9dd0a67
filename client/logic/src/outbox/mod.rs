//! Moves on their way to the server. They go in order, are stored until they are answered, and are
//! sent again until then: the server applies a repeated request only once.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{ActionReply, ActionRequest, SessionId};

use crate::backoff::Backoff;
use crate::failure::Failure;

/// Starts the storage key of every outbox.
pub const KEY_PREFIX: &str = "turnstone.outbox.";

/// An outbox as the browser stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unsent {
    pub session: SessionId,
    /// Oldest first.
    pub requests: VecDeque<ActionRequest>,
}

#[derive(Debug)]
pub enum Event {
    Queued(ActionRequest),
    /// What came of the latest [`Effect::Send`].
    Answered(Result<ActionReply, Failure>),
    TimerFired,
}

/// To be carried out in order.
#[derive(Debug)]
pub enum Effect {
    Store(Unsent),
    ClearStorage,
    Send(ActionRequest),
    StartTimer { millis: u32 },
    Report(Delivery),
}

/// What the page is told about its oldest unanswered move.
#[derive(Debug)]
pub enum Delivery {
    Accepted(ActionReply),
    /// The move was turned down, and those behind it were dropped, since they built on it.
    Rejected(Failure),
    /// The move has not got through yet, and will be sent again.
    Delayed,
}

/// While it holds a move, exactly one request or one timer is under way.
#[derive(Debug)]
pub struct Outbox {
    unsent: Unsent,
    backoff: Backoff,
}

impl Outbox {
    pub fn new(session: SessionId) -> Self {
        let unsent = Unsent { session, requests: VecDeque::new() };
        Self { unsent, backoff: Backoff::default() }
    }

    pub fn session(&self) -> &SessionId {
        &self.unsent.session
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Queued(request) => self.queue(request),
            Event::Answered(Ok(reply)) => {
                self.unsent.requests.pop_front();
                self.settle(Delivery::Accepted(reply))
            }
            Event::Answered(Err(failure)) if failure.is_retryable() => self.back_off(),
            Event::Answered(Err(failure)) => {
                self.unsent.requests.clear();
                self.settle(Delivery::Rejected(failure))
            }
            Event::TimerFired => Vec::from_iter(self.send_oldest()),
        }
    }

    fn queue(&mut self, request: ActionRequest) -> Vec<Effect> {
        let was_idle = self.unsent.requests.is_empty();
        self.unsent.requests.push_back(request);
        let mut effects = vec![self.store()];
        if was_idle {
            self.backoff = Backoff::default();
            effects.extend(self.send_oldest());
        }
        effects
    }

    /// Storing comes before the report, which may make the page queue another move at once.
    fn settle(&self, delivery: Delivery) -> Vec<Effect> {
        let mut effects = vec![self.store(), Effect::Report(delivery)];
        effects.extend(self.send_oldest());
        effects
    }

    fn back_off(&mut self) -> Vec<Effect> {
        let millis = self.backoff.next_millis();
        vec![Effect::Report(Delivery::Delayed), Effect::StartTimer { millis }]
    }

    fn send_oldest(&self) -> Option<Effect> {
        self.unsent.requests.front().cloned().map(Effect::Send)
    }

    fn store(&self) -> Effect {
        if self.unsent.requests.is_empty() {
            Effect::ClearStorage
        } else {
            Effect::Store(self.unsent.clone())
        }
    }
}

/// What to do with the moves that an earlier page left in storage, after one try at sending them.
#[derive(Debug)]
pub enum Leftovers {
    /// The server has them, or will never take them.
    Discard,
    /// A fault in one session keeps its moves waiting, but must not shut every page.
    KeepAndGoOn,
    /// A page that loaded without them would show an earlier position.
    KeepAndFail(Failure),
}

impl Leftovers {
    pub fn after(sending: Result<(), Failure>) -> Self {
        match sending {
            Err(failure) if failure.status() == Some(500) => Self::KeepAndGoOn,
            Err(failure) if failure.is_retryable() => Self::KeepAndFail(failure),
            Ok(()) | Err(_) => Self::Discard,
        }
    }
}
