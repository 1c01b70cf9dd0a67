//! What results come to: a player's stars, and each level's leaderboard.

use turnstone_shared::api::{Leaderboard, LevelProgress, Placing, Tally, stars};
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::games;

use super::access::{Version, VisibleLevel};
use crate::platform::error::{Error, Result};
use crate::store::{BestWin, LeaderboardRecord, PlayerKey, ProgressRecord, Reader, Store};

const LISTED: u32 = 50;
const NO_LEADERBOARD: Error = Error::NotFound("leaderboard");

pub struct Ranking {
    read: Reader,
}

impl Ranking {
    pub fn new(store: &Store) -> Self {
        Self { read: store.read.clone() }
    }

    /// For each level that the player has opened.
    pub async fn progress(&self, player: PlayerKey) -> Result<Vec<LevelProgress>> {
        Ok(self.read.progress(player).await?.into_iter().map(progress).collect())
    }

    /// Of the current revision unless one is named, and in a contest against one skill of bot. A
    /// daily has one of each.
    pub async fn leaderboard(
        &self,
        level: &VisibleLevel,
        revision: Option<u32>,
        skill: Option<BotSkill>,
    ) -> Result<Leaderboard> {
        let daily = match level.version() {
            Version::Shipped | Version::Published(_) => None,
            Version::Daily(daily) => Some(daily),
            Version::Playtest(_) | Version::Withheld(_) | Version::Draft | Version::Puzzle(_) => {
                return Err(NO_LEADERBOARD);
            }
        };
        let revision = self.read.ranked_revision(level.id(), revision.filter(|_| daily.is_none()));
        let revision = revision.await?.ok_or(NO_LEADERBOARD)?;
        let against = match (daily, games::find(&revision.game).and_then(|game| game.contest())) {
            (Some(daily), _) => daily.bot,
            (None, Some(contest)) if contest.ranked => Some(skill.unwrap_or_default()),
            (None, Some(_)) => return Err(NO_LEADERBOARD),
            (None, None) => None,
        };

        let LeaderboardRecord { leaders, own, counts } =
            self.read.leaderboard(revision.scored_as, against, level.viewer(), LISTED).await?;
        // The replay of a running daily contest would be refused.
        let has_replays = !(level.is_running_daily() && against.is_some());
        let place = |win: BestWin| {
            let better = counts.iter().take_while(|&&(turns, _)| turns < win.turns);
            let is_open = win.is_shared || Some(win.player) == level.viewer();
            Placing {
                rank: 1 + better.map(|(_, players)| players).sum::<u32>(),
                name: win.name,
                turns: win.turns,
                at: win.at,
                replay: (has_replays && is_open).then_some(win.session),
            }
        };
        Ok(Leaderboard {
            revision: revision.number,
            par: revision.par,
            difficulty: against.filter(|_| daily.is_none()),
            items: leaders.into_iter().map(place).collect(),
            own: own.map(place),
            histogram: counts.iter().map(|&(turns, players)| Tally { turns, players }).collect(),
            earlier_revisions: self.read.earlier_leaderboards(level.id()).await?,
        })
    }
}

pub(super) fn progress(record: ProgressRecord) -> LevelProgress {
    LevelProgress {
        level: record.level,
        won: record.has_won,
        best: record.best,
        stars: stars_earned(record.has_won, record.best, record.par),
        hinted: record.is_hinted,
        best_hinted: record.best != record.best_unhinted,
        under_way: record.is_under_way,
    }
}

/// `best` is on the current revision. A win of an earlier one cannot be held against this par, but
/// keeps its first star.
pub(super) fn stars_earned(has_won: bool, best: Option<u32>, par: Option<u32>) -> u8 {
    best.map_or(has_won.into(), |turns| stars(turns, par))
}
