//! How fast players and addresses may ask. `docs/limits.md` lists the same figures.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hashlink::LruCache;

use super::caller::Address;
use super::throttle::Throttle;
use crate::platform::clock::{Clock, millis};
use crate::platform::error::{Error, Result};
use crate::services::PlayerKey;

/// Bounds a limiter's memory. The caller who has been quiet longest is forgotten first.
const REMEMBERED_CALLERS: usize = 20_000;

pub struct RateLimits {
    pub address_requests: Limiter<Address>,
    pub player_requests: Limiter<PlayerKey>,
    pub guests: Limiter<Address>,
    pub cards: Limiter<Address>,
    pub posters: Limiter<Address>,
    pub sessions: Limiter<PlayerKey>,
    pub hints: Limiter<PlayerKey>,
    pub levels: Limiter<PlayerKey>,
    pub packs: Limiter<PlayerKey>,
    pub notes: Limiter<PlayerKey>,
    pub address_notes: Limiter<Address>,
    pub pack_files: Limiter<PlayerKey>,
    pub passwords: Limiter<PlayerKey>,
    pub throttle: Throttle,
}

impl RateLimits {
    pub fn new(enabled: bool, clock: &Clock) -> Self {
        let throttle = Throttle::new(clock);
        let clock = enabled.then_some(clock);
        let ms = Duration::from_millis;
        Self {
            address_requests: Limiter::new("requests from this address", 10_000, ms(1), clock),
            player_requests: Limiter::new("requests from this player", 1_000, ms(20), clock),
            guests: Limiter::new("new guests from this address", 300, ms(1_000), clock),
            cards: Limiter::new("links' cards for this address", 600, ms(50), clock),
            posters: Limiter::new("new pictures for this address", 60, ms(1_000), clock),
            sessions: Limiter::new("new sessions from this player", 120, ms(1_000), clock),
            hints: Limiter::new("hints for this player", 30, ms(2_000), clock),
            levels: Limiter::new(
                "new levels and revisions from this player",
                300,
                ms(1_000),
                clock,
            ),
            packs: Limiter::new("actions on whole packs by this player", 20, ms(10_000), clock),
            notes: Limiter::new("notes from this player", 20, ms(30_000), clock),
            address_notes: Limiter::new("notes from this address", 300, ms(2_000), clock),
            pack_files: Limiter::new("imports and exports by this player", 120, ms(2_000), clock),
            passwords: Limiter::new("account changes by this player", 30, ms(10_000), clock),
            throttle,
        }
    }
}

/// Allows a burst at once, and then one more each interval.
pub struct Limiter<K> {
    what: &'static str,
    burst: i64,
    interval: i64,
    /// `None` when limits are off.
    clock: Option<Clock>,
    /// When each caller's allowance will be whole again.
    restored_at: Mutex<LruCache<K, i64>>,
}

impl<K: Eq + Hash> Limiter<K> {
    pub(super) fn new(
        what: &'static str,
        burst: i64,
        interval: Duration,
        clock: Option<&Clock>,
    ) -> Self {
        let restored_at = Mutex::new(LruCache::new(REMEMBERED_CALLERS));
        Self { what, burst, interval: millis(interval), clock: clock.cloned(), restored_at }
    }

    pub fn take(&self, caller: K) -> Result<()> {
        self.clock.as_ref().map_or(Ok(()), |clock| self.take_at(caller, clock.now()))
    }

    /// Gives back what one `take` took.
    pub fn refund(&self, caller: &K) {
        let mut callers = self.restored_at.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(restored_at) = callers.peek_mut(caller) {
            *restored_at -= self.interval;
        }
    }

    fn take_at(&self, caller: K, now: i64) -> Result<()> {
        let mut callers = self.restored_at.lock().unwrap_or_else(PoisonError::into_inner);
        let empty = now + self.burst * self.interval;
        // The upper bound matters only if the system's clock has been put back.
        let restored_at = callers.get(&caller).map_or(now, |&time| time.clamp(now, empty));
        if let Ok(excess @ 1..) = u64::try_from(restored_at + self.interval - empty) {
            callers.insert(caller, restored_at);
            return Err(Error::RateLimited {
                what: self.what,
                wait: Duration::from_millis(excess),
            });
        }
        callers.insert(caller, restored_at + self.interval);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_one_each_interval() {
        let limiter = Limiter::new("tries", 3, Duration::from_millis(100), None);
        let allowed = |caller, now| (0..9).filter(|_| limiter.take_at(caller, now).is_ok()).count();
        assert_eq!([0, 99, 100, 350, 9000].map(|now| allowed('a', now)), [3, 0, 1, 2, 3]);
        assert_eq!(allowed('b', 9000), 3);
        let refusal = limiter.take_at('b', 9030);
        assert!(matches!(refusal, Err(Error::RateLimited { wait, .. }) if wait.as_millis() == 70));
        assert_eq!([0, 100].map(|put_back| allowed('b', put_back)), [0, 1]);
    }
}
