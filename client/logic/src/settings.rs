//! A player's preferences, in the form that the browser stores.

use serde::{Deserialize, Serialize};

pub const STORAGE_KEY: &str = "turnstone.settings";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub theme: Theme,
    pub speed: Speed,
    /// Shows a turn's result at once.
    pub fast_resolve: bool,
    pub sound: bool,
    /// Whether a level's setting is heard, when there is sound at all.
    #[serde(skip_serializing_if = "is_on")]
    pub ambience: bool,
    pub vibration: bool,
    /// Whether sounds are drawn as ripples.
    pub ripples: bool,
    /// Whether the system is asked to say when an online game needs the player.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub notifications: bool,
}

fn is_on(flag: &bool) -> bool {
    *flag
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            speed: Speed::Normal,
            fast_resolve: false,
            sound: true,
            ambience: true,
            vibration: false,
            ripples: true,
            notifications: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Browsers hold settings in this form, so it must go on being read.
    const RELEASED: &str = r#"{"theme":"dark","speed":"quick","fastResolve":true,"sound":false,"vibration":true,"ripples":false}"#;

    #[test]
    fn released_settings_are_read_and_written_alike() {
        let settings = Settings {
            theme: Theme::Dark,
            speed: Speed::Quick,
            fast_resolve: true,
            sound: false,
            ambience: true,
            vibration: true,
            ripples: false,
            notifications: false,
        };
        assert_eq!(STORAGE_KEY, "turnstone.settings");
        assert_eq!(serde_json::from_str::<Settings>(RELEASED).unwrap(), settings);
        assert_eq!(serde_json::to_string(&settings).unwrap(), RELEASED);
    }

    #[test]
    fn a_missing_setting_has_its_default_and_an_unknown_one_is_ignored() {
        let settings: Settings = serde_json::from_str(r#"{"speed":"slow","music":true}"#).unwrap();
        assert_eq!(settings, Settings { speed: Speed::Slow, ..Settings::default() });
    }

    #[test]
    fn ambience_stays_off_once_it_is_switched_off() {
        let settings = Settings { ambience: false, ..Settings::default() };
        let stored = serde_json::to_string(&settings).unwrap();
        assert_eq!(serde_json::from_str::<Settings>(&stored).unwrap(), settings);
    }

    #[test]
    fn themes_are_spelt_as_the_stylesheet_expects() {
        let words = [Theme::System, Theme::Light, Theme::Dark].map(<&str>::from);
        assert_eq!(words, ["system", "light", "dark"]);
    }
}
