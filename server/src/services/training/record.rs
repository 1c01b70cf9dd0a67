//! What a player has done in training.

use turnstone_shared::api::{MechanicRecord, RatedPuzzle, TrainingOverview, TrainingRecord};

use super::Training;
use crate::platform::error::Result;
use crate::services::player_ratings::{player_rating, points};
use crate::store::{PlayerKey, RatedTry, StoredRating};

const HISTORY_IN_OVERVIEW: usize = 100;

impl Training {
    /// The whole of it. Without a player, it is a newcomer's. The caller decides who may see it.
    pub async fn record(&self, player: Option<PlayerKey>, game: &str) -> Result<TrainingRecord> {
        let maker = self.course(game)?.maker;
        let read = &self.store.read;
        let (stored, tries) = match player {
            Some(player) => {
                (read.player_rating(player, game).await?, read.rated_tries(player, game).await?)
            }
            None => (StoredRating::default(), Vec::new()),
        };
        let rated = |it: &RatedTry| RatedPuzzle {
            at: it.decided_at,
            won: it.won,
            rating: points(it.rating_after),
        };
        Ok(TrainingRecord {
            rating: player_rating(game, stored, self.clock.now()),
            history: tries.iter().map(rated).collect(),
            mechanics: maker.mechanics().into_iter().map(|name| tally(name, &tries)).collect(),
        })
    }

    pub async fn overview(
        &self,
        player: Option<PlayerKey>,
        game: &str,
    ) -> Result<TrainingOverview> {
        let mut record = self.record(player, game).await?;
        record.history.drain(..record.history.len().saturating_sub(HISTORY_IN_OVERVIEW));
        let mut overview = TrainingOverview { record, current: None, missed: 0 };
        if let Some(player) = player {
            let read = &self.store.read;
            let latest = read.latest_tries(player, game, 1).await?.pop();
            overview.current = latest.filter(|it| it.won.is_none()).map(|it| it.id);
            overview.missed = read.missed_puzzles(player, game, None).await?.len() as u32;
        }
        Ok(overview)
    }
}

fn tally(mechanic: &str, tries: &[RatedTry]) -> MechanicRecord {
    let needing = || tries.iter().filter(|it| it.mechanics.iter().any(|name| name == mechanic));
    MechanicRecord {
        mechanic: mechanic.to_owned(),
        tries: needing().count() as u32,
        wins: needing().filter(|it| it.won).count() as u32,
    }
}
