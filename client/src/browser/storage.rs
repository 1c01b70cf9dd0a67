//! The browser's local storage, which may be full or switched off.

use js_sys::Reflect;
use leptos::prelude::{window, window_event_listener_untyped};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn read<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&read_text(key)?).ok()
}

pub(super) fn read_text(key: &str) -> Option<String> {
    local()?.get_item(key).ok()?
}

/// The browser would not store something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteRefused;

/// For anything that the player is told is kept. After a refusal the key holds what it did before.
pub fn try_write(key: &str, value: &impl Serialize) -> Result<(), WriteRefused> {
    try_write_text(key, &serde_json::to_string(value).map_err(|_| WriteRefused)?)
}

pub(super) fn try_write_text(key: &str, text: &str) -> Result<(), WriteRefused> {
    local().ok_or(WriteRefused)?.set_item(key, text).map_err(|_| WriteRefused)
}

/// For a convenience that nothing is promised about, such as the options last chosen.
pub fn write(key: &str, value: &impl Serialize) {
    _ = try_write(key, value);
}

pub fn remove(key: &str) {
    if let Some(storage) = local() {
        _ = storage.remove_item(key);
    }
}

/// Removes all that this site has stored, whatever its key.
pub fn clear() {
    if let Some(storage) = local() {
        _ = storage.clear();
    }
}

/// Another tab of a player who has deleted their data would otherwise store it again.
pub fn reload_once_cleared_elsewhere() {
    window_event_listener_untyped("storage", |event| {
        if Reflect::get(&event, &"key".into()).is_ok_and(|key| key.is_null()) {
            _ = window().location().reload();
        }
    });
}

pub fn keys_under(prefix: &str) -> Vec<String> {
    let Some(storage) = local() else { return Vec::new() };
    (0..storage.length().unwrap_or(0))
        .filter_map(|index| storage.key(index).ok()?)
        .filter(|key| key.starts_with(prefix))
        .collect()
}
