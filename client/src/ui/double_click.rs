//! A double click on a button or a link is one press.
//!
//! Its second click would end another turn, or land on whatever the first one brought up.

use std::cell::Cell;
use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, MouseEvent};

/// Small round buttons, such as Undo, are there to be pressed in quick succession. Any other that
/// is says so with the class `repeats`.
const PRESSED_ONCE: &str = ":is(a, button:not(.round), button.main):not(.repeats)";

/// The longest that the two halves of a double click or tap are apart.
const PAUSE: Duration = Duration::from_millis(450);
const SLIP_PIXELS: i32 = 8;

thread_local! {
    /// The latest click that pressed such a button.
    static LAST_PRESS: Cell<Option<MouseEvent>> = const { Cell::new(None) };
}

/// Counting in pairs lets someone who keeps clicking keep pressing.
pub(super) fn is_second_click(event: &MouseEvent) -> bool {
    event.detail() > 0 && event.detail() % 2 == 0
}

pub fn ignore_second_clicks() {
    intercept("click", |event| {
        let is_button = has_target(event, PRESSED_ONCE);
        LAST_PRESS.set(is_button.then(|| event.clone()));
        is_button && is_second_click(event)
    });
    // A board goes by pointer events, which do not count clicks.
    intercept("pointerdown", |event| {
        LAST_PRESS.take().is_some_and(|first| repeats(&first, event))
            && has_target(event, "[role=application]")
    });
}

/// False until a tap can no longer be the second of a pair whose first brought this view up.
pub fn settled() -> Signal<bool> {
    let is_settled = RwSignal::new(false);
    set_timeout(move || _ = is_settled.try_set(true), PAUSE);
    is_settled.into()
}

fn repeats(first: &MouseEvent, second: &MouseEvent) -> bool {
    let slip =
        (second.client_x() - first.client_x()).abs() + (second.client_y() - first.client_y()).abs();
    slip <= SLIP_PIXELS && second.time_stamp() - first.time_stamp() < PAUSE.as_millis() as f64
}

fn has_target(event: &MouseEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.and_then(|target| target.closest(selector).ok()?).is_some()
}

/// Listens while capturing, so that it comes before an element's own listener and the router's.
fn intercept(name: &str, is_unwanted: fn(&MouseEvent) -> bool) {
    let listener = Closure::<dyn Fn(MouseEvent)>::new(move |event: MouseEvent| {
        if is_unwanted(&event) {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
    let listener = listener.into_js_value();
    _ = window().add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true);
}
