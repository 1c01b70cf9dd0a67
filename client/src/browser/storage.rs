//! The browser's local storage. It may be full or switched off, and nothing here minds.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&local()?.get_item(key).ok()??).ok()
}

pub fn write(key: &str, value: &impl Serialize) {
    if let (Some(storage), Ok(text)) = (local(), serde_json::to_string(value)) {
        _ = storage.set_item(key, &text);
    }
}

pub fn remove(key: &str) {
    if let Some(storage) = local() {
        _ = storage.remove_item(key);
    }
}

pub fn keys_under(prefix: &str) -> Vec<String> {
    let Some(storage) = local() else { return Vec::new() };
    (0..storage.length().unwrap_or(0))
        .filter_map(|index| storage.key(index).ok()?)
        .filter(|key| key.starts_with(prefix))
        .collect()
}
