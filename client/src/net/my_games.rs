//! The player's online games, kept current on every page and in every tab by one stream.
//!
//! A player who has none holds no stream. Their list is read again whenever a tab is used.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use leptos::prelude::{
    ArcRwSignal, Get, GetUntracked, Set, WithUntracked, document, set_interval,
    window_event_listener_untyped,
};
use serde::{Deserialize, Serialize};
use turnstone_client_logic::listener::{Effect, Event, Listener, Need};
use turnstone_client_logic::relay::{Claim, Relay};
use turnstone_client_logic::{address, online_games};
use turnstone_shared::api::OnlineGame;
use wasm_bindgen_futures::spawn_local;

use super::events::{EventStream, ServerEvent};
use super::{Failure, api};
use crate::browser::tabs::{self, Channel};
use crate::browser::{device_time, notifications, settings};

const TICK: Duration = Duration::from_secs(1);
/// Turning to a tab fires several events at once.
const SAME_GLANCE_MILLIS: u64 = 1_000;

thread_local! {
    static FOLLOWER: Follower = Follower::new();
}

struct Follower {
    /// `None` until the list has been read.
    games: ArcRwSignal<Option<Vec<OnlineGame>>>,
    is_outdated: Cell<bool>,
    used_at: Cell<i64>,
    relay: RefCell<Relay>,
    channel: Channel,
    listener: RefCell<Listener>,
    stream: RefCell<Option<EventStream>>,
    /// Counts the openings and closings, so that a slow answer cannot undo a later one.
    attempt: Cell<u32>,
}

/// What the holder of the stream tells the other tabs: the list, or `None` as it closes.
#[derive(Serialize, Deserialize)]
struct Bulletin(Claim, Option<Vec<OnlineGame>>);

/// Reactive. `None` until the list has been read.
pub fn watch() -> Option<Vec<OnlineGame>> {
    FOLLOWER.with(|follower| follower.games.get())
}

/// For when this tab has started or joined a game, which may be the player's first.
pub fn refresh() {
    FOLLOWER.with(Follower::come_forward);
}

pub fn follow() {
    refresh();
    set_interval(|| FOLLOWER.with(Follower::tick), TICK);
    for event in ["focus", "visibilitychange", "pageshow", "online"] {
        window_event_listener_untyped(event, |_| {
            let since_use = device_time().abs_diff(FOLLOWER.with(|it| it.used_at.get()));
            if !document().hidden() && since_use > SAME_GLANCE_MILLIS {
                refresh();
            }
        });
    }
    window_event_listener_untyped("pagehide", |_| FOLLOWER.with(Follower::leave));
}

impl Follower {
    fn new() -> Self {
        Self {
            games: ArcRwSignal::new(None),
            is_outdated: Cell::new(true),
            used_at: Cell::new(0),
            relay: RefCell::new(Relay::new(tabs::random_id(), device_time())),
            channel: Channel::open("turnstone.games", |it| FOLLOWER.with(|own| own.overhear(it))),
            listener: RefCell::default(),
            stream: RefCell::default(),
            attempt: Cell::new(0),
        }
    }

    fn come_forward(&self) {
        self.used_at.set(device_time());
        self.relay.borrow_mut().take_over(device_time());
        if self.stream.borrow().is_none() {
            self.is_outdated.set(true);
            self.listener.take();
        }
        self.tick();
    }

    fn leave(&self) {
        if self.stream.borrow().is_some() {
            self.tell_other_tabs(None);
            self.handle(Event::Broke);
        }
    }

    fn has_games(&self) -> bool {
        self.games.with_untracked(|games| games.as_ref().is_some_and(|games| !games.is_empty()))
    }

    fn tick(&self) {
        let holds = self.relay.borrow_mut().holds(device_time());
        let is_needed = holds && (self.has_games() || self.is_outdated.get());
        self.handle(Event::Ticked(if is_needed { Need::Stream } else { Need::Nothing }));
    }

    fn handle(&self, event: Event) {
        let effect = self.listener.borrow_mut().handle(event, device_time());
        let Some(effect) = effect else { return };
        self.stream.take();
        let attempt = self.attempt.get() + 1;
        self.attempt.set(attempt);
        if effect != Effect::Close {
            let had_games = self.has_games();
            spawn_local(async move {
                let answer = is_worth_a_stream(had_games).await;
                FOLLOWER.with(|own| (own.attempt.get() == attempt).then(|| own.connect(answer)));
            });
        }
    }

    fn connect(&self, is_worth_it: Result<bool, Failure>) {
        match is_worth_it {
            Ok(true) => {
                let hear = |event| FOLLOWER.with(|own| own.hear(event));
                self.stream.replace(EventStream::open(&api::online_games_events(), hear));
            }
            Err(failure) if failure.is_retryable() => self.handle(Event::Broke),
            Ok(false) | Err(_) => self.hear(ServerEvent::Games(Vec::new())),
        }
    }

    fn hear(&self, event: ServerEvent) {
        let before = self.games.get_untracked().unwrap_or_default();
        let games = match event {
            ServerEvent::Disconnected => return self.handle(Event::Broke),
            ServerEvent::Games(games) => games,
            ServerEvent::Game(game) => online_games::with(&before, *game),
            // The ping that opens a stream comes before its list.
            _ if self.is_outdated.get() => return,
            _ => before.clone(),
        };
        notify(&before, &games);
        self.tell_other_tabs(Some(games.clone()));
        self.handle(Event::Heard);
        self.adopt(games);
    }

    fn adopt(&self, games: Vec<OnlineGame>) {
        self.is_outdated.set(false);
        if self.games.with_untracked(|shown| shown.as_ref() != Some(&games)) {
            self.games.set(Some(games));
        }
        self.tick();
    }

    fn tell_other_tabs(&self, games: Option<Vec<OnlineGame>>) {
        if let Ok(text) = serde_json::to_string(&Bulletin(self.relay.borrow().claim(), games)) {
            self.channel.say(&text);
        }
    }

    fn overhear(&self, text: &str) {
        match serde_json::from_str(text) {
            Ok(Bulletin(_, None)) => self.come_forward(),
            Ok(Bulletin(claim, Some(games))) => {
                let defers = self.relay.borrow_mut().defers_to(claim, device_time());
                if defers {
                    self.adopt(games);
                }
            }
            // It is from a tab of another release.
            Err(_) => {}
        }
    }
}

/// A stream that is refused does not say why, so this asks first whether there is a player.
async fn is_worth_a_stream(had_games: bool) -> Result<bool, Failure> {
    Ok(api::has_player().await? && (had_games || !api::online_games().all().await?.is_empty()))
}

/// Whoever is looking at the site has the cue in its header.
fn notify(before: &[OnlineGame], games: &[OnlineGame]) {
    if !settings::current().notifications || document().has_focus() == Ok(true) {
        return;
    }
    for game in games {
        if let Some(title) = online_games::news(before, game) {
            let against = game.opponent.as_ref().map(|it| format!(", against {}", it.name));
            let body = format!("{}{}", game.level_name, against.unwrap_or_default());
            notifications::show(title, &body, address::session(&game.id).to_string());
        }
    }
}
