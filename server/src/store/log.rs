//! The log of actions, from which everything else about play is derived, and its results.

use std::collections::HashSet;

use serde::Serialize;
use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::core::digest::Digest;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::contest::Mode;
use turnstone_shared::engine::replay::{Actor, Entry};

use super::{Reader, Result, SessionKey, leaderboards, player_ratings, training};
use crate::scoring::{self, CountsFor, Occasion};

/// Entries of one session that are stored together or not at all.
pub struct Append {
    pub session: SessionKey,
    pub occasion: Occasion,
    /// How many entries the session's log holds before these.
    pub after: u32,
    pub entries: Vec<Entry>,
    /// Whether no entry can follow these.
    pub closes: bool,
}

#[derive(FromRow)]
struct EntryRow {
    seat: Seat,
    actor: Actor,
    at: i64,
    #[sqlx(json)]
    action: Json,
    status: Status,
    turns: u32,
    digest: Digest,
}

impl From<EntryRow> for Entry {
    fn from(EntryRow { seat, actor, at, action, status, turns, digest }: EntryRow) -> Self {
        Self { seat, actor, at, action, status, turns, digest }
    }
}

impl Reader {
    pub async fn log(&self, session: SessionKey) -> Result<Vec<Entry>> {
        let rows = sqlx::query_as::<_, EntryRow>(
            "SELECT seat, actor, at, action, status, turns, digest
             FROM log WHERE session = ? ORDER BY number",
        );
        Ok(rows.bind(session).fetch_all(&self.pool).await?.into_iter().map(Entry::from).collect())
    }
}

impl Append {
    /// Whether it has no result and leaves its session open, so that only the log changes.
    pub(super) fn ends_nothing(&self) -> bool {
        let has_result = |entry| scoring::judge(&self.occasion, entry).next().is_some();
        !self.closes && !self.entries.iter().any(has_result)
    }
}

/// Takes [`entry_rows`].
macro_rules! insert_entries {
    () => {
        "INSERT INTO log (session, number, seat, actor, at, action, status, turns, digest)
         SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5,
                value ->> 6, value ->> 7, unhex(value ->> 8)
         FROM jsonb_each(?);"
    };
}

fn entry_rows(appends: &[Append]) -> AsJson<Vec<impl Serialize>> {
    let mut rows = Vec::new();
    for Append { session, after, entries, .. } in appends {
        for (number, entry) in (after + 1..).zip(entries) {
            let Entry { seat, actor, at, action, status, turns, digest } = entry;
            rows.push((session, number, seat, actor, at, action.get(), status, turns, digest));
        }
    }
    AsJson(rows)
}

/// Stores appends that [end nothing](Append::ends_nothing), in one statement.
pub(super) async fn extend(db: &mut SqliteConnection, appends: &[Append]) -> sqlx::Result<()> {
    if !appends.is_empty() {
        sqlx::query(insert_entries!()).bind(entry_rows(appends)).execute(db).await?;
    }
    Ok(())
}

/// Stores the entries with their results, closes the sessions that are over, ranks the wins and
/// rates the players.
pub(super) async fn insert(db: &mut SqliteConnection, appends: &[Append]) -> sqlx::Result<()> {
    if appends.iter().all(Append::ends_nothing) {
        return extend(db, appends).await;
    }
    let mut results = Vec::new();
    let mut wins = Vec::new();
    let mut tries = Vec::new();
    let mut closings = Vec::new();
    for Append { session, occasion, after, entries, closes } in appends {
        for (number, entry) in (after + 1..).zip(entries) {
            for result in scoring::judge(occasion, entry) {
                results.push((session, number, result.seat, result.outcome, result.counts_for));
                wins.extend(result.may_rank().then_some((session, result.seat, entry.turns)));
                tries.extend((result.counts_for == CountsFor::Training).then_some(*session));
            }
        }
        closings.extend(entries.last().filter(|_| *closes).map(|last| (session, last.at)));
    }
    // All in one query, however many sessions have moved. Its last statement gives the players
    // whose new win beats their ranked one.
    let improved = sqlx::query_as(concat!(
        insert_entries!(),
        "INSERT INTO results (session, seat, entry, outcome, counts_for, turns)
         SELECT session, value ->> 2, log.key, value ->> 3, value ->> 4, turns
         FROM jsonb_each(?) CROSS JOIN log ON session = value ->> 0 AND number = value ->> 1;
         UPDATE sessions SET closed_at = value ->> 1 FROM jsonb_each(?)
         WHERE sessions.key = value ->> 0;
         SELECT player, r.scored_as FROM jsonb_each(?) win
         CROSS JOIN sessions s ON s.key = win.value ->> 0
         CROSS JOIN revisions r ON r.key = s.revision
         CROSS JOIN seats ON session = s.key AND seat = win.value ->> 1
         WHERE player IS NOT NULL AND NOT EXISTS (
             SELECT 1 FROM best_wins b
             WHERE b.player = seats.player AND b.revision = r.scored_as
               AND b.turns <= win.value ->> 2 AND b.against = ",
        leaderboards::against!(),
        ")"
    ))
    .bind(entry_rows(appends))
    .bind(AsJson(&results))
    .bind(AsJson(&closings))
    .bind(AsJson(&wins));
    let improved: HashSet<_> = improved.fetch_all(&mut *db).await?.into_iter().collect();
    for (player, revision) in improved {
        leaderboards::rerank(db, player, Some(revision)).await?;
    }
    for ended in appends.iter().filter(|it| it.closes && it.occasion.mode == Some(Mode::Online)) {
        player_ratings::finish_game(db, ended.session).await?;
    }
    for session in tries {
        training::ratings::decide(db, session).await?;
    }
    Ok(())
}
