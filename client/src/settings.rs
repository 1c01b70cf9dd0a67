//! A player's preferences, kept in this browser.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::storage;

const KEY: &str = "turnstone.settings";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub theme: Theme,
    pub speed: Speed,
    /// Shows a turn's result at once.
    pub fast_resolve: bool,
    pub sound: bool,
    pub vibration: bool,
    /// Whether sounds are drawn as ripples.
    pub ripples: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            speed: Speed::Normal,
            fast_resolve: false,
            sound: true,
            vibration: false,
            ripples: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Speed {
    Slow,
    Normal,
    Quick,
}

impl Speed {
    /// How long something takes at this speed that normally takes `millis`.
    pub fn stretch(self, millis: u32) -> u32 {
        match self {
            Self::Slow => millis * 2,
            Self::Normal => millis,
            Self::Quick => millis / 2,
        }
    }
}

thread_local! {
    static SETTINGS: ArcRwSignal<Settings> = ArcRwSignal::new(storage::read(KEY).unwrap_or_default());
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
    storage::write(KEY, &current());
}

pub fn follow_theme() {
    Effect::new(|| {
        let theme = match watch().theme {
            Theme::System => "system",
            Theme::Light => "light",
            Theme::Dark => "dark",
        };
        if let Some(root) = document().document_element() {
            _ = root.set_attribute("data-theme", theme);
        }
    });
}

pub fn prefers_reduced_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    query.ok().flatten().is_some_and(|query| query.matches())
}
