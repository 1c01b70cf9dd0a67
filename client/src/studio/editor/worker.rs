//! The page's end of a web worker that does [`Job`]s.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use leptos::prelude::document;
use turnstone_shared::erased::json;
use turnstone_shared::review::{Job, Report};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

use super::browser;

/// Hears each report of a job, or `None` if the worker broke down.
type Listener = Rc<dyn Fn(Option<Report>)>;

/// Starts its thread when it is first needed, and ends it when dropped.
#[derive(Default)]
pub struct Worker(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    thread: Option<Thread>,
    /// Whom the job in hand is for.
    listener: Option<Listener>,
    next: Option<(Job, Listener)>,
}

struct Thread {
    handle: browser::Worker,
    _hear: Closure<dyn Fn(Event)>,
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.handle.set_onmessage(None);
        self.handle.set_onerror(None);
        self.handle.terminate();
    }
}

impl Worker {
    /// A job in hand is left to finish, unheard, and one that was waiting is dropped.
    pub fn run(&self, job: Job, listener: impl Fn(Option<Report>) + 'static) {
        self.0.borrow_mut().next = Some((job, Rc::new(listener)));
        start_next(&self.0);
    }

    /// Stops at once. A busy worker hears nothing, so its thread is ended.
    pub fn cancel(&self) {
        let mut state = self.0.borrow_mut();
        if state.listener.is_some() {
            *state = State::default();
        }
    }
}

fn start_next(shared: &Rc<RefCell<State>>) {
    let mut state = shared.borrow_mut();
    let is_idle = state.listener.is_none();
    let Some((job, listener)) = state.next.take_if(|_| is_idle) else { return };
    state.thread = state.thread.take().or_else(|| spawn(Rc::downgrade(shared)));
    if let Some(thread) = &state.thread {
        thread.handle.post_message(json(&job).get());
        state.listener = Some(listener);
    } else {
        drop(state);
        listener(None);
    }
}

fn spawn(state: Weak<RefCell<State>>) -> Option<Thread> {
    let address = document().document_element()?.get_attribute("data-worker")?;
    let options = js_sys::JSON::parse(r#"{"type": "module"}"#).ok()?;
    let handle = browser::Worker::new(&address, &options).ok()?;
    let hear = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        let text = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().as_string());
        if let Some(state) = state.upgrade() {
            deliver(&state, text.and_then(|text| serde_json::from_str(&text).ok()));
        }
    });
    handle.set_onmessage(Some(hear.as_ref().unchecked_ref()));
    handle.set_onerror(Some(hear.as_ref().unchecked_ref()));
    Some(Thread { handle, _hear: hear })
}

fn deliver(shared: &Rc<RefCell<State>>, report: Option<Report>) {
    let mut state = shared.borrow_mut();
    let listener = state.listener.clone().filter(|_| state.next.is_none());
    match report {
        None => (state.listener, state.thread) = (None, None),
        Some(Report::Done) => state.listener = None,
        Some(_) => {}
    }
    drop(state);
    if let Some(listener) = listener {
        listener(report);
    }
    start_next(shared);
}
