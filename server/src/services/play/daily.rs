//! Opening a session on a daily, whose terms are the same for everyone.

use turnstone_shared::api::{Session, SessionOptions};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::Mode;

use super::Sessions;
use crate::platform::error::{Error, Result};
use crate::services::levels::Playable;
use crate::store::{DailyRecord, PlayerRecord};

impl Sessions {
    /// While a daily runs a player has one session of it, however often they ask.
    pub(super) async fn open_running_daily(
        &self,
        player: &PlayerRecord,
        level: Playable,
        options: SessionOptions,
    ) -> Result<Session> {
        // Nothing is ever stored under this key. It only makes two tabs take turns.
        let _turn = self.cache.hold(&format!("daily of {}", player.id)).await;
        let opened = self.store.read.first_session(player.key, level.revision.record.key).await?;
        let id = match opened {
            Some(id) => id,
            None => self.create(player, level, options, None).await?,
        };
        self.get(&id, player.key).await
    }
}

/// The daily's options, but for its seed. Refuses any that were asked for and differ.
pub(super) fn options(daily: &DailyRecord, asked: &SessionOptions) -> Result<SessionOptions> {
    let fixed = SessionOptions {
        mode: daily.bot.map(|_| Mode::Bot),
        difficulty: daily.bot,
        side: daily.bot.map(|_| Seat::FIRST),
        ..SessionOptions::default()
    };
    let completed = SessionOptions {
        mode: asked.mode.or(fixed.mode),
        difficulty: asked.difficulty.or(fixed.difficulty),
        side: asked.side.or(fixed.side),
        ..asked.clone()
    };
    let refusal =
        Error::InvalidOptions("A daily is the same for everyone, and takes no `options`.");
    if completed == fixed { Ok(fixed) } else { Err(refusal) }
}
