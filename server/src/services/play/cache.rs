//! A cache that is bounded in bytes, and whose values are each held by one task at a time.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

/// A key, a lock and their allocations.
const SLOT_BYTES: usize = 256;

pub trait Cached {
    /// An estimate of the bytes that the value holds.
    fn weight(&self) -> usize;

    /// Whether it agrees with the database. One that is let go of when it does not is discarded.
    fn is_saved(&self) -> bool;
}

pub struct Cache<T> {
    budget: usize,
    slots: Mutex<Slots<T>>,
}

struct Slots<T> {
    by_key: LruCache<String, Slot<T>>,
    weight: usize,
}

struct Slot<T> {
    value: Shared<T>,
    weight: usize,
}

type Shared<T> = Arc<AsyncMutex<Option<T>>>;

/// The sole right to a key that has no value yet.
pub struct Vacancy<T: Cached> {
    cache: Arc<Cache<T>>,
    key: String,
    value: OwnedMutexGuard<Option<T>>,
}

/// The sole right to a value.
pub struct Held<T: Cached>(Vacancy<T>);

/// Keeps a value from being evicted, without holding it.
pub struct Anchor<T> {
    _value: Shared<T>,
}

impl<T: Cached> Cache<T> {
    pub fn new(budget: usize) -> Arc<Self> {
        let slots = Slots { by_key: LruCache::new_unbounded(), weight: 0 };
        Arc::new(Self { budget, slots: Mutex::new(slots) })
    }

    /// Waits until nobody else holds the key.
    pub async fn hold(self: &Arc<Self>, key: &str) -> Result<Held<T>, Vacancy<T>> {
        let shared = self.slots().find_or_add(key);
        let value = shared.lock_owned().await;
        let vacancy = Vacancy { cache: Arc::clone(self), key: key.to_owned(), value };
        if vacancy.value.is_some() { Ok(Held(vacancy)) } else { Err(vacancy) }
    }

    /// How many values are held, and their weight.
    pub fn usage(&self) -> (usize, usize) {
        let slots = self.slots();
        (slots.by_key.len(), slots.weight)
    }

    /// How many tasks hold, await or anchor a key.
    pub fn crowd(&self, key: &str) -> usize {
        self.slots().by_key.peek(key).map_or(0, |slot| Arc::strong_count(&slot.value) - 1)
    }

    fn slots(&self) -> MutexGuard<'_, Slots<T>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Slots<T> {
    fn find_or_add(&mut self, key: &str) -> Shared<T> {
        if let Some(slot) = self.by_key.get(key) {
            return Arc::clone(&slot.value);
        }
        let value = Shared::default();
        self.by_key.insert(key.to_owned(), Slot { value: Arc::clone(&value), weight: 0 });
        value
    }

    fn reweigh(&mut self, key: &str, weight: usize) {
        if let Some(slot) = self.by_key.peek_mut(key) {
            self.weight = self.weight - slot.weight + weight;
            slot.weight = weight;
        }
    }

    /// Evicts the least recently used. A slot that anyone refers to stays, because a second slot
    /// for its key would let two tasks hold one value.
    fn shrink_to(&mut self, budget: usize) {
        for _ in 0..self.by_key.len() {
            if self.weight <= budget {
                break;
            }
            let Some((key, slot)) = self.by_key.remove_lru() else { break };
            if Arc::strong_count(&slot.value) > 1 {
                self.by_key.insert(key, slot);
            } else {
                self.weight -= slot.weight;
            }
        }
    }
}

impl<T: Cached> Vacancy<T> {
    pub fn fill(mut self, value: T) -> Held<T> {
        *self.value = Some(value);
        Held(self)
    }
}

impl<T: Cached> Drop for Vacancy<T> {
    fn drop(&mut self) {
        self.value.take_if(|value| std::thread::panicking() || !value.is_saved());
        let weight = self.value.as_ref().map(|value| SLOT_BYTES + value.weight());
        let mut slots = self.cache.slots();
        slots.reweigh(&self.key, weight.unwrap_or(0));
        // The cache has one reference and this guard another, so nobody is waiting.
        if weight.is_none() && Arc::strong_count(OwnedMutexGuard::mutex(&self.value)) == 2 {
            slots.by_key.remove(&self.key);
        }
        slots.shrink_to(self.cache.budget);
    }
}

impl<T: Cached> Held<T> {
    pub fn anchor(&self) -> Anchor<T> {
        Anchor { _value: Arc::clone(OwnedMutexGuard::mutex(&self.0.value)) }
    }
}

impl<T: Cached> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.value.as_ref().expect("only a filled vacancy is held")
    }
}

impl<T: Cached> DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.value.as_mut().expect("only a filled vacancy is held")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WEIGHT: usize = 1000;

    struct Value {
        saved: bool,
    }

    impl Cached for Value {
        fn weight(&self) -> usize {
            WEIGHT - SLOT_BYTES
        }

        fn is_saved(&self) -> bool {
            self.saved
        }
    }

    async fn touch(cache: &Arc<Cache<Value>>, key: &str) -> Held<Value> {
        cache.hold(key).await.unwrap_or_else(|vacancy| vacancy.fill(Value { saved: true }))
    }

    fn keys(cache: &Cache<Value>) -> String {
        cache.slots().by_key.iter().map(|(key, _)| key.as_str()).collect()
    }

    #[tokio::test]
    async fn the_least_recently_used_goes_when_the_budget_is_passed() {
        let cache = Cache::new(3 * WEIGHT);
        for key in ["a", "b", "c", "a", "d"] {
            touch(&cache, key).await;
        }
        assert_eq!((keys(&cache).as_str(), cache.slots().weight), ("cad", 3 * WEIGHT));
    }

    #[tokio::test]
    async fn an_anchored_value_stays_until_it_is_released() {
        let cache = Cache::new(0);
        let anchor = touch(&cache, "a").await.anchor();
        touch(&cache, "b").await;
        assert!(keys(&cache).contains('a'));
        drop(anchor);
        touch(&cache, "c").await;
        assert_eq!(keys(&cache), "c");
    }

    #[tokio::test]
    async fn unsaved_values_and_unfilled_keys_leave_nothing_behind() {
        let cache = Cache::new(9 * WEIGHT);
        touch(&cache, "a").await;
        touch(&cache, "a").await.saved = false;
        assert!(cache.hold("b").await.is_err());
        assert_eq!((keys(&cache).as_str(), cache.slots().weight), ("", 0));
    }
}
