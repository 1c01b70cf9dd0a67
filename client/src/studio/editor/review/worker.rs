//! The page's end of a web worker that does [`Job`]s.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use leptos::prelude::document;
use turnstone_shared::api::review::{Job, Reply};
use turnstone_shared::core::json::json;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

/// Hears each reply of a job, or `None` if the worker broke down.
pub type Listener = Rc<dyn Fn(Option<Reply>)>;

/// Starts its thread when it is first needed, and ends it when dropped.
#[derive(Default)]
pub struct Worker(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    thread: Option<Thread>,
    /// Whom the running job is for.
    listener: Option<Listener>,
    next: Option<(Job, Listener)>,
}

struct Thread {
    handle: web_sys::Worker,
    _on_message: Closure<dyn Fn(Event)>,
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.handle.set_onmessage(None);
        self.handle.set_onerror(None);
        self.handle.terminate();
    }
}

impl Worker {
    /// A running job is left to finish, unheard, and one that was waiting is dropped.
    pub fn run(&self, job: Job, listener: impl Fn(Option<Reply>) + 'static) {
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
        // Only a value that cannot be cloned fails to post, and this is a string.
        _ = thread.handle.post_message(&json(&job).get().into());
        state.listener = Some(listener);
    } else {
        drop(state);
        listener(None);
    }
}

fn spawn(state: Weak<RefCell<State>>) -> Option<Thread> {
    let address = document().document_element()?.get_attribute("data-worker")?;
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let handle = web_sys::Worker::new_with_options(&address, &options).ok()?;
    let on_message = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        let text = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().as_string());
        if let Some(state) = state.upgrade() {
            deliver(&state, text.and_then(|text| serde_json::from_str(&text).ok()));
        }
    });
    handle.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    handle.set_onerror(Some(on_message.as_ref().unchecked_ref()));
    Some(Thread { handle, _on_message: on_message })
}

fn deliver(shared: &Rc<RefCell<State>>, reply: Option<Reply>) {
    let mut state = shared.borrow_mut();
    let listener = state.listener.clone().filter(|_| state.next.is_none());
    match reply {
        None => (state.listener, state.thread) = (None, None),
        Some(Reply::Done) => state.listener = None,
        Some(_) => {}
    }
    drop(state);
    if let Some(listener) = listener {
        listener(reply);
    }
    start_next(shared);
}
