//! Hears what happens unasked in a contest: another player's moves, and clocks running out.

use std::time::Duration;

use leptos::prelude::*;
use turnstone_client_logic::listener::{Effect, Event, HOLDERS_KEY, Holders, Listener, Need};
use turnstone_shared::engine::contest::Mode;

use super::LiveSession;
use super::contest::Contest;
use crate::browser::{device_time, storage, tabs};
use crate::net::events::{EventStream, ServerEvent};
use crate::net::{api, my_games};

const TICK: Duration = Duration::from_millis(500);

thread_local! {
    static THIS_TAB: u32 = tabs::random_id();
}

/// Drives the listener's state machine with an event stream and a timer.
#[derive(Clone, Copy)]
struct Follower {
    contest: Contest,
    live: LiveSession,
    listener: StoredValue<Listener>,
    stream: StoredValue<Option<EventStream>, LocalStorage>,
}

pub(super) fn follow(contest: Contest, live: LiveSession) {
    let state = contest.state.get_untracked();
    if state.mode != Mode::Online && state.turn_seconds.is_none() {
        return;
    }
    if state.mode == Mode::Online {
        my_games::refresh();
    }
    let listener = StoredValue::default();
    let follower = Follower { contest, live, listener, stream: StoredValue::new_local(None) };
    follower.come_forward();
    let listeners = [
        window_event_listener_untyped("focus", move |_| follower.come_forward()),
        // A tab in the background has its timers slowed, but must make way at once.
        window_event_listener_untyped("storage", move |_| follower.tick()),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    if let Ok(ticking) = set_interval_with_handle(move || follower.tick(), TICK) {
        on_cleanup(move || ticking.clear());
    }
}

impl Follower {
    /// Takes a place among the tabs that hold a stream.
    fn come_forward(self) {
        if self.contest.state.read_untracked().to_move.is_some() {
            let mut holders: Holders = storage::read(HOLDERS_KEY).unwrap_or_default();
            THIS_TAB.with(|&tab| holders.admit(tab));
            storage::write(HOLDERS_KEY, &holders);
        }
        self.tick();
    }

    fn tick(self) {
        self.contest.advance_clock();
        self.handle(Event::Ticked(self.need()));
    }

    fn need(self) -> Need {
        let state = self.contest.state.read_untracked();
        let is_visible = !document().hidden();
        if state.to_move.is_none() {
            // All that can still come is an opponent's offer of a rematch.
            let may_hear = state.mode == Mode::Online && !state.withdrawn && is_visible;
            return if may_hear { Need::Glances } else { Need::Nothing };
        }
        let holders = storage::read::<Holders>(HOLDERS_KEY);
        let holds = holders.map_or(is_visible, |it| THIS_TAB.with(|&tab| it.includes(tab)));
        if holds { Need::Stream } else { Need::Glances }
    }

    fn handle(self, event: Event) {
        let effect = self.listener.write_value().handle(event, device_time());
        match effect {
            None => {}
            Some(Effect::Close) => self.stream.set_value(None),
            Some(Effect::Open) => self.connect(),
            Some(Effect::Reopen) => {
                self.live.is_offline.set(true);
                self.connect();
            }
        }
    }

    fn connect(self) {
        let url = api::session_events(&self.live.id(), self.contest.latest_step());
        self.stream.set_value(EventStream::open(&url, move |event| self.hear(event)));
    }

    fn hear(self, event: ServerEvent) {
        self.live.is_offline.set(matches!(event, ServerEvent::Disconnected));
        let event = match event {
            ServerEvent::Step(step) => {
                self.contest.hold_step(*step);
                Event::Heard
            }
            ServerEvent::Contest(state) => {
                self.contest.adopt_state(*state);
                Event::CaughtUp
            }
            ServerEvent::Disconnected => Event::Broke,
            _ => Event::Heard,
        };
        self.contest.show_early_steps(self.live);
        self.handle(event);
    }
}
