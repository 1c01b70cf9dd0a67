//! Sessions on training puzzles: opening one try at a time, and telling how it stands.

use turnstone_shared::api::{Purpose, SeatRating, Session, SessionOptions, TrainingTry};

use super::{Live, Sessions};
use crate::platform::error::Result;
use crate::services::levels::Playable;
use crate::services::player_ratings::{player_rating, points, seat_rating};
use crate::store::{PlayerKey, PlayerRecord, SeatTerms, TryRecord};

impl Sessions {
    /// Held from looking for a player's undecided try until a new one is stored, so that two
    /// requests at once open one.
    pub(in crate::services) async fn hold_tries_of(&self, player: &PlayerRecord) -> impl Send {
        // Nothing is ever stored under this key.
        self.cache.hold(&format!("training of {}", player.id)).await
    }

    /// The player's undecided try at a puzzle, or else a new one. The caller holds their tries.
    pub(in crate::services) async fn open_try(
        &self,
        player: &PlayerRecord,
        puzzle: Playable,
        options: SessionOptions,
    ) -> Result<Session> {
        let opened = self.store.read.undecided_try(player.key, puzzle.revision.record.key).await?;
        let id = match opened {
            Some(id) => id,
            None => self.create(player, puzzle, options, None).await?,
        };
        self.get(&id, player.key).await
    }

    pub(super) async fn describe_try(
        &self,
        live: &Live,
        player: PlayerKey,
    ) -> Result<Option<TrainingTry>> {
        if !matches!(live.record.setup.purpose, Purpose::Training | Purpose::Review) {
            return Ok(None);
        }
        let Some(record) = self.store.read.training_try(player, live.record.key).await? else {
            return Ok(None);
        };
        Ok(Some(TrainingTry {
            rating: self.rating_in(&record, player, &live.revision.record.game).await?,
            won: record.won,
            puzzle_rating: points(record.puzzle_rating),
            mechanics: record.mechanics,
        }))
    }

    async fn rating_in(
        &self,
        record: &TryRecord,
        player: PlayerKey,
        game: &str,
    ) -> Result<Option<SeatRating>> {
        let &TryRecord { rating, deviation, rating_after, .. } = record;
        if !record.is_rated {
            return Ok(None);
        }
        if record.won.is_some() {
            let terms = SeatTerms { rating, deviation, rating_after, ..SeatTerms::default() };
            return Ok(seat_rating(terms));
        }
        let stored = self.store.read.player_rating(player, game).await?;
        Ok(Some((&player_rating(game, stored, self.clock.now())).into()))
    }
}
