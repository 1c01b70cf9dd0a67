//! Telling a player why their win is not ranked, or would not be.

use turnstone_shared::api::Unranked;
use turnstone_shared::games;

use super::Sessions;
use super::live::Live;
use crate::platform::error::Result;
use crate::scoring::{self, DailyPosition};
use crate::store::{Mark, PlayerKey};

impl Sessions {
    /// `won_in` is the turns of the win that the session stands at, and `marks` are as of that win.
    pub(super) async fn why_unranked(
        &self,
        live: &Live,
        player: PlayerKey,
        won_in: Option<u32>,
        marks: &[Mark],
    ) -> Result<Option<Unranked>> {
        let setup = &live.record.setup;
        let contest = games::find(&live.revision.record.game).and_then(|game| game.contest());
        let has_leaderboards = contest.is_none_or(|contest| contest.ranked);
        if let Some(reason) = scoring::unranked_occasion(&live.record.occasion(), has_leaderboards)
        {
            return Ok(Some(reason));
        }
        let aid = marks.iter().find(|mark| mark.is_before_win).map(|mark| mark.reason);
        let Some(day_ends_at) = setup.day_ends_at else { return Ok(aid) };
        let is_day_over = self.clock.now() >= day_ends_at;
        let position = DailyPosition { session: &setup.id, won_in, aid, is_day_over };
        let sessions = self.store.read.daily_sessions(player, setup.revision).await?;
        Ok(scoring::unranked_on_daily(&position, &sessions))
    }
}
