//! Playing the puzzle campaigns while the server cannot be reached.
//!
//! The [`Device`] keeps a copy of each game as it is played online. When a [`Call`] gets no answer,
//! the [`StandIn`] answers it from those copies as the server would have, so the pages need no
//! second way of working. What was played meanwhile is later sent a whole game at a time.
//!
//! Only the stand-in needs the rules. It is linked into the worker's module, not the players'.

mod device;
mod game;
mod stand_in;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{ActionRequest, LevelId, ProblemDocument, SessionId};
use turnstone_shared::core::json::Json;

pub use self::device::{Device, Fate, Host};
pub use self::game::KeptGame;
pub use self::stand_in::StandIn;

/// A call of the API whose reply is worth keeping, or which the stand-in may be able to answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    /// `GET /whoami`, which only the server can answer in full.
    Visitor,
    /// The same, by a page that only asks whether there is a player.
    HasPlayer,
    Games,
    Campaign(String),
    Level(LevelId),
    Progress,
    /// The player's latest sessions, or only the last of one level.
    Sessions(Option<LevelId>),
    Open(LevelId),
    Session(SessionId),
    Act(SessionId, ActionRequest),
}

impl Call {
    fn session(&self) -> Option<&SessionId> {
        match self {
            Self::Session(id) | Self::Act(id, _) => Some(id),
            _ => None,
        }
    }
}

/// A call, with all that the device knows that bears on it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    call: Call,
    has_player: bool,
    /// The server's last reply to [`Call::Progress`].
    progress: Option<String>,
    /// Most recently played first.
    games: Vec<KeptGame>,
    now: i64,
    /// For a new game's `session` and `spare`.
    new_ids: Vec<SessionId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    reply: Result<Json, Box<ProblemDocument>>,
    /// A game that has changed. The reply holds only once this is stored.
    played: Option<KeptGame>,
}
