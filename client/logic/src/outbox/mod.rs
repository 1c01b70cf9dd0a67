//! Moves on their way to the server. They go in order, are stored until they are answered, and are
//! sent again until then: the server applies a repeated request only once.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::Value;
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
    /// The latest win among them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    win: Option<Win>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Win {
    /// Of the request that wins.
    seq: u32,
    /// The actions from the puzzle's start.
    line: Vec<Value>,
}

impl Unsent {
    fn none(session: SessionId) -> Self {
        Self { session, requests: VecDeque::new(), win: None }
    }

    /// Takes note that the server has the oldest move.
    pub fn acknowledge(&mut self) {
        let seq = self.requests.pop_front().map(|request| request.seq);
        self.win.take_if(|win| Some(win.seq) == seq);
    }

    pub fn has_win(&self) -> bool {
        self.win.is_some()
    }

    /// The winning line, as the moves of a session in which nothing has been played.
    pub fn win_in(&self, session: SessionId) -> Self {
        let line = self.win.iter().flat_map(|win| win.line.iter().cloned());
        let requests = (0..).zip(line).map(|(seq, action)| ActionRequest { seq, action });
        Self { requests: requests.collect(), ..Self::none(session) }
    }
}

#[derive(Debug)]
pub enum Event {
    Queued(ActionRequest),
    /// The move just queued wins a puzzle, by this line from its start.
    Won(Vec<Value>),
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
    StartTimer {
        millis: u32,
    },
    Report(Delivery),
    /// The game has moved on elsewhere, so these moves cannot be played in it.
    Overtaken(Unsent),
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
        Self { unsent: Unsent::none(session), backoff: Backoff::default() }
    }

    pub fn session(&self) -> &SessionId {
        &self.unsent.session
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Queued(request) => self.queue(request),
            Event::Won(line) => {
                self.unsent.win = self.unsent.requests.back().map(|it| Win { seq: it.seq, line });
                vec![self.store()]
            }
            Event::Answered(Ok(reply)) => {
                self.unsent.acknowledge();
                self.settle(Delivery::Accepted(reply))
            }
            Event::Answered(Err(failure)) if failure.is_retryable() => self.back_off(),
            Event::Answered(Err(failure)) => self.reject(failure),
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

    fn reject(&mut self, failure: Failure) -> Vec<Effect> {
        let emptied = Unsent::none(self.unsent.session.clone());
        let rejected = std::mem::replace(&mut self.unsent, emptied);
        let mut effects = if failure.is_signed_out() {
            // They stay in storage for when the player has signed in again.
            Vec::new()
        } else if failure.is_overtaken() {
            vec![Effect::Overtaken(rejected), Effect::ClearStorage]
        } else {
            vec![Effect::ClearStorage]
        };
        effects.push(Effect::Report(Delivery::Rejected(failure)));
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
    /// A fault in one session, or being signed out, keeps moves waiting but must not shut every page.
    KeepAndGoOn,
    /// A page that loaded without them would show an earlier position.
    KeepAndFail(Failure),
}

impl Leftovers {
    pub fn after(sending: Result<(), Failure>) -> Self {
        match sending {
            // Whatever still loads does not come from the server, so it cannot be behind them.
            Err(Failure::Offline) => Self::KeepAndGoOn,
            Err(failure) if failure.status() == Some(500) || failure.is_signed_out() => {
                Self::KeepAndGoOn
            }
            Err(failure) if failure.is_retryable() => Self::KeepAndFail(failure),
            Ok(()) | Err(_) => Self::Discard,
        }
    }
}
