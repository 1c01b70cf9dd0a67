//! Messages for whoever is listening to a key just now. A key with no listener costs nothing.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::broadcast::{Receiver, Sender};

/// A listener who falls further behind than this is cut off.
const UNREAD_MESSAGES: usize = 64;

pub struct Topics<K, T> {
    most_listeners: usize,
    senders: Mutex<HashMap<K, Sender<Arc<T>>>>,
}

pub struct Subscription<K: Eq + Hash, T> {
    topics: Arc<Topics<K, T>>,
    key: K,
    /// `None` only while it is being dropped.
    messages: Option<Receiver<Arc<T>>>,
}

impl<K: Eq + Hash, T> Topics<K, T> {
    pub fn new(most_listeners: usize) -> Arc<Self> {
        Arc::new(Self { most_listeners, senders: Mutex::default() })
    }

    /// `None` if the key has as many listeners as it may.
    pub fn subscribe(self: &Arc<Self>, key: K) -> Option<Subscription<K, T>>
    where
        K: Clone,
    {
        let mut senders = self.senders();
        let sender = senders.entry(key.clone()).or_insert_with(|| Sender::new(UNREAD_MESSAGES));
        let has_room = sender.receiver_count() < self.most_listeners;
        has_room.then(|| Subscription {
            topics: Arc::clone(self),
            key,
            messages: Some(sender.subscribe()),
        })
    }

    /// Makes the message only if someone is listening.
    pub fn publish(&self, key: &K, message: impl FnOnce() -> Option<T>) {
        let sender = self.senders().get(key).cloned();
        if let Some(sender) = sender
            && let Some(message) = message()
        {
            sender.send(Arc::new(message)).ok();
        }
    }

    /// Cuts off a key's listeners, once they have had what was published before.
    pub fn close(&self, key: &K) {
        self.senders().remove(key);
    }

    pub fn listeners(&self, key: &K) -> usize {
        self.senders().get(key).map_or(0, Sender::receiver_count)
    }

    fn senders(&self) -> MutexGuard<'_, HashMap<K, Sender<Arc<T>>>> {
        self.senders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Eq + Hash, T> Subscription<K, T> {
    /// `None` once the listener has been cut off.
    pub async fn next(&mut self) -> Option<Arc<T>> {
        self.messages.as_mut()?.recv().await.ok()
    }
}

impl<K: Eq + Hash, T> Drop for Subscription<K, T> {
    fn drop(&mut self) {
        self.messages = None;
        let mut senders = self.topics.senders();
        if senders.get(&self.key).is_some_and(|sender| sender.receiver_count() == 0) {
            senders.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listeners_are_bounded_and_leave_nothing_behind() {
        let topics = Topics::<char, u8>::new(2);
        let listeners = [topics.subscribe('a'), topics.subscribe('a'), topics.subscribe('a')];
        assert_eq!(listeners.each_ref().map(Option::is_some), [true, true, false]);
        drop(listeners);
        assert!(topics.senders().is_empty());
        topics.publish(&'a', || panic!("nobody is listening"));
    }

    #[tokio::test]
    async fn closing_spares_those_who_subscribe_afterwards() {
        let topics = Topics::new(2);
        let mut early = topics.subscribe('a').unwrap();
        topics.close(&'a');
        let mut late = topics.subscribe('a').unwrap();
        assert_eq!(early.next().await, None);
        drop(early);
        topics.publish(&'a', || Some(7));
        assert_eq!(late.next().await.as_deref(), Some(&7));
    }

    #[tokio::test]
    async fn a_listener_who_falls_behind_is_cut_off() {
        let topics = Topics::new(1);
        let mut listener = topics.subscribe('a').unwrap();
        (0..=UNREAD_MESSAGES).for_each(|number| topics.publish(&'a', || Some(number)));
        assert_eq!(listener.next().await, None);
    }
}
