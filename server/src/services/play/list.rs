//! A player's list of their sessions.

use turnstone_shared::api::{Page, SessionSummary};

use super::Sessions;
use crate::platform::error::Result;
use crate::scoring;
use crate::services::paging::page;
use crate::store::{ListedSession, PlayerKey, SessionCursor, SessionSelection};

impl Sessions {
    /// The most recently played first.
    pub async fn list(
        &self,
        player: PlayerKey,
        selection: &SessionSelection,
        after: Option<SessionCursor>,
        limit: u16,
    ) -> Result<Page<SessionSummary>> {
        Ok(page(self.store.read.sessions_of(player, selection, after, limit).await?, summary))
    }
}

fn summary(session: ListedSession) -> SessionSummary {
    SessionSummary {
        id: session.id,
        game: session.game,
        level: session.level,
        level_name: session.level_name,
        revision: session.revision,
        purpose: session.purpose,
        seq: session.seq,
        status: scoring::status_for(session.seat, session.status),
        won: session.has_won,
        superseded: session.is_superseded,
        closed: session.closed,
        withdrawn: session.withdrawn,
        mode: session.mode,
        updated_at: session.updated_at,
    }
}
