//! A few places, which requesters get in turn however many each has asked for.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LinkedHashMap;
use tokio::sync::oneshot;

use super::Requester;

pub struct Queue {
    places: usize,
    places_each: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Whoever has gone longest without a place is first.
    waiting: LinkedHashMap<Requester, VecDeque<oneshot::Sender<Place>>>,
    waiting_count: usize,
    held: HashMap<Requester, usize>,
    held_count: usize,
}

/// Dropping it gives it to the next in turn.
pub struct Place {
    queue: Arc<Queue>,
    requester: Requester,
}

pub struct Waiting {
    pub all: usize,
    pub own: usize,
}

impl Queue {
    pub fn new(places: usize, places_each: usize) -> Arc<Self> {
        Arc::new(Self { places, places_each, state: Mutex::default() })
    }

    pub fn join(self: &Arc<Self>, requester: Requester) -> oneshot::Receiver<Place> {
        let (sender, place) = oneshot::channel();
        let mut state = self.state();
        state.waiting_count += 1;
        match state.waiting.get_mut(&requester) {
            Some(senders) => senders.push_back(sender),
            None => _ = state.waiting.insert(requester, [sender].into()),
        }
        self.admit_next(state);
        place
    }

    pub fn waiting(&self, requester: Requester) -> Waiting {
        let state = self.state();
        let own = state.waiting.get(&requester).map_or(0, VecDeque::len);
        Waiting { all: state.waiting_count, own }
    }

    fn admit_next(self: &Arc<Self>, mut state: MutexGuard<State>) {
        while state.held_count < self.places
            && let Some((requester, sender)) = state.take_next(self.places_each)
        {
            if !sender.is_closed() {
                state.held_count += 1;
                *state.held.entry(requester).or_default() += 1;
                // A place that nobody takes is dropped, and that needs the lock.
                drop(state);
                drop(sender.send(Place { queue: Arc::clone(self), requester }));
                return;
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take_next(&mut self, places_each: usize) -> Option<(Requester, oneshot::Sender<Place>)> {
        let has_room =
            |requester: &&_| self.held.get(*requester).is_none_or(|&it| it < places_each);
        let requester = *self.waiting.keys().find(has_room)?;
        let senders = self.waiting.to_back(&requester)?;
        let sender = senders.pop_front()?;
        if senders.is_empty() {
            self.waiting.remove(&requester);
        }
        self.waiting_count -= 1;
        Some((requester, sender))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut state = self.queue.state();
        state.held_count -= 1;
        if let Some(held @ 2..) = state.held.remove(&self.requester) {
            state.held.insert(self.requester, held - 1);
        }
        state.waiting.to_back(&self.requester);
        self.queue.admit_next(state);
    }
}
