//! Players' ratings, as the API shows them. The store keeps them up as games end.

use turnstone_shared::api::{PlayerRating, SeatRating};
use turnstone_shared::engine::contest::Mode;
use turnstone_shared::games;

use crate::platform::clock::Clock;
use crate::platform::error::Result;
use crate::store::{PlayerKey, SeatTerms, Store, StoredRating};

pub struct PlayerRatings {
    store: Store,
    clock: Clock,
}

impl PlayerRatings {
    pub fn new(store: &Store, clock: &Clock) -> Self {
        Self { store: store.clone(), clock: clock.clone() }
    }

    /// One for each game that can be rated, whether or not they have played it.
    pub async fn of(&self, player: PlayerKey) -> Result<Vec<PlayerRating>> {
        let mut ratings = Vec::new();
        for game in rated_games() {
            let stored = self.store.read.player_rating(player, game).await?;
            ratings.push(player_rating(game, stored, self.clock.now()));
        }
        Ok(ratings)
    }
}

/// Those that are played online, and then those that have training.
fn rated_games() -> Vec<&'static str> {
    let online = games::all()
        .filter(|game| game.contest().is_some_and(|info| info.modes.contains(&Mode::Online)));
    let trained = games::all().filter(|game| game.generator().is_some());
    online.chain(trained).map(|game| game.info().id).collect()
}

pub(super) fn player_rating(game: &str, stored: StoredRating, now: i64) -> PlayerRating {
    let present = stored.at(now);
    PlayerRating {
        game: game.to_owned(),
        rating: points(present.rating),
        deviation: points(present.deviation).unsigned_abs(),
        games: stored.games(),
    }
}

/// `None` unless the game is rated. The change is between rounded ratings, so that it adds up.
pub(super) fn seat_rating(terms: SeatTerms) -> Option<SeatRating> {
    let rating = points(terms.rating?);
    Some(SeatRating {
        rating,
        deviation: points(terms.deviation?).unsigned_abs(),
        change: terms.rating_after.map(|after| points(after) - rating),
    })
}

pub(super) fn points(exact: f64) -> i32 {
    exact.round() as i32
}
