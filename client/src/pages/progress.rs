//! What the player has done so far, as the lists need it.

use leptos::prelude::AnyView;
use turnstone_client_logic::address::AnyLevelId;
use turnstone_shared::api::{LevelProgress, SessionSummary};
use turnstone_shared::core::game::Status;

use crate::net::{Failure, api};
use crate::ui::badge;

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
        let levels = api::progress().all().await?;
        Ok(Self { levels, sessions: api::recent_sessions().await? })
    }

    pub fn on(&self, level: &dyn AnyLevelId) -> Option<&LevelProgress> {
        let id = level.to_string();
        self.levels.iter().find(|progress| progress.level.as_str() == id)
    }

    pub fn has_won(&self, level: &dyn AnyLevelId) -> bool {
        self.on(level).is_some_and(|progress| progress.won)
    }

    /// 0 without a win.
    pub fn stars_on(&self, level: &dyn AnyLevelId) -> u8 {
        self.on(level).map_or(0, |progress| progress.stars)
    }

    /// For a level's card. Trying again after a win leaves it won, unless the level has changed.
    pub fn badge(&self, level: &dyn AnyLevelId) -> Option<AnyView> {
        let progress = self.on(level)?;
        if progress.under_way && progress.best.is_none() {
            Some(badge("", "In progress"))
        } else {
            progress.won.then(|| badge("good", "Won"))
        }
    }
}

/// Whether there is more to do in a session. A lost puzzle counts, since it can be undone.
pub fn is_unfinished(session: &SessionSummary) -> bool {
    !session.closed && matches!(session.status, Status::Playing | Status::Lost)
}
