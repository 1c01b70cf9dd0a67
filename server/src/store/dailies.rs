//! The dailies, and each player's results on them.

use sqlx::types::Text;
use sqlx::{FromRow, SqliteExecutor};
use turnstone_shared::api::SessionId;
use turnstone_shared::engine::contest::BotSkill;

use super::leaderboards::with_played;
use super::{NewRevision, PlayerKey, Reader, Result, RevisionKey, Writer, levels};
use crate::platform::day::Day;
use crate::scoring::{CountsFor, DailySession, EntryKey, FirstResult, Outcome};

#[derive(Clone, Debug, FromRow)]
pub struct DailyRecord {
    #[sqlx(try_from = "Text<Day>")]
    pub day: Day,
    pub revision: RevisionKey,
    pub seed: String,
    pub bot: Option<BotSkill>,
}

pub struct NewDaily {
    pub day: Day,
    pub revision: NewRevision,
    pub seed: String,
    pub bot: Option<BotSkill>,
}

/// A day that has dailies.
#[derive(Clone, Copy, FromRow)]
pub struct DayRecord {
    #[sqlx(try_from = "Text<Day>")]
    pub day: Day,
    /// Whether the player won one of them before the day ended.
    pub is_won: bool,
}

impl From<Text<Day>> for Day {
    fn from(Text(day): Text<Self>) -> Self {
        day
    }
}

/// The columns from `entry` to `turns` are of its first result, and null without one.
#[derive(FromRow)]
struct SessionRow {
    id: SessionId,
    revision: RevisionKey,
    first_entry: EntryKey,
    entry: Option<EntryKey>,
    outcome: Option<Text<Outcome>>,
    counts_for: Option<Text<CountsFor>>,
    turns: Option<u32>,
    undone: u32,
    aided_after: Option<EntryKey>,
    best: Option<u32>,
}

impl SessionRow {
    fn first_result(&self) -> Option<FirstResult> {
        Some(FirstResult {
            entry: self.entry?,
            outcome: self.outcome?.0,
            counts_for: self.counts_for?.0,
            turns: self.turns?,
            undone: self.undone,
        })
    }

    fn session(&self) -> DailySession {
        DailySession {
            id: self.id.clone(),
            first_entry: self.first_entry,
            first_result: self.first_result(),
            aided_after: self.aided_after,
            best: self.best,
        }
    }
}

impl Reader {
    /// Finds tomorrow's too.
    pub async fn daily(&self, game: &str, day: Day) -> Result<Option<DailyRecord>> {
        let daily = sqlx::query_as("SELECT * FROM dailies WHERE day = ? AND game = ?");
        Ok(daily.bind(Text(day)).bind(game).fetch_optional(&self.pool).await?)
    }

    /// Every day up to `last` that has a daily, in order.
    pub async fn daily_days(&self, player: Option<PlayerKey>, last: Day) -> Result<Vec<DayRecord>> {
        let days = sqlx::query_as(
            "SELECT day, max(revision IN (
                 SELECT s.revision FROM seats
                 CROSS JOIN sessions s ON s.key = seats.session
                 CROSS JOIN results r ON r.session = s.key AND r.seat = seats.seat
                 WHERE player = ? AND purpose = 'daily'
                   AND outcome = 'won' AND counts_for = 'daily')) AS is_won
             FROM dailies WHERE day <= ? GROUP BY day ORDER BY day",
        );
        Ok(days.bind(player).bind(Text(last)).fetch_all(&self.pool).await?)
    }

    /// The player's sessions on a daily, in the order of their first moves.
    pub async fn daily_sessions(
        &self,
        player: PlayerKey,
        revision: RevisionKey,
    ) -> Result<Vec<DailySession>> {
        Ok(sessions_by_daily(&self.pool, player, Some(revision)).await?.pop().unwrap_or_default())
    }

    /// The player's session on a revision. Of several, the one in which they moved first.
    pub async fn first_session(
        &self,
        player: PlayerKey,
        revision: RevisionKey,
    ) -> Result<Option<SessionId>> {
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
                let revision =
                    levels::insert(db, &new.revision, super::Tenure::Lasting, now).await?;
                sqlx::query(
                    "INSERT INTO dailies (day, game, revision, seed, bot) VALUES (?, ?, ?, ?, ?)",
                )
                .bind(Text(new.day))
                .bind(new.revision.game.id)
                .bind(revision)
                .bind(&new.seed)
                .bind(new.bot)
                .execute(db)
                .await
                .map(drop)
            })
        })
        .await
    }

    /// Lets analytics have the sessions of the days before this one.
    pub async fn release_dailies(&self, today: Day) -> Result<()> {
        let release = sqlx::query(
            "INSERT INTO session_changes (session)
             SELECT key FROM dailies CROSS JOIN sessions USING (revision)
             WHERE day < ?1 AND NOT released;
             UPDATE dailies SET released = 1 WHERE day < ?1 AND NOT released",
        );
        self.change(release.bind(Text(today))).await.map(drop)
    }
}

/// As [`Reader::daily_sessions`], for one daily or for each that the player has played.
pub(super) async fn sessions_by_daily(
    db: impl SqliteExecutor<'_>,
    player: PlayerKey,
    revision: Option<RevisionKey>,
) -> sqlx::Result<Vec<Vec<DailySession>>> {
    let rows = sqlx::query_as::<_, SessionRow>(concat!(
        with_played!(),
        "SELECT p.id, p.revision, aided_after, opening.key AS first_entry,
                r.entry, r.outcome, r.counts_for, r.turns,
                (SELECT coalesce(sum((action ->> 'type' = 'undo') - (action ->> 'type' = 'redo')), 0)
                 FROM log WHERE session = p.session
                   AND number < (SELECT number FROM log WHERE key = r.entry)) AS undone,
                (SELECT min(turns) FROM results
                 WHERE session = p.session AND seat = p.seat AND outcome = 'won') AS best
         FROM played p
         CROSS JOIN log opening ON opening.session = p.session AND opening.number = 1
         LEFT JOIN results r ON r.session = p.session AND r.seat = p.seat
             AND r.entry = (SELECT min(entry) FROM results WHERE session = p.session AND seat = p.seat)
         WHERE purpose = 'daily' ORDER BY p.revision, first_entry"
    ));
    let rows = rows.bind(player).bind(revision).fetch_all(db).await?;
    let by_daily = rows.chunk_by(|a, b| a.revision == b.revision);
    Ok(by_daily.map(|rows| rows.iter().map(SessionRow::session).collect()).collect())
}
