//! A player's page, put together from their results.

use std::collections::HashMap;
use std::sync::Arc;

use turnstone_shared::api::{
    ContestRecord, DatedRating, GameProfile, GameSummary, LevelId, LevelProgress, MechanicRecord,
    Profile,
};
use turnstone_shared::core::game::GameKind;

use super::access::VisibleProfile;
use super::catalog::Catalog;
use super::dailies::{calendar, streak};
use super::player_ratings::points;
use super::ranking;
use super::training::Training;
use crate::platform::clock::Clock;
use crate::platform::day::Day;
use crate::platform::error::Result;
use crate::scoring::Glicko;
use crate::store::{PlayerKey, ProfileOwner, Store, TallyRecord};

const MOST_RATINGS: usize = 200;

pub struct Profiles {
    store: Store,
    catalog: Arc<Catalog>,
    training: Arc<Training>,
    clock: Clock,
}

impl Profiles {
    pub fn new(
        store: &Store,
        catalog: &Arc<Catalog>,
        training: &Arc<Training>,
        clock: &Clock,
    ) -> Self {
        Self {
            store: store.clone(),
            catalog: catalog.clone(),
            training: training.clone(),
            clock: clock.clone(),
        }
    }

    pub async fn show(&self, profile: VisibleProfile) -> Result<Profile> {
        let ProfileOwner { player, is_shared, .. } = profile.into_owner();
        let read = &self.store.read;
        let progress = read.progress(player.key).await?.into_iter().map(ranking::progress);
        let progress: HashMap<_, _> = progress.map(|level| (level.level.clone(), level)).collect();
        let tallies = read.contest_tallies(player.key).await?;
        let mut games = Vec::new();
        for game in self.catalog.games() {
            let (ratings, strengths) = self.ratings_and_strengths(player.key, game).await?;
            games.push(GameProfile {
                ratings: thinned(ratings),
                strengths,
                records: records(&tallies, &game.id),
                ..campaign(game, &progress)
            });
        }
        let today = Day::at(self.clock.now());
        let days = read.daily_days(Some(player.key), today).await?;
        Ok(Profile {
            id: player.id,
            name: player.name,
            shared: is_shared,
            games,
            streak: streak(&days, today),
            calendar: calendar(&days, today),
        })
    }

    /// A game is rated in training or online, never in both.
    async fn ratings_and_strengths(
        &self,
        player: PlayerKey,
        game: &GameSummary,
    ) -> Result<(Vec<DatedRating>, Vec<MechanicRecord>)> {
        if !game.training {
            let games = self.store.read.online_ratings(player, &game.id).await?.into_iter();
            let ratings = games.map(|it| DatedRating { at: it.at, rating: points(it.rating) });
            return Ok((ratings.collect(), Vec::new()));
        }
        let mut record = self.training.record(Some(player), &game.id).await?;
        record.mechanics.retain(|it| it.tries > 0);
        record.mechanics.sort_by(|a, b| (b.wins * a.tries).cmp(&(a.wins * b.tries)));
        let ratings = record.history.iter().map(|it| DatedRating { at: it.at, rating: it.rating });
        Ok((ratings.collect(), record.mechanics))
    }

    pub async fn share(&self, player: PlayerKey, shared: bool) -> Result<()> {
        Ok(self.store.write.share_profile(player, shared.then(|| self.clock.now())).await?)
    }
}

fn campaign(game: &GameSummary, progress: &HashMap<LevelId, LevelProgress>) -> GameProfile {
    let played = || game.campaign().iter().filter_map(|level| progress.get(level));
    let stars = || played().map(|level| u32::from(level.stars)).sum();
    GameProfile {
        id: game.id.clone(),
        name: game.name.clone(),
        levels: game.campaign().len() as u32,
        won: played().filter(|level| level.won).count() as u32,
        stars: (game.kind == GameKind::Puzzle).then(stars),
        ratings: Vec::new(),
        strengths: Vec::new(),
        records: Vec::new(),
    }
}

fn records(tallies: &[TallyRecord], game: &str) -> Vec<ContestRecord> {
    let record = |&TallyRecord { against, won, drawn, lost, .. }: &TallyRecord| ContestRecord {
        against,
        won,
        drawn,
        lost,
    };
    let mut records: Vec<_> =
        tallies.iter().filter(|tally| tally.game == game).map(record).collect();
    records.sort_by_key(|record| record.against.map_or(u8::MAX, |skill| skill as u8));
    records
}

/// The starting rating, then evenly spaced ones up to the latest.
fn thinned(ratings: Vec<DatedRating>) -> Vec<DatedRating> {
    let start =
        |first: &DatedRating| DatedRating { rating: points(Glicko::default().rating), ..*first };
    let stride = ratings.len().div_ceil(MOST_RATINGS - 1).max(1);
    ratings
        .first()
        .map(start)
        .into_iter()
        .chain(ratings.into_iter().rev().step_by(stride).rev())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_is_thinned_and_keeps_both_ends() {
        assert!(thinned(Vec::new()).is_empty());
        for (length, kept) in [(1, 2), (199, 200), (200, 101), (5000, 194)] {
            let thin = thinned((1..=length).map(|rating| DatedRating { at: 0, rating }).collect());
            assert_eq!((thin.len(), thin[0].rating, thin[kept - 1].rating), (kept, 1500, length));
        }
    }
}
