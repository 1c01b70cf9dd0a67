//! Reloads a page whose server has another build, without ever doing so in a loop.

use std::cell::Cell;

use leptos::prelude::{document, window};

use crate::browser::device_time;

/// A reload can bring the same build again, from a cache or a proxy. That page then carries on.
const PAUSE_MILLIS: u64 = 10 * 60 * 1000;

thread_local! {
    static IS_OUTDATED: Cell<bool> = const { Cell::new(false) };
}

/// Whether the latest reply came from another build than this page, later or earlier.
pub(super) fn is_outdated() -> bool {
    IS_OUTDATED.get()
}

/// Unsent moves are in local storage, and where that refused them the browser asks first.
pub(super) fn follow_build(theirs: &str) {
    let ours = document().document_element().and_then(|root| root.get_attribute("data-build"));
    let Some(ours) = ours else { return };
    IS_OUTDATED.set(ours != theirs);
    if ours != theirs && is_time_to_reload(&format!("turnstone.reloaded.{ours}.{theirs}")) {
        _ = window().location().reload();
    }
}

fn is_time_to_reload(key: &str) -> bool {
    let Ok(Some(tab)) = window().session_storage() else { return true };
    let last = tab.get_item(key).ok().flatten().and_then(|time| time.parse().ok());
    let now = device_time();
    let is_time = last.is_none_or(|last| now.abs_diff(last) > PAUSE_MILLIS);
    if is_time {
        _ = tab.set_item(key, &now.to_string());
    }
    is_time
}
