//! Storing simulated games. A session with a bot in every seat is what marks one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use turnstone_shared::api::Purpose;
use turnstone_shared::contest::Mode;

use super::matchup::Played;
use crate::catalog::Catalog;
use crate::clock::Clock;
use crate::store::{Append, Occupant, SeatRecord, SessionTerms, Store};
use crate::{random, shipped};

pub struct Archive {
    store: Store,
    catalog: Catalog,
}

impl Archive {
    pub async fn open(data: &Path) -> Result<Self> {
        let unusable = || format!("cannot use {} as the data folder", data.display());
        fs::create_dir_all(data).with_context(unusable)?;
        let store = Store::open(data).await?;
        let catalog =
            Catalog::install(&store, shipped::campaigns()?, Clock::default().now()).await?;
        Ok(Self { store, catalog })
    }

    /// Stores them side by side, so that they share their commits.
    pub async fn store(&self, level: &str, games: Vec<Played>) -> Result<()> {
        try_join_all(games.into_iter().map(|game| self.store_one(level, game))).await.map(drop)
    }

    async fn store_one(&self, level: &str, game: Played) -> Result<()> {
        let Played { matchup, seed, seat, log, .. } = game;
        let revision = &self.catalog.level(level)?.revision;
        let created_at = log.first().context("a game has no actions")?.at;
        let terms = SessionTerms {
            id: random::id(),
            revision: revision.record.key,
            rules_version: revision.level.game().rules_version,
            purpose: Purpose::Play,
            secret_until: None,
            seed,
            seed_chosen: true,
            mode: matchup.opponent.map(|_| Mode::Bot),
            turn_seconds: None,
            invitation: None,
            rematch_of: None,
            created_at,
        };
        let seat_bot = |(seat, bot): (_, Option<_>)| {
            Some(SeatRecord { seat, occupant: Occupant::Bot(bot?), taken_at: created_at })
        };
        let seats = [(seat, Some(matchup.player)), (seat.opponent(), matchup.opponent)];
        let seats = seats.into_iter().filter_map(seat_bot).collect();
        let session = self.store.write.add_session(terms, seats).await?.key;
        Ok(self
            .store
            .write
            .append(Append { session, after: 0, entries: log, closes: true })
            .await?)
    }

    pub async fn close(self) {
        self.store.close().await;
    }
}
