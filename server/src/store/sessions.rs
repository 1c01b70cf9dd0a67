//! Sessions, and who sits in their seats.

use rusqlite::{Connection, params};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};
use turnstone_shared::api::Purpose;
use turnstone_shared::contest::{Difficulty, Mode};
use turnstone_shared::game::Seat;
use turnstone_shared::replay::{Entry, Replay, ReplayFormat};

use super::columns::{self, Word};
use super::{PlayerRecord, Reader, Result, RevisionKey, RevisionRecord, Writer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent)]
pub struct SessionKey(pub(super) i64);

/// What is settled when a session is opened.
#[derive(Clone, Debug)]
pub struct SessionTerms {
    pub id: String,
    pub revision: RevisionKey,
    pub rules_version: u32,
    pub purpose: Purpose,
    pub seed: String,
    /// Whether a player gave the seed, so that it is no secret.
    pub seed_chosen: bool,
    /// `None` for a puzzle.
    pub mode: Option<Mode>,
    pub turn_seconds: Option<u32>,
    pub invitation: Option<String>,
    pub rematch_of: Option<SessionKey>,
    pub created_at: i64,
    /// For a daily, the end of its day.
    pub secret_until: Option<i64>,
}

impl SessionTerms {
    /// Whether this is a daily that others could still be ranked on at that time.
    pub fn is_running_daily(&self, time: i64) -> bool {
        self.secret_until.is_some_and(|end| time < end)
    }
}

#[derive(Clone, Debug)]
pub struct SessionRecord {
    pub key: SessionKey,
    pub terms: SessionTerms,
    /// The seats that are taken.
    pub seats: Vec<SeatRecord>,
    /// The id of the session that follows this one.
    pub rematch: Option<String>,
}

#[derive(Clone, Debug)]
pub struct SeatRecord {
    pub seat: Seat,
    pub occupant: Occupant,
    pub taken_at: i64,
}

#[derive(Clone, Debug)]
pub enum Occupant {
    Player(PlayerRecord),
    Bot(Difficulty),
    /// A player who has since been deleted.
    Anonymous,
}

impl Occupant {
    pub fn player(&self) -> Option<&PlayerRecord> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub fn bot(&self) -> Option<Difficulty> {
        if let Self::Bot(difficulty) = *self { Some(difficulty) } else { None }
    }
}

impl SessionRecord {
    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.iter().find(|taken| taken.seat == seat).map(|taken| &taken.occupant)
    }

    pub fn replay(&self, revision: &RevisionRecord, actions: Vec<Entry>) -> Replay {
        Replay {
            format: ReplayFormat::First,
            game: revision.game.clone(),
            rules_version: self.terms.rules_version,
            level_id: revision.level.clone(),
            revision: revision.number,
            level: revision.file.clone(),
            seed: self.terms.seed.clone(),
            mode: self.terms.mode,
            started_at: self.terms.created_at,
            actions,
        }
    }
}

impl FromRow<'_, SqliteRow> for SessionTerms {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            revision: row.try_get("revision")?,
            rules_version: row.try_get("rules_version")?,
            purpose: columns::word(row, "purpose")?,
            seed: row.try_get("seed")?,
            seed_chosen: row.try_get("seed_chosen")?,
            mode: columns::word(row, "mode")?,
            turn_seconds: row.try_get("turn_seconds")?,
            invitation: row.try_get("invitation")?,
            rematch_of: row.try_get("rematch_of")?,
            created_at: row.try_get("created_at")?,
            secret_until: row.try_get("secret_until")?,
        })
    }
}

impl FromRow<'_, SqliteRow> for SeatRecord {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let occupant = match (row.try_get::<Option<i64>, _>("key")?, columns::word(row, "bot")?) {
            (Some(_), _) => Occupant::Player(PlayerRecord::from_row(row)?),
            (None, Some(difficulty)) => Occupant::Bot(difficulty),
            (None, None) => Occupant::Anonymous,
        };
        Ok(Self { seat: Seat(row.try_get("seat")?), occupant, taken_at: row.try_get("taken_at")? })
    }
}

