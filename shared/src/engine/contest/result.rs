//! How a contest ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::core::id::text_conversions;
use crate::core::run::EarlyEnd;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContestResult {
    pub cause: Cause,
    /// By seat.
    pub points: [u32; 2],
}

/// Why a game ended. It is sent and stored as one word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Cause {
    Resigned,
    /// One seat was gone so long that the other claimed the win.
    Claimed,
    /// Nobody played for so long that the game was closed as a draw.
    Expired,
    /// The rules ended it, for one of the game's own causes.
    Rules(String),
}

impl Cause {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Resigned => "resigned",
            Self::Claimed => "claimed",
            Self::Expired => "expired",
            Self::Rules(word) => word,
        }
    }
}

impl From<EarlyEnd> for Cause {
    fn from(ending: EarlyEnd) -> Self {
        match ending {
            EarlyEnd::Resigned { .. } => Self::Resigned,
            EarlyEnd::Claimed { .. } => Self::Claimed,
            EarlyEnd::Expired => Self::Expired,
        }
    }
}

impl From<&str> for Cause {
    fn from(word: &str) -> Self {
        let mut common = [Self::Resigned, Self::Claimed, Self::Expired].into_iter();
        common.find(|cause| cause.as_str() == word).unwrap_or_else(|| Self::Rules(word.to_owned()))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

text_conversions!(Cause);

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cause_is_one_word() {
        for (word, cause) in [
            ("resigned", Cause::Resigned),
            ("claimed", Cause::Claimed),
            ("expired", Cause::Expired),
            ("moveLimit", Cause::Rules("moveLimit".to_owned())),
        ] {
            assert_eq!(cause.to_string(), word);
            assert_eq!(json!(cause), json!(word));
            assert_eq!(serde_json::from_value::<Cause>(json!(word)).unwrap(), cause);
        }
    }
}
