//! Which of a browser's tabs holds the stream of the player's online games.
//!
//! One tab holds it and passes on what it hears, so that any number of tabs take one connection. It
//! is the tab last used, since a browser may freeze any other.

use serde::{Deserialize, Serialize};

/// The holder passes on every ping, so by now two have been missed.
const SILENCE_MILLIS: u64 = 40_000;

/// A tab's title to the stream. The later of two wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim(i64, u32);

#[derive(Clone, Copy, Debug)]
pub struct Relay {
    claim: Claim,
    /// When a tab with a better claim was last heard. `None` while this one holds the stream.
    heard_at: Option<i64>,
}

impl Relay {
    /// `tab` is a random number. Times are the device's, in milliseconds.
    pub fn new(tab: u32, now: i64) -> Self {
        Self { claim: Claim(now, tab), heard_at: None }
    }

    /// To send with whatever this tab passes on.
    pub fn claim(self) -> Claim {
        self.claim
    }

    /// For when this tab is used, or the holder closes.
    pub fn take_over(&mut self, now: i64) {
        *self = Self::new(self.claim.1, now);
    }

    /// Returns whether to believe a tab that has spoken, and leave the stream to it.
    pub fn defers_to(&mut self, other: Claim, now: i64) -> bool {
        let defers = other > self.claim;
        if defers {
            self.heard_at = Some(now);
        }
        defers
    }

    /// Whether this tab holds the stream. It takes over from one that has fallen silent.
    pub fn holds(&mut self, now: i64) -> bool {
        if self.heard_at.is_some_and(|heard_at| now.abs_diff(heard_at) > SILENCE_MILLIS) {
            self.take_over(now);
        }
        self.heard_at.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each tab speaks to the other at the same time. Returns who holds the stream then.
    fn exchange(mut tabs: [Relay; 2], now: i64) -> [bool; 2] {
        let claims = tabs.map(Relay::claim);
        tabs[0].defers_to(claims[1], now);
        tabs[1].defers_to(claims[0], now);
        tabs.map(|mut tab| tab.holds(now))
    }

    #[test]
    fn the_tab_last_used_holds_the_stream() {
        let mut first = Relay::new(9, 0);
        let second = Relay::new(1, 10);
        assert_eq!(exchange([first, second], 20), [false, true]);
        first.take_over(30);
        assert_eq!(exchange([first, second], 40), [true, false]);
    }

    #[test]
    fn of_two_that_take_over_at_once_one_is_left() {
        assert_eq!(exchange([Relay::new(1, 5), Relay::new(2, 5)], 6), [false, true]);
    }

    #[test]
    fn a_silent_holder_is_replaced_and_defers_when_it_wakes() {
        let mut waiting = Relay::new(1, 0);
        let frozen = Relay::new(2, 10);
        assert!(waiting.defers_to(frozen.claim(), 1_000));
        assert_eq!([41_000, 41_001].map(|now| waiting.holds(now)), [false, true]);
        assert_eq!(exchange([waiting, frozen], 50_000), [true, false]);
    }
}
