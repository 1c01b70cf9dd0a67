//! The pages whose links have a card of their own.

use std::fmt;

use turnstone_shared::api::{CollectionId, LevelId, SessionId};

use crate::platform::day::Day;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// By its id alone, so a playtest code or `ID@draft` names nothing.
    Level(LevelId),
    Campaign(String),
    Collection(CollectionId),
    /// `None` for today's.
    Dailies(Option<Day>),
    Replay(SessionId),
}

impl Link {
    /// `None` for any other page.
    pub fn of_path(path: &str) -> Option<Self> {
        let segments: Vec<_> = path.split_terminator('/').skip(1).collect();
        Some(match segments[..] {
            ["levels" | "play" | "new", id] => Self::Level(id.into()),
            ["games", game] => Self::Campaign(game.to_owned()),
            ["collections", id] => Self::Collection(id.into()),
            ["daily"] => Self::Dailies(None),
            ["daily", day] => Self::Dailies(Some(day.parse().ok()?)),
            ["replays", id] => Self::Replay(id.into()),
            _ => return None,
        })
    }
}

/// A path that reads back as the same link.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(id) => write!(f, "/levels/{id}"),
            Self::Campaign(game) => write!(f, "/games/{game}"),
            Self::Collection(id) => write!(f, "/collections/{id}"),
            Self::Dailies(None) => write!(f, "/daily"),
            Self::Dailies(Some(day)) => write!(f, "/daily/{day}"),
            Self::Replay(id) => write!(f, "/replays/{id}"),
        }
    }
}
