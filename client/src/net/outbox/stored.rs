//! Unsent moves in local storage, and what is at risk when that refuses them.

use leptos::prelude::*;
use turnstone_client_logic::outbox::{KEY_PREFIX, Unsent};

use crate::browser::storage;

thread_local! {
    /// The keys whose latest write was refused.
    static REFUSED: ArcRwSignal<Vec<String>> = ArcRwSignal::default();
}

/// Unique, so that two tabs on one session do not overwrite each other's moves.
pub(super) fn new_key() -> String {
    format!("{KEY_PREFIX}{}", js_sys::Math::random().to_bits())
}

pub(super) fn write(key: &str, unsent: &Unsent) {
    note(key, storage::try_write(key, unsent).is_err());
}

pub(super) fn remove(key: &str) {
    storage::remove(key);
    note(key, false);
}

fn note(key: &str, is_refused: bool) {
    REFUSED.with(|refused| {
        let mut keys = refused.write();
        keys.retain(|other| other != key);
        keys.extend(is_refused.then(|| key.to_owned()));
    });
}

/// Whether closing this tab would lose moves. Reactive.
pub fn has_unstored_moves() -> bool {
    REFUSED.with(|refused| !refused.read().is_empty())
}
