//! The log of actions, from which everything else about play is derived.

use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::core::digest::Digest;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::replay::{Actor, Entry};

use super::{Reader, Result, SessionKey, results};
use crate::scoring::Occasion;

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

impl Append {
    /// Each entry with its place in the session's log.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u32, &Entry)> {
        (self.after + 1..).zip(&self.entries)
    }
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

/// Stores every entry in one statement, and then what follows from them.
pub(super) async fn insert(db: &mut SqliteConnection, appends: Vec<Append>) -> sqlx::Result<()> {
    let mut rows = Vec::new();
    for append in &appends {
        for (number, Entry { seat, actor, at, action, status, turns, digest }) in append.numbered()
        {
            rows.push((
                append.session,
                number,
                seat,
                actor,
                at,
                action.get(),
                status,
                turns,
                digest,
            ));
        }
    }
    let insert = sqlx::query(
        "INSERT INTO log (session, number, seat, actor, at, action, status, turns, digest)
         SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5,
                value ->> 6, value ->> 7, unhex(value ->> 8)
         FROM jsonb_each(?)",
    );
    insert.bind(AsJson(&rows)).execute(&mut *db).await?;
    close_sessions(db, &appends).await?;
    results::insert(db, &appends).await
}

async fn close_sessions(db: &mut SqliteConnection, appends: &[Append]) -> sqlx::Result<()> {
    let closing = appends.iter().filter(|append| append.closes);
    let rows: Vec<_> =
        closing.filter_map(|append| Some((append.session, append.entries.last()?.at))).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let close = sqlx::query(
        "UPDATE sessions SET closed_at = value ->> 1 FROM json_each(?)
         WHERE sessions.key = value ->> 0",
    );
    close.bind(AsJson(&rows)).execute(db).await.map(drop)
}
