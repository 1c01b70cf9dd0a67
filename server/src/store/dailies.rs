//! The dailies, and what the log says of each player's play on them.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};
use turnstone_shared::contest::Difficulty;

use super::columns::{self, Word};
use super::{NewRevision, PlayerKey, Reader, Result, RevisionKey, Writer, levels};
use crate::day::Day;

#[derive(Clone, Debug)]
pub struct DailyRecord {
    pub day: Day,
    pub revision: RevisionKey,
    pub seed: String,
    pub bot: Option<Difficulty>,
}

pub struct NewDaily {
    pub day: Day,
    pub revision: NewRevision,
    pub seed: String,
    pub bot: Option<Difficulty>,
}

/// A session of a daily in which a move was made. Entries are named by their keys, which rise
/// across all sessions in the order of play.
#[derive(FromRow)]
pub struct DailyRun {
    pub player: PlayerKey,
    pub name: String,
    pub suspended: bool,
    pub session: String,
    pub shared: bool,
    pub first_entry: i64,
    /// The first entry that is a win, a loss, a draw or a restart.
    pub closing_entry: Option<i64>,
    pub closed_at: Option<i64>,
    /// If that entry is a win, its turns.
    pub won_in: Option<u32>,
    /// The moves that were undone before that entry, and not redone.
    pub taken_back: u32,
    /// When the player first took a hint in any session of this daily, or saw a spoiler.
    pub helped_at: Option<i64>,
    /// The fewest turns of any win in the session.
    pub best: Option<u32>,
}

impl Reader {
    /// Whether its day has come is for the caller to check.
    pub async fn daily(&self, game: &str, day: Day) -> Result<Option<DailyRecord>> {
        let found = sqlx::query("SELECT * FROM dailies WHERE day = ? AND game = ?");
        let record = |row: SqliteRow| {
            let (revision, seed) = (row.try_get("revision")?, row.try_get("seed")?);
            Ok(DailyRecord { day, revision, seed, bot: columns::word(&row, "bot")? })
        };
        let found = found.bind(day.to_string()).bind(game).try_map(record);
        Ok(found.fetch_optional(&self.pool).await?)
    }

    /// Every day up to `last` that has a daily, in order, and whether the player won one in time.
    pub async fn daily_days(
        &self,
        player: Option<PlayerKey>,
        last: Day,
    ) -> Result<Vec<(Day, bool)>> {
        let days = sqlx::query(
            "SELECT day, max(revision IN (
                 SELECT s.revision FROM seats
                 CROSS JOIN sessions s ON s.key = seats.session
                 CROSS JOIN log ON log.session = s.key
                 WHERE player = ? AND purpose = 'daily'
                   AND status <> 'playing' AND status = 'won' AND at < secret_until)) AS won
             FROM dailies WHERE day <= ? GROUP BY day ORDER BY day",
        );
        let mark = |row: SqliteRow| {
            let day = row.try_get::<&str, _>("day")?.parse().map_err(sqlx::Error::decode)?;
            Ok((day, row.try_get("won")?))
        };
        Ok(days.bind(player).bind(last.to_string()).try_map(mark).fetch_all(&self.pool).await?)
    }

    /// One player's or everyone's. Each player's come together, in the order of their first moves.
    pub async fn daily_runs(
        &self,
        revision: RevisionKey,
        player: Option<PlayerKey>,
    ) -> Result<Vec<DailyRun>> {
        let runs = sqlx::query_as(
            "WITH runs AS MATERIALIZED (
                 SELECT s.key, s.id, s.shared_at, player,
                        (SELECT key FROM log WHERE session = s.key AND number = 1) AS first_entry,
                        (SELECT key FROM log
                         WHERE session = s.key
                           AND (status <> 'playing' OR action ->> 'type' = 'restart')
                         ORDER BY number LIMIT 1) AS closing_entry
                 FROM sessions s CROSS JOIN seats ON session = s.key
                 WHERE revision = ?1 AND purpose = 'daily' AND player = coalesce(?2, player))
             SELECT player, name, suspended_at IS NOT NULL AS suspended, runs.id AS session,
                    shared_at IS NOT NULL AS shared, first_entry, closing_entry,
                    closing.at AS closed_at,
                    iif(closing.status = 'won', closing.turns, NULL) AS won_in,
                    (SELECT coalesce(sum((action ->> 'type' = 'undo') - (action ->> 'type' = 'redo')), 0)
                     FROM log WHERE session = runs.key AND number < closing.number) AS taken_back,
                    (SELECT min(at) FROM (
                         SELECT at FROM seats own
                         CROSS JOIN hints ON hints.session = own.session
                         WHERE own.player = runs.player AND own.hinted_on = ?1
                         UNION ALL
                         SELECT at FROM unranked WHERE player = runs.player
                           AND level = (SELECT level FROM revisions WHERE key = ?1))) AS helped_at,
                    (SELECT min(turns) FROM log
                     WHERE session = runs.key AND status <> 'playing' AND status = 'won') AS best
             FROM runs
             JOIN players ON players.key = player
             LEFT JOIN log closing ON closing.key = closing_entry
             WHERE first_entry IS NOT NULL
             ORDER BY player, first_entry",
        );
        Ok(runs.bind(revision).bind(player).fetch_all(&self.pool).await?)
    }

    /// The player's session on a revision. Of several, the one in which they moved first.
    pub async fn first_session(
        &self,
        player: PlayerKey,
        revision: RevisionKey,
    ) -> Result<Option<String>> {
        let id = sqlx::query_scalar(
            "SELECT id FROM seats CROSS JOIN sessions s ON s.key = seats.session
             LEFT JOIN log ON log.session = s.key AND number = 1
             WHERE player = ? AND revision = ? ORDER BY log.key NULLS LAST, s.key LIMIT 1",
        );
        Ok(id.bind(player).bind(revision).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    /// Fails if the game has one for that day already.
    pub async fn add_daily(&self, new: NewDaily, now: i64) -> Result<()> {
        self.run(move |db| {
            Box::pin(async move {
                let revision = levels::insert(db, &new.revision, now).await?;
                sqlx::query(
                    "INSERT INTO dailies (day, game, revision, seed, bot) VALUES (?, ?, ?, ?, ?)",
                )
                .bind(new.day.to_string())
                .bind(new.revision.game.id)
                .bind(revision)
                .bind(&new.seed)
                .bind(new.bot.map(Word))
                .execute(db)
                .await
                .map(drop)
            })
        })
        .await
    }

    /// Lets analytics have the sessions of the days before this one.
    pub async fn release_dailies(&self, today: Day) -> Result<()> {
        let release = sqlx::query("UPDATE dailies SET released = 1 WHERE day < ? AND NOT released");
        self.change(release.bind(today.to_string())).await.map(drop)
    }
}
