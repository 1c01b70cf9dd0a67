//! A double click on a button or a link is one press.
//!
//! Its second click would end another turn, or land on whatever the first one brought up.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, MouseEvent};

/// Small round buttons, such as Undo, are there to be pressed in quick succession. Any other that
/// is says so with the class `repeats`.
const PRESSED_ONCE: &str = ":is(a, button:not(.round), button.main):not(.repeats)";

/// Counting in pairs lets someone who keeps clicking keep pressing.
pub(super) fn is_second_click(event: &MouseEvent) -> bool {
    event.detail() > 0 && event.detail() % 2 == 0
}

pub fn ignore_second_clicks() {
    let listener = Closure::<dyn Fn(MouseEvent)>::new(|event: MouseEvent| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let pressed = target.and_then(|target| target.closest(PRESSED_ONCE).ok()?);
        if pressed.is_some() && is_second_click(&event) {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
    // While capturing, so that it comes before the button's own listener and the router's.
    let listener = listener.into_js_value();
    _ = window().add_event_listener_with_callback_and_bool("click", listener.unchecked_ref(), true);
}
