//! Sessions, and who sits in their seats.

use serde::Serialize;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::{InvitationCode, PlayerId, Purpose, SessionId};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::{BotSkill, Mode};
use turnstone_shared::engine::replay::{Entry, Replay, ReplayFormat};

use super::{Append, PlayerKey, PlayerRecord, Reader, Result, RevisionKey, RevisionRecord, Writer};
use crate::scoring::Occasion;

/// Analysts know a session by this number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct SessionKey(pub(super) i64);

/// What is settled when a session is opened.
#[derive(Clone, Debug, FromRow)]
pub struct SessionSetup {
    pub id: SessionId,
    pub revision: RevisionKey,
    pub rules_version: u32,
    pub purpose: Purpose,
    pub seed: String,
    /// Whether a player gave the seed, so that it is no secret.
    pub seed_chosen: bool,
    /// `None` for a puzzle.
    pub mode: Option<Mode>,
    pub turn_seconds: Option<u32>,
    pub invitation: Option<InvitationCode>,
    pub rematch_of: Option<SessionKey>,
    pub created_at: i64,
    /// For a daily, the end of its day.
    #[sqlx(rename = "secret_until")]
    pub day_ends_at: Option<i64>,
}

#[derive(Clone, Debug, FromRow)]
pub struct SessionRecord {
    pub key: SessionKey,
    #[sqlx(flatten)]
    pub setup: SessionSetup,
    /// The seats that are taken.
    #[sqlx(skip)]
    pub seats: Vec<SeatRecord>,
    /// The session that follows this one.
    pub rematch: Option<SessionId>,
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
    Bot(BotSkill),
    /// A player who has since been deleted.
    Anonymous,
}

impl Occupant {
    pub fn player(&self) -> Option<&PlayerRecord> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub fn bot(&self) -> Option<BotSkill> {
        if let Self::Bot(skill) = *self { Some(skill) } else { None }
    }
}

impl SessionRecord {
    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.iter().find(|taken| taken.seat == seat).map(|taken| &taken.occupant)
    }

    pub fn bot_in(&self, seat: Seat) -> Option<BotSkill> {
        self.occupant(seat)?.bot()
    }

    /// The skill of the bot in the first seat that has one.
    pub fn bot(&self) -> Option<BotSkill> {
        self.seats.iter().find_map(|taken| taken.occupant.bot())
    }

    /// Entries to follow the first `after` of this session's log.
    pub fn append(&self, after: u32, entries: Vec<Entry>, closes: bool) -> Append {
        let occasion = Occasion {
            purpose: self.setup.purpose,
            mode: self.setup.mode,
            is_seed_chosen: self.setup.seed_chosen,
            day_ends_at: self.setup.day_ends_at,
            is_bot: [Seat::FIRST, Seat::SECOND].map(|seat| self.bot_in(seat).is_some()),
        };
        Append { session: self.key, occasion, after, entries, closes }
    }

    pub fn replay(&self, revision: &RevisionRecord, actions: Vec<Entry>) -> Replay {
        Replay {
            format: ReplayFormat::First,
            game: revision.game.clone(),
            rules_version: self.setup.rules_version,
            level_id: revision.level.clone(),
            revision: revision.number,
            level: revision.file.clone(),
            seed: self.setup.seed.clone(),
            mode: self.setup.mode,
            started_at: self.setup.created_at,
            actions,
        }
    }
}

/// `key`, `id` and `name` are its player's, and null without one.
#[derive(FromRow)]
struct SeatRow {
    seat: Seat,
    bot: Option<BotSkill>,
    taken_at: i64,
    key: Option<PlayerKey>,
    id: Option<PlayerId>,
    name: Option<String>,
}

impl From<SeatRow> for SeatRecord {
    fn from(row: SeatRow) -> Self {
        let occupant = match (row.key, row.id, row.name) {
            (Some(key), Some(id), Some(name)) => Occupant::Player(PlayerRecord { key, id, name }),
            _ => row.bot.map_or(Occupant::Anonymous, Occupant::Bot),
        };
        Self { seat: row.seat, occupant, taken_at: row.taken_at }
    }
}

