//! A session's server-sent events.

use turnstone_shared::api::{ContestState, SessionId, Step};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Event, EventSource, MessageEvent};

use super::api;

pub enum ServerEvent {
    Step(Box<Step>),
    Contest(Box<ContestState>),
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
    pub fn open(
        session: &SessionId,
        after_step: u32,
        on_event: impl Fn(ServerEvent) + 'static,
    ) -> Option<Self> {
        let url = api::session_events(session, after_step);
        let source = EventSource::new(&url.to_string()).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event| {
            on_event(read(&event).unwrap_or(ServerEvent::Disconnected))
        });
        for name in ["step", "contest", "ping", "error"] {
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
        "ping" => Some(ServerEvent::Ping),
        _ => serde_json::from_str(&data).map(ServerEvent::Contest).ok(),
    }
}
