//! Messages between this site's tabs. Unlike local storage, they leave nothing behind.

use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

#[wasm_bindgen]
extern "C" {
    type BroadcastChannel;

    #[wasm_bindgen(constructor)]
    fn new(name: &str) -> BroadcastChannel;

    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(this: &BroadcastChannel, message: &str);

    #[wasm_bindgen(method, setter)]
    fn set_onmessage(this: &BroadcastChannel, handler: &JsValue);
}

/// Open for as long as the tab is.
pub struct Channel(BroadcastChannel);

impl Channel {
    pub fn open(name: &str, hear: fn(&str)) -> Self {
        let channel = BroadcastChannel::new(name);
        let handler = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            hear(&event.data().as_string().unwrap_or_default());
        });
        channel.set_onmessage(&handler.into_js_value());
        Self(channel)
    }

    /// Reaches every tab but this one.
    pub fn say(&self, message: &str) {
        self.0.post_message(message);
    }
}

/// Tells this tab from the others.
pub fn random_id() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}
