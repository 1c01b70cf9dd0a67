//! A game as the device keeps it.

use serde::{Deserialize, Serialize};
use turnstone_shared::api::{LevelId, OfflineGame, PlayerId, Purpose, Session, SessionId};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::Status;
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::core::limits;

/// The browser stores this, so a later release must still read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptGame {
    pub log: OfflineGame,
    pub level_name: String,
    /// How many of the log's `actions` the server has. `None` if it lacks the session itself.
    pub(super) recorded: Option<usize>,
    /// The account that played it. A guest's game belongs to the browser, as the guest does.
    pub(super) owner: Option<PlayerId>,
    pub(super) status: Status,
    /// The fewest turns in which it has been won.
    pub(super) best: Option<u32>,
    pub(super) played_at: i64,
    /// Why the server would not record it.
    pub refusal: Option<String>,
}

impl KeptGame {
    /// A game that the server knows nothing of.
    pub(super) fn new(log: OfflineGame, level_name: String, now: i64) -> Self {
        Self {
            log,
            level_name,
            recorded: None,
            owner: None,
            status: Status::Playing,
            best: None,
            played_at: now,
            refusal: None,
        }
    }

    /// `None` for a session that cannot be played on offline.
    pub(super) fn copy_of(session: Session, spare: SessionId, now: i64) -> Option<Self> {
        let history = session.history.filter(|_| !session.closed)?;
        let undone = history.steps.len().saturating_sub(history.position);
        let mut opening = history.steps;
        opening.extend(std::iter::repeat_n(json(&ShellAction::Undo), undone));
        let is_wanted = is_campaign_game(session.purpose, &session.game, &session.level);
        let log = OfflineGame {
            session: session.id,
            spare,
            level: session.level,
            revision: session.revision,
            seq: session.seq,
            opening,
            actions: Vec::new(),
        };
        let copy = Self {
            recorded: Some(0),
            status: session.status,
            best: (session.status == Status::Won).then_some(session.turns),
            ..Self::new(log, session.level_name, now)
        };
        (is_wanted && !copy.is_full()).then_some(copy)
    }

    pub fn is_unsent(&self) -> bool {
        self.recorded != Some(self.log.actions.len())
    }

    /// From the level's start.
    pub fn actions(&self) -> impl Iterator<Item = &Json> {
        self.log.opening.iter().chain(&self.log.actions)
    }

    pub(super) fn seq(&self) -> u32 {
        self.log.seq + self.log.actions.len() as u32
    }

    pub(super) fn is_full(&self) -> bool {
        self.log.opening.len() + self.log.actions.len() >= limits::OFFLINE_ACTIONS
    }

    /// Whether this very action was played at `seq`.
    pub(super) fn has_played(&self, seq: u32, action: &Json) -> bool {
        let index = seq.checked_sub(self.log.seq);
        let played = index.and_then(|index| self.log.actions.get(index as usize));
        played.is_some_and(|played| played.get() == action.get())
    }

    /// Adds an action, with what it led to.
    pub(super) fn push(&mut self, action: Json, status: Status, turns: u32, now: i64) {
        self.log.actions.push(action);
        self.status = status;
        self.played_at = now;
        if status == Status::Won {
            self.best = Some(self.best.map_or(turns, |best| best.min(turns)));
        }
    }
}

/// Only the ids of shipped levels start with their game's.
pub(super) fn is_campaign_game(purpose: Purpose, game: &str, level: &LevelId) -> bool {
    let name = level.as_str().strip_prefix(game);
    purpose == Purpose::Play && name.is_some_and(|name| name.starts_with('-'))
}