impl Reader {
    pub async fn session(&self, id: &SessionId) -> Result<Option<SessionRecord>> {
        let session = sqlx::query_as::<_, SessionRecord>(
            "SELECT s.*, (SELECT id FROM sessions WHERE rematch_of = s.key) AS rematch
             FROM sessions s WHERE id = ? AND NOT erased",
        );
        let Some(session) = session.bind(id).fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let seats = sqlx::query_as::<_, SeatRow>(
            "SELECT seat, bot, taken_at, key, id, name
             FROM seats LEFT JOIN players ON key = player WHERE session = ? ORDER BY seat",
        );
        let seats = seats.bind(session.key).fetch_all(&self.pool).await?;
        Ok(Some(SessionRecord { seats: seats.into_iter().map(Into::into).collect(), ..session }))
    }

    pub async fn session_by_invitation(&self, code: &InvitationCode) -> Result<Option<SessionId>> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE invitation = ?");
        Ok(id.bind(code).fetch_optional(&self.pool).await?)
    }

    /// The next few sessions, oldest first. The default key is before them all.
    pub async fn sessions_after(&self, key: SessionKey) -> Result<Vec<(SessionKey, SessionId)>> {
        let ids = sqlx::query_as(
            "SELECT key, id FROM sessions WHERE key > ? AND NOT erased ORDER BY key LIMIT 500",
        );
        Ok(ids.bind(key).fetch_all(&self.pool).await?)
    }

    /// The open contests in which nothing has happened for a turn's time, or else for `idle`.
    pub async fn overdue_contests(&self, now: i64, idle: i64) -> Result<Vec<SessionId>> {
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
        setup: SessionSetup,
        seats: Vec<SeatRecord>,
    ) -> Result<SessionRecord> {
        self.run(move |db| {
            Box::pin(async move {
                let key = insert_session(db, &setup).await?;
                for seat in &seats {
                    insert_seat(db, key, seat).await?;
                }
                Ok(SessionRecord { key, setup, seats, rematch: None })
            })
        })
        .await
    }

    pub async fn take_seat(&self, session: SessionKey, seat: SeatRecord) -> Result<()> {
        self.run(move |db| Box::pin(async move { insert_seat(db, session, &seat).await })).await
    }
}

async fn insert_session(db: &mut SqliteConnection, new: &SessionSetup) -> sqlx::Result<SessionKey> {
    let insert = sqlx::query(
        "UPDATE authored_levels SET plays = plays + 1 WHERE published = ?2 AND ?11 = 'play';
         INSERT INTO sessions (id, revision, rules_version, seed, seed_chosen, mode, turn_seconds,
                               invitation, rematch_of, created_at, purpose, secret_until)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
    )
    .bind(&new.id)
    .bind(new.revision)
    .bind(new.rules_version)
    .bind(&new.seed)
    .bind(new.seed_chosen)
    .bind(new.mode)
    .bind(new.turn_seconds)
    .bind(&new.invitation)
    .bind(new.rematch_of)
    .bind(new.created_at)
    .bind(new.purpose)
    .bind(new.day_ends_at);
    Ok(SessionKey(insert.execute(db).await?.last_insert_rowid()))
}

/// Opening a level is an attempt even without a move, so analytics is told of each person.
async fn insert_seat(
    db: &mut SqliteConnection,
    session: SessionKey,
    seat: &SeatRecord,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO seats (session, seat, player, bot, taken_at) VALUES (?1, ?2, ?3, ?4, ?5);
         INSERT INTO session_changes (session) SELECT ?1 WHERE ?3 IS NOT NULL",
    )
    .bind(session)
    .bind(seat.seat)
    .bind(seat.occupant.player().map(|player| player.key))
    .bind(seat.occupant.bot())
    .bind(seat.taken_at)
    .execute(db)
    .await
    .map(drop)
}