impl Reader {
    pub async fn session(&self, id: &str) -> Result<Option<SessionRecord>> {
        let session = sqlx::query(
            "SELECT s.*, (SELECT id FROM sessions WHERE rematch_of = s.key) AS rematch
             FROM sessions s WHERE id = ? AND NOT erased",
        );
        let Some(row) = session.bind(id).fetch_optional(&self.pool).await? else { return Ok(None) };
        let key = row.try_get("key")?;
        let seats = sqlx::query_as(
            "SELECT seat, bot, taken_at, key, id, name
             FROM seats LEFT JOIN players ON key = player WHERE session = ? ORDER BY seat",
        );
        Ok(Some(SessionRecord {
            key,
            terms: SessionTerms::from_row(&row)?,
            seats: seats.bind(key).fetch_all(&self.pool).await?,
            rematch: row.try_get("rematch")?,
        }))
    }

    pub async fn session_by_invitation(&self, code: &str) -> Result<Option<String>> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE invitation = ?");
        Ok(id.bind(code).fetch_optional(&self.pool).await?)
    }

    /// The next few sessions, oldest first. The default key is before them all.
    pub async fn sessions_after(&self, key: SessionKey) -> Result<Vec<(SessionKey, String)>> {
        let ids = sqlx::query_as(
            "SELECT key, id FROM sessions WHERE key > ? AND NOT erased ORDER BY key LIMIT 500",
        );
        Ok(ids.bind(key).fetch_all(&self.pool).await?)
    }

    /// The open contests in which nothing has happened for a turn's time, or else for `idle`.
    pub async fn overdue_contests(&self, now: i64, idle: i64) -> Result<Vec<String>> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM sessions s
             WHERE mode IS NOT NULL AND closed_at IS NULL
               AND ?1 >= coalesce(turn_seconds * 1000, ?2) + coalesce(
                   (SELECT at FROM log WHERE session = s.key ORDER BY number DESC LIMIT 1),
                   created_at)",
        );
        Ok(ids.bind(now).bind(idle).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    pub async fn add_session(
        &self,
        terms: SessionTerms,
        seats: Vec<SeatRecord>,
    ) -> Result<SessionRecord> {
        self.run_directly(move |db| {
            let key = insert_session(db, &terms)?;
            seats.iter().try_for_each(|seat| insert_seat(db, key, seat))?;
            Ok(SessionRecord { key, terms, seats, rematch: None })
        })
        .await
    }

    pub async fn take_seat(&self, session: SessionKey, seat: SeatRecord) -> Result<()> {
        self.run_directly(move |db| insert_seat(db, session, &seat)).await
    }
}

fn insert_session(db: &Connection, new: &SessionTerms) -> rusqlite::Result<SessionKey> {
    let mut insert = db.prepare_cached(
        "INSERT INTO sessions (id, revision, rules_version, seed, seed_chosen, mode, turn_seconds,
                               invitation, rematch_of, created_at, purpose, secret_until)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let key = insert.insert(params![
        new.id,
        new.revision.0,
        new.rules_version,
        new.seed,
        new.seed_chosen,
        new.mode.map(Word),
        new.turn_seconds,
        new.invitation,
        new.rematch_of.map(|key| key.0),
        new.created_at,
        Word(new.purpose),
        new.secret_until,
    ]);
    key.map(SessionKey)
}

fn insert_seat(db: &Connection, session: SessionKey, seat: &SeatRecord) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO seats (session, seat, player, bot, taken_at) VALUES (?, ?, ?, ?, ?)",
    )?;
    let player = seat.occupant.player().map(|player| player.key.0);
    let bot = seat.occupant.bot().map(Word);
    insert.execute(params![session.0, seat.seat.0, player, bot, seat.taken_at]).map(drop)
}
