//! The system's notifications. Some browsers have none, and none has them over plain HTTP.

use js_sys::{JSON, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type Notification;

    #[wasm_bindgen(constructor, catch)]
    fn new(title: &str, options: &JsValue) -> Result<Notification, JsValue>;

    #[wasm_bindgen(static_method_of = Notification, js_name = requestPermission, catch)]
    fn request_permission() -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, setter)]
    fn set_onclick(this: &Notification, handler: &JsValue);
}

/// Asks the player if they have not been asked before. Returns whether they allow notifications.
pub async fn ask_permission() -> bool {
    let Ok(asking) = Notification::request_permission() else { return false };
    JsFuture::from(asking).await.is_ok_and(|answer| answer == "granted")
}

/// Replaces any earlier notification that leads to the same `path`.
pub fn show(title: &str, body: &str, path: String) {
    let options = serde_json::json!({"body": body, "tag": path, "renotify": true});
    let shown = JSON::parse(&options.to_string()).and_then(|it| Notification::new(title, &it));
    let Ok(notification) = shown else { return };
    notification.set_onclick(&Closure::once_into_js(move || {
        _ = window().focus();
        if window().location().pathname().is_ok_and(|present| present != path) {
            _ = window().location().assign(&path);
        }
    }));
}
