//! Server-sent events: of a session, of a player's online games, or of a broadcast.

use turnstone_shared::api::{Broadcast, ContestState, OnlineGame, Step};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Event, EventSource, MessageEvent};

use super::Url;

const NAMES: [&str; 7] = ["step", "contest", "games", "game", "broadcast", "ping", "error"];

pub enum ServerEvent {
    Step(Box<Step>),
    Contest(Box<ContestState>),
    Games(Vec<OnlineGame>),
    Game(Box<OnlineGame>),
    Broadcast(Box<Broadcast>),
    /// Nothing has happened, and the connection is sound.
    Ping,
    Disconnected,
}

/// Open until it is dropped.
pub struct EventStream {
    source: EventSource,
    _listener: Closure<dyn Fn(Event)>,
}

impl EventStream {
    pub fn open(url: &Url, on_event: impl Fn(ServerEvent) + 'static) -> Option<Self> {
        let source = EventSource::new(&url.to_string()).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event| {
            on_event(read(&event).unwrap_or(ServerEvent::Disconnected))
        });
        for name in NAMES {
            source
                .add_event_listener_with_callback(name, listener.as_ref().unchecked_ref())
                .ok()?;
        }
        Some(Self { source, _listener: listener })
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.source.close();
    }
}

fn read(event: &Event) -> Option<ServerEvent> {
    let data = event.dyn_ref::<MessageEvent>()?.data().as_string()?;
    match event.type_().as_str() {
        "step" => serde_json::from_str(&data).map(ServerEvent::Step).ok(),
        "games" => serde_json::from_str(&data).map(ServerEvent::Games).ok(),
        "game" => serde_json::from_str(&data).map(ServerEvent::Game).ok(),
        "broadcast" => serde_json::from_str(&data).map(ServerEvent::Broadcast).ok(),
        "ping" => Some(ServerEvent::Ping),
        _ => serde_json::from_str(&data).map(ServerEvent::Contest).ok(),
    }
}
