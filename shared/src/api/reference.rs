//! Text that can name more than one kind of thing, read once into an enum.
//!
//! Any text is a reference: one that names nothing is simply not found.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::core::id::{DailyId, GroupMemberId, LevelId, PlaytestCode, SessionId, text_conversions};

/// What the server draws its ids and codes from: digits and lower-case letters, less those that
/// are easily mistaken for each other.
pub const ID_ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// 80 bits: unique without a check, and short enough for an address bar.
pub const ID_CHARS: usize = 16;

/// Only its length tells a playtest code from the id of a player's level, which is shorter.
const PLAYTEST_CODE_CHARS: usize = 32;
const DRAFT_SUFFIX: &str = "@draft";
const ALIAS_PREFIX: char = '~';

/// Something that can be looked at and played as a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum LevelRef {
    /// A shipped or published level, or to its author one that is not published.
    Level(LevelId),
    /// Its author's draft, even of a published level. Written `ID@draft`.
    Draft(LevelId),
    Daily(DailyId),
    /// The revision behind a playtest link.
    Playtest(PlaytestCode),
}

impl LevelRef {
    /// `None` for a playtest, whose level only the server knows.
    pub fn level(&self) -> Option<LevelId> {
        match self {
            Self::Level(id) | Self::Draft(id) => Some(id.clone()),
            Self::Daily(daily) => Some(daily.level()),
            Self::Playtest(_) => None,
        }
    }
}

impl From<LevelId> for LevelRef {
    fn from(id: LevelId) -> Self {
        id.daily().map_or(Self::Level(id), Self::Daily)
    }
}

impl From<&str> for LevelRef {
    fn from(text: &str) -> Self {
        if let Some(id) = text.strip_suffix(DRAFT_SUFFIX) {
            Self::Draft(id.into())
        } else if is_playtest_code(text) {
            Self::Playtest(text.into())
        } else {
            LevelId::from(text).into()
        }
    }
}

fn is_playtest_code(text: &str) -> bool {
    text.len() == PLAYTEST_CODE_CHARS && text.bytes().all(|byte| ID_ALPHABET.contains(&byte))
}

impl fmt::Display for LevelRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(id) => id.fmt(f),
            Self::Draft(id) => write!(f, "{id}{DRAFT_SUFFIX}"),
            Self::Daily(daily) => daily.level().fmt(f),
            Self::Playtest(code) => code.fmt(f),
        }
    }
}

text_conversions!(LevelRef);

/// A session whose replay is wanted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum ReplayRef {
    Session(SessionId),
    /// A session's number in analytics, which says nothing of its player. Written `~12`.
    Alias(i64),
    /// A game of a group's member, for the pack's owner. Unlike the session's id, it names nothing
    /// once the member has left. Written `MEMBER~MARK`.
    InGroup(GroupMemberId, String),
}

impl From<SessionId> for ReplayRef {
    fn from(id: SessionId) -> Self {
        Self::Session(id)
    }
}

impl From<&str> for ReplayRef {
    fn from(text: &str) -> Self {
        match text.split_once(ALIAS_PREFIX) {
            Some(("", number)) => {
                number.parse().map_or_else(|_| Self::Session(text.into()), Self::Alias)
            }
            Some((member, mark)) => Self::InGroup(member.into(), mark.to_owned()),
            None => Self::Session(text.into()),
        }
    }
}

impl fmt::Display for ReplayRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Session(id) => id.fmt(f),
            Self::Alias(number) => write!(f, "{ALIAS_PREFIX}{number}"),
            Self::InGroup(member, mark) => write!(f, "{member}{ALIAS_PREFIX}{mark}"),
        }
    }
}

text_conversions!(ReplayRef);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    const CODE: &str = "0123456789abcdefghjkmnpqrstvwxyz";

    #[test]
    fn each_kind_of_level_is_told_by_its_spelling() {
        let daily = DailyId { game: "grid".to_owned(), day: "2026-01-31".to_owned() };
        let like_a_code = "charges-a-name-of-thirty-two-abc";
        for (text, reference, level) in [
            ("grid-1", LevelRef::Level("grid-1".into()), Some("grid-1")),
            (like_a_code, LevelRef::Level(like_a_code.into()), Some(like_a_code)),
            ("k3@draft", LevelRef::Draft("k3".into()), Some("k3")),
            ("daily-grid-2026-01-31", LevelRef::Daily(daily), Some("daily-grid-2026-01-31")),
            (CODE, LevelRef::Playtest(CODE.into()), None),
        ] {
            assert_eq!(LevelRef::from(text), reference);
            assert_eq!(reference.level(), level.map(LevelId::from));
            assert_eq!(json!(reference), json!(text));
            assert_eq!(serde_json::from_value::<LevelRef>(json!(text)).unwrap(), reference);
        }
    }

    #[test]
    fn each_kind_of_replay_is_told_by_its_tilde() {
        for (text, reference) in [
            ("~12", ReplayRef::Alias(12)),
            ("k3~9f", ReplayRef::InGroup("k3".into(), "9f".to_owned())),
            ("12", ReplayRef::Session("12".into())),
            ("~twelve", ReplayRef::Session("~twelve".into())),
        ] {
            assert_eq!(ReplayRef::from(text), reference);
            assert_eq!(json!(reference), json!(text));
        }
    }

    proptest! {
        #[test]
        fn any_text_is_a_level_reference_that_displays_as_that_text(
            text in "(daily-)?([a-c-]{0,6}|[a-h0-9]{32}|.*)(@draft){0,2}"
        ) {
            prop_assert_eq!(LevelRef::from(text.as_str()).to_string(), text);
        }
    }
}
