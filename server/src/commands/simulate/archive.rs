//! Storing simulated games. A session with a bot in every seat is what marks one.

use std::path::Path;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use turnstone_shared::api::{LevelId, Purpose};
use turnstone_shared::engine::contest::Mode;

use super::matchup::Played;
use crate::platform::clock::Clock;
use crate::platform::{data_folder, random};
use crate::services::catalog::{Catalog, shipped};
use crate::store::{Occupant, SeatRecord, SessionSetup, Store};

pub struct Archive {
    store: Store,
    catalog: Catalog,
}

impl Archive {
    pub async fn open(data: &Path) -> Result<Self> {
        data_folder::create(data)?;
        let store = Store::open(data).await?;
        let catalog =
            Catalog::install(&store, shipped::campaigns()?, Clock::default().now()).await?;
        Ok(Self { store, catalog })
    }

    /// Stores them side by side, so that they share their commits.
    pub async fn store(&self, level: &LevelId, games: Vec<Played>) -> Result<()> {
        try_join_all(games.into_iter().map(|game| self.store_one(level, game))).await.map(drop)
    }

    async fn store_one(&self, level: &LevelId, game: Played) -> Result<()> {
        let Played { matchup, seed, seat, log, .. } = game;
        let revision = &self.catalog.level(level)?.revision;
        let created_at = log.first().context("a game has no actions")?.at;
        let setup = SessionSetup {
            id: random::id(),
            revision: revision.record.key,
            rules_version: revision.level.game().rules_version,
            purpose: Purpose::Play,
            day_ends_at: None,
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
        let session = self.store.write.add_session(setup, seats).await?;
        Ok(self.store.write.append(session.append(0, log, true)).await?)
    }

    pub async fn close(self) {
        self.store.close().await;
    }
}
