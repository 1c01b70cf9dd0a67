//! What the player has done so far, as the lists need it.

use turnstone_client_logic::address::AnyLevelId;
use turnstone_shared::api::{LevelProgress, LevelRef, SessionSummary};
use turnstone_shared::core::game::Status;

use crate::net::{Failure, api};

const RECENT_SESSIONS: u32 = 20;

/// Empty for a visitor who has yet to play.
#[derive(Clone, Default)]
pub struct PlayerProgress {
    levels: Vec<LevelProgress>,
    /// Most recently played first.
    pub sessions: Vec<SessionSummary>,
}

impl PlayerProgress {
    pub async fn load() -> Result<Self, Failure> {
        if !api::has_player().await? {
            return Ok(Self::default());
        }
        Ok(Self { levels: api::progress().all().await?, sessions: recent_sessions(None).await? })
    }

    pub fn on(&self, level: &dyn AnyLevelId) -> Option<&LevelProgress> {
        let id = level.to_string();
        self.levels.iter().find(|progress| progress.level.as_str() == id)
    }

    pub fn has_won(&self, level: &dyn AnyLevelId) -> bool {
        self.on(level).is_some_and(|progress| progress.won)
    }
}

/// The player's latest sessions, of one level or of any.
pub async fn recent_sessions(level: Option<&LevelRef>) -> Result<Vec<SessionSummary>, Failure> {
    api::own_sessions(level, RECENT_SESSIONS).first_page().await
}

/// Whether there is more to do in a session. A lost puzzle counts, since it can be undone.
pub fn is_unfinished(session: &SessionSummary) -> bool {
    !session.closed && matches!(session.status, Status::Playing | Status::Lost)
}
