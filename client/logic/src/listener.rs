//! When a tab holds a session's event stream.
//!
//! Over HTTP/1.1 a browser has six connections to a site for all its tabs, and a stream keeps one.
//! So only the tabs that were last used hold theirs. The others glance: they connect, catch up and
//! hang up.

use serde::{Deserialize, Serialize};

/// The storage key of the [`Holders`].
pub const HOLDERS_KEY: &str = "turnstone.listeners";

const MOST_HOLDERS: usize = 3;
/// Between two glances, and before a broken stream is opened again.
const PAUSE_MILLIS: u64 = 3_000;
/// The server pings every 15 seconds, so by now two pings have been missed.
const SILENCE_MILLIS: u64 = 35_000;

/// The tabs that may hold a stream, the one last used first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Holders(Vec<u32>);

impl Holders {
    pub fn admit(&mut self, tab: u32) {
        self.0.retain(|&other| other != tab);
        self.0.insert(0, tab);
        self.0.truncate(MOST_HOLDERS);
    }

    pub fn includes(&self, tab: u32) -> bool {
        self.0.contains(&tab)
    }
}

/// What the page needs of the stream just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    Glances,
    Stream,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Ticked(Need),
    Heard,
    /// The contest's state has come, which follows all the steps that were missed.
    CaughtUp,
    Broke,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Open,
    /// Replaces a stream that died without a word, as when the device slept.
    Reopen,
    Close,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Listener {
    #[default]
    Unused,
    Open {
        heard_at: i64,
        has_caught_up: bool,
    },
    Closed {
        since: i64,
    },
}

impl Listener {
    /// `now` is the device's time in milliseconds, which may be set back as well as forward.
    pub fn handle(&mut self, event: Event, now: i64) -> Option<Effect> {
        let effect = match (event, &mut *self) {
            (Event::Ticked(need), listener) => listener.effect_of_tick(need, now)?,
            (Event::Broke, _) => Effect::Close,
            (_, Self::Open { heard_at, has_caught_up }) => {
                *heard_at = now;
                *has_caught_up |= matches!(event, Event::CaughtUp);
                return None;
            }
            _ => return None,
        };
        *self = match effect {
            Effect::Open | Effect::Reopen => Self::Open { heard_at: now, has_caught_up: false },
            Effect::Close => Self::Closed { since: now },
        };
        Some(effect)
    }

    fn effect_of_tick(self, need: Need, now: i64) -> Option<Effect> {
        match (self, need) {
            (Self::Open { .. }, Need::Nothing)
            | (Self::Open { has_caught_up: true, .. }, Need::Glances) => Some(Effect::Close),
            (_, Need::Nothing) => None,
            (Self::Open { heard_at, .. }, _) => {
                (now.abs_diff(heard_at) > SILENCE_MILLIS).then_some(Effect::Reopen)
            }
            (Self::Closed { since }, _) => {
                (now.abs_diff(since) >= PAUSE_MILLIS).then_some(Effect::Open)
            }
            (Self::Unused, _) => Some(Effect::Open),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Effect::{Close, Open, Reopen};
    use super::Event::{Broke, CaughtUp, Heard};
    use super::*;

    const STREAM: Event = Event::Ticked(Need::Stream);
    const GLANCE: Event = Event::Ticked(Need::Glances);
    const NOTHING: Event = Event::Ticked(Need::Nothing);

    /// Events and effects are each given with their second.
    fn effects(events: &[(i64, Event)]) -> Vec<(i64, Effect)> {
        let mut listener = Listener::default();
        let effect = |&(second, event)| Some((second, listener.handle(event, second * 1000)?));
        events.iter().filter_map(effect).collect()
    }

    #[test]
    fn a_stream_is_replaced_only_once_its_pings_stop() {
        let events =
            [(0, STREAM), (1, CaughtUp), (30, Heard), (60, STREAM), (66, STREAM), (67, STREAM)];
        assert_eq!(effects(&events), [(0, Open), (66, Reopen)]);
    }

    #[test]
    fn a_broken_stream_is_opened_again_after_a_pause() {
        let events = [(0, STREAM), (5, Broke), (6, STREAM), (8, STREAM)];
        assert_eq!(effects(&events), [(0, Open), (5, Close), (8, Open)]);
    }

    #[test]
    fn a_glance_lasts_until_it_has_caught_up() {
        let events =
            [(0, GLANCE), (1, Heard), (2, GLANCE), (3, CaughtUp), (4, GLANCE), (7, GLANCE)];
        assert_eq!(effects(&events), [(0, Open), (4, Close), (7, Open)]);
    }

    #[test]
    fn a_page_that_needs_nothing_holds_nothing() {
        let events = [(0, NOTHING), (1, STREAM), (2, NOTHING), (99, NOTHING)];
        assert_eq!(effects(&events), [(1, Open), (2, Close)]);
    }

    #[test]
    fn the_three_tabs_last_used_are_the_holders() {
        let mut holders = Holders::default();
        [1, 2, 3, 1, 4].into_iter().for_each(|tab| holders.admit(tab));
        assert_eq!([1, 2, 3, 4].map(|tab| holders.includes(tab)), [true, false, true, true]);
    }
}
