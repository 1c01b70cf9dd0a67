//! A session's server-sent events.

use turnstone_shared::api::{ContestState, Step};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Event, EventSource, MessageEvent};

use super::http::escape;

pub enum News {
    Step(Box<Step>),
    Contest(Box<ContestState>),
    /// The connection broke. The browser mends it by itself unless [`Stream::has_given_up`].
    Silence,
}

/// Open until it is dropped.
pub struct Stream {
    source: EventSource,
    _listener: Closure<dyn Fn(Event)>,
}

impl Stream {
    pub fn open(session: &str, after_step: u32, hear: impl Fn(News) + 'static) -> Option<Self> {
        let address = format!("/api/v1/sessions/{}/events?after={after_step}", escape(session));
        let source = EventSource::new(&address).ok()?;
        let listener =
            Closure::<dyn Fn(Event)>::new(move |event| hear(read(&event).unwrap_or(News::Silence)));
        for name in ["step", "contest", "error"] {
            source
                .add_event_listener_with_callback(name, listener.as_ref().unchecked_ref())
                .ok()?;
        }
        Some(Self { source, _listener: listener })
    }

    /// Browsers stop trying once they get an error page, as from a proxy whose server is down.
    pub fn has_given_up(&self) -> bool {
        self.source.ready_state() == EventSource::CLOSED
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.source.close();
    }
}

fn read(event: &Event) -> Option<News> {
    let data = event.dyn_ref::<MessageEvent>()?.data().as_string()?;
    match event.type_().as_str() {
        "step" => serde_json::from_str(&data).map(News::Step).ok(),
        _ => serde_json::from_str(&data).map(News::Contest).ok(),
    }
}
