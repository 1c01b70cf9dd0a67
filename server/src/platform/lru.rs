//! A map that is bounded in bytes, and forgets what was used least recently.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;

/// A key, its links and their allocation.
const ENTRY_BYTES: usize = 128;

pub struct Lru<K, V> {
    budget: usize,
    entries: Mutex<Entries<K, V>>,
}

struct Entries<K, V> {
    weighed: LruCache<K, (V, usize)>,
    bytes: usize,
}

impl<K: Eq + Hash + Clone, V> Lru<K, V> {
    pub fn new(budget: usize) -> Self {
        let entries = Entries { weighed: LruCache::new_unbounded(), bytes: 0 };
        Self { budget, entries: Mutex::new(entries) }
    }

    /// The newest value stays even if it is over the budget alone, since it is the dearest to make.
    pub fn insert(&self, key: K, value: V, bytes: usize) {
        let bytes = bytes + ENTRY_BYTES;
        let mut entries = self.entries();
        entries.bytes += bytes;
        entries.bytes -= entries.weighed.insert(key, (value, bytes)).map_or(0, |(_, old)| old);
        while entries.bytes > self.budget
            && entries.weighed.len() > 1
            && let Some((_, (_, freed))) = entries.weighed.remove_lru()
        {
            entries.bytes -= freed;
        }
    }

    pub fn get(&self, key: &K) -> Option<V>
    where
        V: Clone,
    {
        self.entries().weighed.get(key).map(|(value, _)| value.clone())
    }

    pub fn take(&self, key: &K) -> Option<V> {
        let mut entries = self.entries();
        let (value, bytes) = entries.weighed.remove(key)?;
        entries.bytes -= bytes;
        Some(value)
    }

    /// Looks at a value without counting that as a use.
    pub fn peek<T>(&self, key: &K, look: impl FnOnce(&V) -> T) -> Option<T> {
        self.entries().weighed.peek(key).map(|(value, _)| look(value))
    }

    fn entries(&self) -> MutexGuard<'_, Entries<K, V>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: usize = 1000 - ENTRY_BYTES;

    fn kept(lru: &Lru<char, ()>) -> String {
        ('a'..='z').filter(|key| lru.peek(key, |()| ()).is_some()).collect()
    }

    #[test]
    fn the_least_recently_used_goes_first_and_the_newest_stays() {
        let lru = Lru::new(3000);
        "abcc".chars().for_each(|key| lru.insert(key, (), BYTES));
        lru.get(&'a');
        lru.insert('d', (), BYTES);
        assert_eq!(kept(&lru), "acd");
        lru.take(&'c');
        lru.insert('e', (), BYTES);
        assert_eq!(kept(&lru), "ade");
        lru.insert('f', (), 9 * BYTES);
        assert_eq!(kept(&lru), "f");
    }
}
