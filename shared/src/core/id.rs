//! Ids, each with its own type so that one cannot be passed for another.
//!
//! Any text is an id: one that names nothing is simply not found. In JSON each is a plain string.

use std::fmt;

use super::digest::Digest;

/// Gives a type that has `Display` and `From<&str>` its other conversions to and from text. With
/// them it can be `#[serde(from = "String", into = "String")]`.
macro_rules! text_conversions {
    ($name:ident) => {
        impl From<String> for $name {
            fn from(text: String) -> Self {
                text.as_str().into()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::convert::Infallible;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Ok(text.into())
            }
        }
    };
}
pub(crate) use text_conversions;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        text_conversions!($name);
    )*};
}

ids! {
    PlayerId,
    SessionId,
    /// A shipped level, a player's level, a daily or a puzzle of training, whatever its revision.
    LevelId,
    CollectionId,
    CheckpointId,
    NoteId,
    /// An analyst's saved query.
    QueryId,
    DashboardId,
    BackgroundQueryId,
    /// Opens an unlisted revision to whoever has it.
    PlaytestCode,
    /// Gives the empty seat of an online game to whoever has it.
    InvitationCode,
    /// Lets whoever has it join a pack's group.
    GroupCode,
    /// A player's place in one group.
    GroupMemberId,
}

const DAILY_PREFIX: &str = "daily-";
const TRAINING_PREFIX: &str = "training-";

/// One game's daily on one day.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DailyId {
    pub game: String,
    /// `YYYY-MM-DD` if it names a daily. It is not checked here.
    pub day: String,
}

impl DailyId {
    /// The level that is played, such as `daily-grid-2026-01-31`.
    pub fn level(&self) -> LevelId {
        LevelId(format!("{DAILY_PREFIX}{}-{}", self.game, self.day))
    }
}

impl LevelId {
    /// The game and the day, if this is the id of a daily.
    pub fn daily(&self) -> Option<DailyId> {
        let (game, day) = self.0.strip_prefix(DAILY_PREFIX)?.split_once('-')?;
        Some(DailyId { game: game.to_owned(), day: day.to_owned() })
    }

    /// The id of the puzzle of training that has this fingerprint.
    pub fn of_training(game: &str, fingerprint: Digest) -> Self {
        Self(format!("{TRAINING_PREFIX}{game}-{fingerprint}"))
    }

    /// Whether this is the id of a puzzle of training.
    pub fn is_training(&self) -> bool {
        self.0.starts_with(TRAINING_PREFIX)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_id_is_its_text_everywhere() {
        let id = PlayerId::from("k3 é");
        assert_eq!(id.as_str(), "k3 é");
        assert_eq!(id.to_string().parse(), Ok(id.clone()));
        assert_eq!(json!(id), json!("k3 é"));
        assert_eq!(serde_json::from_value::<PlayerId>(json!("k3 é")).unwrap(), id);
    }

    #[test]
    fn a_daily_and_its_level_name_each_other() {
        let daily = DailyId { game: "grid".to_owned(), day: "2026-01-31".to_owned() };
        assert_eq!(daily.level().as_str(), "daily-grid-2026-01-31");
        assert_eq!(daily.level().daily(), Some(daily));
        for other in ["grid-daily-run", "daily-grid", ""] {
            assert_eq!(LevelId::from(other).daily(), None);
        }
    }
}
