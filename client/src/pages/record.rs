//! What the player has done so far, as the lists need it.

use turnstone_shared::api::{Progress, SessionSummary};
use turnstone_shared::game::Status;

use crate::net::{Failure, routes};

/// Empty for a visitor who has yet to play.
#[derive(Clone, Default)]
pub struct Record {
    progress: Vec<Progress>,
    /// Most recently played first.
    pub sessions: Vec<SessionSummary>,
}

impl Record {
    pub async fn load() -> Result<Self, Failure> {
        if !routes::has_player().await? {
            return Ok(Self::default());
        }
        Ok(Self {
            progress: routes::progress().await?,
            sessions: routes::recent_sessions(None).await?,
        })
    }

    pub fn on(&self, level: &str) -> Option<&Progress> {
        self.progress.iter().find(|progress| progress.level == level)
    }

    pub fn has_won(&self, level: &str) -> bool {
        self.on(level).is_some_and(|progress| progress.won)
    }
}

/// Whether there is more to do in a session. A lost puzzle counts, since it can be undone.
pub fn is_unfinished(session: &SessionSummary) -> bool {
    !session.closed && matches!(session.status, Status::Playing | Status::Lost)
}
