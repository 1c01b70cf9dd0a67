//! A player's preferences, kept in this browser.

use leptos::prelude::*;
use turnstone_client_logic::settings::STORAGE_KEY;
pub use turnstone_client_logic::settings::{Settings, Speed, Theme};

use super::storage;

thread_local! {
    static SETTINGS: ArcRwSignal<Settings> = ArcRwSignal::new(storage::read(STORAGE_KEY).unwrap_or_default());
}

/// The settings, for a view that should follow them.
pub fn watch() -> Settings {
    SETTINGS.with(ArcRwSignal::get)
}

/// The settings as they are now.
pub fn current() -> Settings {
    SETTINGS.with(ArcRwSignal::get_untracked)
}

pub fn change(edit: impl FnOnce(&mut Settings)) {
    SETTINGS.with(|settings| settings.update(edit));
    storage::write(STORAGE_KEY, &current());
}

pub fn follow_theme() {
    Effect::new(|| {
        let theme = watch().theme.into();
        if let Some(root) = document().document_element() {
            _ = root.set_attribute("data-theme", theme);
        }
    });
}

/// Takes in what other tabs change, which this one would otherwise overwrite with its next change.
pub fn follow_other_tabs() {
    // A page that Back has restored missed the `storage` events meanwhile.
    for event in ["storage", "pageshow"] {
        window_event_listener_untyped(event, |_| {
            if let Some(stored) = storage::read(STORAGE_KEY).filter(|stored| *stored != current()) {
                SETTINGS.with(|settings| settings.set(stored));
            }
        });
    }
}
