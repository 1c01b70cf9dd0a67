//! The system's clipboard, by way of copy events. The newer API exists only on HTTPS, and a server
//! on a LAN may have none.

use leptos::ev;
use leptos::prelude::{document, window_event_listener};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, HtmlDocument};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = getSelection)]
    fn page_selection() -> Option<js_sys::Object>;
}

/// Whether the browser's own Copy has something to take.
pub fn is_text_selected() -> bool {
    page_selection().is_some_and(|selection| selection.to_string().length() > 0)
}

/// Answers a `copy` or a `cut` with this text.
pub fn answer(event: &ClipboardEvent, text: &str) {
    if event.clipboard_data().is_some_and(|data| data.set_data("text/plain", text).is_ok()) {
        event.prevent_default();
    }
}

/// Works only during a click or a key press, and not in every browser.
pub fn write(text: String) {
    let listener = window_event_listener(ev::copy, move |event| answer(&event, &text));
    _ = document().unchecked_into::<HtmlDocument>().exec_command("copy");
    listener.remove();
}
