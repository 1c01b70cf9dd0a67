//! Storing simulated games. A session with a bot in every seat is what marks one.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use turnstone_shared::api::{LevelId, Purpose};
use turnstone_shared::core::game::{GameInfo, GameKind, Seat};
use turnstone_shared::engine::contest::{BotSkill, Mode};

use super::matchup::{Matchup, Played};
use crate::platform::clock::Clock;
use crate::platform::{data_folder, random};
use crate::services::catalog::{self, Catalog, shipped};
use crate::store::{Occupant, RevisionKey, SeatRecord, SessionSetup, SimulatedSession, Store};

pub struct Archive {
    store: Store,
    revisions: HashMap<LevelId, (RevisionKey, GameInfo)>,
}

impl Archive {
    /// Upgrades the database and its shipped levels only if no server is running on them.
    pub async fn open(data: &Path, levels: &[LevelId]) -> Result<Self> {
        let campaigns = shipped::campaigns()?;
        let store = match data_folder::lock_if_free(data)? {
            Some(_lock) => {
                let store = Store::open(data).await?;
                Catalog::install(&store, campaigns, Clock::default().now()).await?;
                store
            }
            None => Store::open_without_upgrade(data).await?,
        };
        let mut revisions = HashMap::new();
        let shipped = campaigns.iter().flat_map(|campaign| &campaign.levels);
        for level in shipped.filter(|level| levels.contains(&level.id)) {
            let key = store.read.current_if_unchanged(&catalog::new_revision(level)).await?;
            let key = key.with_context(|| {
                format!("the server on {} lacks this release's {}", data.display(), level.id)
            })?;
            revisions.insert(level.id.clone(), (key, level.level.game()));
        }
        Ok(Self { store, revisions })
    }

    /// Stores them side by side, so that they share their commits.
    pub async fn store(
        &self,
        level: &LevelId,
        matchup: Matchup<'_>,
        games: Vec<Played>,
    ) -> Result<()> {
        let stored = games.into_iter().map(|game| self.store_one(level, matchup, game));
        try_join_all(stored).await.map(drop)
    }

    async fn store_one(&self, level: &LevelId, matchup: Matchup<'_>, game: Played) -> Result<()> {
        let Played { seed, seat, log, .. } = game;
        let bots = matchup.seating(seat).map(|(seat, bot)| Some((seat, bot.skill()?)));
        let bots: Vec<_> =
            bots.collect::<Option<_>>().context("a program's games cannot be stored")?;
        let created_at = log.first().context("a game has no actions")?.at;
        let (setup, seats) = self.opening(level, seed, &bots, created_at)?;
        let session = self.store.write.add_session(setup, seats).await?;
        Ok(self.store.write.append(session.append(0, log, true)).await?)
    }

    pub async fn has_simulated_players(&self, prefix: &str) -> Result<bool> {
        Ok(self.store.read.has_simulated_players(prefix).await?)
    }

    pub async fn store_simulated(&self, sessions: Vec<SimulatedSession>) -> Result<()> {
        Ok(self.store.write.add_simulated_sessions(sessions).await?)
    }

    /// A session of these bots, as it is before its first action.
    pub fn opening(
        &self,
        level: &LevelId,
        seed: String,
        bots: &[(Seat, BotSkill)],
        created_at: i64,
    ) -> Result<(SessionSetup, Vec<SeatRecord>)> {
        let &(revision, info) = self.revisions.get(level).context("the level is not shipped")?;
        let setup = SessionSetup {
            id: random::id(),
            revision,
            rules_version: info.rules_version,
            purpose: Purpose::Play,
            day_ends_at: None,
            seed,
            seed_chosen: true,
            mode: (info.kind == GameKind::Contest).then_some(Mode::Bot),
            turn_seconds: None,
            pace: None,
            invitation: None,
            listed_until: None,
            rematch_of: None,
            created_at,
        };
        let seat = |&(seat, skill): &_| SeatRecord {
            seat,
            occupant: Occupant::Bot(skill),
            taken_at: created_at,
        };
        Ok((setup, bots.iter().map(seat).collect()))
    }

    pub async fn close(self) {
        self.store.close().await;
    }
}
