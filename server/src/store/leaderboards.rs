//! Each player's ranked win on a revision: their best unaided one, or on a daily their first try.
//!
//! `best_wins` and `best_win_counts` follow from `results`, and are kept so that a leaderboard costs
//! the same however many have played. Only [`rerank`] and [`remove`] write to them.
//!
//! Revisions that play alike share a leaderboard, so a `revision` here is always a `scored_as`.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::{LevelId, SessionId};
use turnstone_shared::engine::contest::BotSkill;

use super::{PlayerKey, Reader, Result, RevisionKey, dailies};
use crate::scoring::{self, EntryKey};

/// A revision that has a leaderboard, if its game does.
#[derive(FromRow)]
pub struct RankedRevision {
    pub scored_as: RevisionKey,
    pub game: String,
    pub number: u32,
    pub par: Option<u32>,
}

/// As much of a leaderboard as is shown.
pub struct LeaderboardRecord {
    /// Best first.
    pub leaders: Vec<BestWin>,
    /// The viewer's.
    pub own: Option<BestWin>,
    /// Turns, and how many players have them. Fewest turns first.
    pub counts: Vec<(u32, u32)>,
}

#[derive(FromRow)]
pub struct BestWin {
    pub player: PlayerKey,
    pub name: String,
    pub turns: u32,
    pub at: i64,
    pub session: SessionId,
    pub is_shared: bool,
}

macro_rules! best_wins {
    ($rest:literal) => {
        concat!(
            "SELECT b.player, p.name, b.turns, b.at, s.id AS session,
                    s.shared_at IS NOT NULL AS is_shared
             FROM best_wins b
             CROSS JOIN players p ON p.key = b.player CROSS JOIN sessions s ON s.key = b.session
             WHERE b.revision = ?1 AND b.against = coalesce(?2, '') ",
            $rest
        )
    };
}

/// The skill of the bot in the session `s`. Empty for a puzzle, since it is part of a primary key.
macro_rules! against {
    () => {
        "coalesce((SELECT max(bot) FROM seats WHERE session = s.key), '')"
    };
}
pub(super) use against;

/// The table `played`: the sessions of the player `?1` that are scored as the revision `?2`, or all
/// if that is null. `hinted_after` is where the log ended at their first hint on a revision that is
/// scored alike, and `aided_after` at their first hint or spoiler.
macro_rules! with_played {
    () => {
        "WITH sat AS MATERIALIZED (
             SELECT s.key AS session, s.id, r.level, r.scored_as AS revision, s.purpose, seats.seat,
                    (SELECT min(log_end) FROM revisions alike
                     CROSS JOIN seats own ON own.player = ?1 AND own.hinted_on = alike.key
                     CROSS JOIN hints ON hints.session = own.session
                     WHERE alike.scored_as = r.scored_as) AS hinted_after
             FROM seats
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN revisions r ON r.key = s.revision
             WHERE seats.player = ?1
               AND (?2 IS NULL OR s.revision IN (SELECT key FROM revisions WHERE scored_as = ?2))),
         played AS MATERIALIZED (
             SELECT *, (SELECT min(log_end) FROM (
                            SELECT hinted_after AS log_end
                            UNION ALL
                            SELECT log_end FROM unranked WHERE player = ?1 AND level = sat.level))
                           AS aided_after
             FROM sat) "
    };
}
pub(super) use with_played;

impl Reader {
    /// The current revision, or by its number an earlier one that was won in ordinary play.
    pub async fn ranked_revision(
        &self,
        level: &LevelId,
        number: Option<u32>,
    ) -> Result<Option<RankedRevision>> {
        let revision = sqlx::query_as(
            "SELECT scored_as, game, number, par FROM revisions r JOIN levels ON id = level
             WHERE level = ?1 AND number = coalesce(?2, number)
               AND (key = (SELECT revision FROM current_revisions WHERE level = ?1)
                    OR ?2 IS NOT NULL AND EXISTS (
                        SELECT 1 FROM best_win_counts WHERE revision = r.key
                        UNION ALL
                        SELECT 1 FROM sessions s CROSS JOIN results ON session = s.key
                        WHERE revision = r.key AND purpose = 'play'
                          AND outcome = 'won' AND counts_for <> 'nothing'))",
        );
        Ok(revision.bind(level).bind(number).fetch_optional(&self.pool).await?)
    }

    /// The numbers of the revisions that hold a level's other leaderboards, newest first.
    pub async fn earlier_leaderboards(&self, level: &LevelId) -> Result<Vec<u32>> {
        let numbers = sqlx::query_scalar(
            "SELECT number FROM revisions r
             WHERE level = ?1
               AND EXISTS (SELECT 1 FROM best_win_counts WHERE revision = r.key AND players > 0)
               AND key <> (SELECT scored_as FROM revisions
                           WHERE key = (SELECT revision FROM current_revisions WHERE level = ?1))
             ORDER BY number DESC",
        );
        Ok(numbers.bind(level).fetch_all(&self.pool).await?)
    }

    pub async fn leaderboard(
        &self,
        revision: RevisionKey,
        against: Option<BotSkill>,
        viewer: Option<PlayerKey>,
        listed: u32,
    ) -> Result<LeaderboardRecord> {
        let mut db = self.pool.begin().await?;
        let wins = |sql: &'static str| sqlx::query_as(sql).bind(revision).bind(against);
        let leaders = wins(best_wins!("ORDER BY b.turns, b.entry LIMIT ?3")).bind(listed);
        let own = wins(best_wins!("AND b.player = ?3")).bind(viewer);
        let counts = sqlx::query_as(
            "SELECT turns, players FROM best_win_counts
             WHERE revision = ? AND against = coalesce(?, '') AND players > 0 ORDER BY turns",
        );
        Ok(LeaderboardRecord {
            leaders: leaders.fetch_all(&mut *db).await?,
            own: own.fetch_optional(&mut *db).await?,
            counts: counts.bind(revision).bind(against).fetch_all(&mut *db).await?,
        })
    }
}

/// Works out a player's ranked wins afresh, on one revision or on all. A suspended player has none.
pub(super) async fn rerank(
    db: &mut SqliteConnection,
    player: PlayerKey,
    revision: Option<RevisionKey>,
) -> sqlx::Result<()> {
    remove(db, player, revision).await?;
    let mut wins = best_unaided_wins(db, player, revision).await?;
    let dailies = dailies::sessions_by_daily(&mut *db, player, revision).await?;
    let first_tries = dailies.iter().filter_map(|sessions| scoring::ranked_win(sessions));
    wins.extend(first_tries.map(|win| (win.entry, win.score)));

    let insert = sqlx::query(concat!(
        "INSERT INTO best_wins (revision, against, player, turns, at, session, entry)
         SELECT (SELECT scored_as FROM revisions WHERE key = s.revision), ",
        against!(),
        ", p.key, win.value ->> 1, log.at, s.key, log.key
         FROM players p CROSS JOIN json_each(?3) win
         CROSS JOIN log ON log.key = win.value ->> 0
         CROSS JOIN sessions s ON s.key = log.session
         WHERE p.key = ?1 AND suspended_at IS NULL;
         INSERT INTO best_win_counts (revision, against, turns, players)
         SELECT revision, against, turns, 1 FROM best_wins
         WHERE player = ?1 AND revision = coalesce(?2, revision)
         ON CONFLICT DO UPDATE SET players = players + 1"
    ));
    insert.bind(player).bind(revision).bind(AsJson(&wins)).execute(db).await.map(drop)
}

/// Takes a player off the leaderboards of one revision, or of all.
pub(super) async fn remove(
    db: &mut SqliteConnection,
    player: PlayerKey,
    revision: Option<RevisionKey>,
) -> sqlx::Result<()> {
    let remove = sqlx::query(
        "UPDATE best_win_counts SET players = players - 1 WHERE (revision, against, turns) IN (
             SELECT revision, against, turns FROM best_wins
             WHERE player = ?1 AND revision = coalesce(?2, revision));
         DELETE FROM best_wins WHERE player = ?1 AND revision = coalesce(?2, revision)",
    );
    remove.bind(player).bind(revision).execute(db).await.map(drop)
}

/// The entry and turns of the best for each revision and bot. Of equal wins, the first.
async fn best_unaided_wins(
    db: &mut SqliteConnection,
    player: PlayerKey,
    revision: Option<RevisionKey>,
) -> sqlx::Result<Vec<(EntryKey, u32)>> {
    let wins = sqlx::query_as(concat!(
        with_played!(),
        "SELECT entry, turns FROM (
             SELECT entry, turns, row_number() OVER (PARTITION BY played.revision, ",
        against!(),
        " ORDER BY turns, entry) AS place
             FROM played
             CROSS JOIN sessions s ON s.key = played.session
             CROSS JOIN results r ON r.session = played.session AND r.seat = played.seat
             WHERE outcome = 'won' AND counts_for = 'leaderboard'
               AND entry <= coalesce(aided_after, 0x7fffffffffffffff))
         WHERE place = 1"
    ));
    wins.bind(player).bind(revision).fetch_all(db).await
}
