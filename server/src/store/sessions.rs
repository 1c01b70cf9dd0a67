//! Sessions, and who sits in their seats.

use serde::Serialize;
use sqlx::types::Json as AsJson;
use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::{InvitationCode, PlayerId, Purpose, SessionId};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::{BotSkill, Mode};
use turnstone_shared::engine::replay::{Entry, Replay, ReplayFormat};

use super::{
    Append, PlayerKey, PlayerRecord, Reader, Result, RevisionKey, RevisionRecord, SeatTerms,
    Writer, player_ratings,
};
use crate::scoring::Occasion;

/// Analysts know a session by this number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, sqlx::Type)]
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
    /// The seconds that an online player has for a move, before the other may claim the win.
    pub pace: Option<u32>,
    pub invitation: Option<InvitationCode>,
    /// For a challenge in the lobby, when it lapses if nobody has taken it.
    pub listed_until: Option<i64>,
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
    /// By seat. Only an online game has any but the default.
    #[sqlx(skip)]
    pub terms: [SeatTerms; 2],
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

    pub fn terms_of(&self, seat: Seat) -> SeatTerms {
        self.terms[usize::from(seat.0)]
    }

    pub fn bot_in(&self, seat: Seat) -> Option<BotSkill> {
        self.occupant(seat)?.bot()
    }

    /// The skill of the bot in the first seat that has one.
    pub fn bot(&self) -> Option<BotSkill> {
        self.seats.iter().find_map(|taken| taken.occupant.bot())
    }

    pub fn occasion(&self) -> Occasion {
        Occasion {
            purpose: self.setup.purpose,
            mode: self.setup.mode,
            is_seed_chosen: self.setup.seed_chosen,
            day_ends_at: self.setup.day_ends_at,
            is_bot: [Seat::FIRST, Seat::SECOND].map(|seat| self.bot_in(seat).is_some()),
        }
    }

    /// Entries to follow the first `after` of this session's log.
    pub fn append(&self, after: u32, entries: Vec<Entry>, closes: bool) -> Append {
        Append { session: self.key, occasion: self.occasion(), after, entries, closes }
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
        let Some(mut session) = session.bind(id).fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let seats = sqlx::query_as::<_, SeatRow>(
            "SELECT seat, bot, taken_at, key, id, name
             FROM seats LEFT JOIN players ON key = player WHERE session = ? ORDER BY seat",
        );
        let seats = seats.bind(session.key).fetch_all(&self.pool).await?;
        session.seats = seats.into_iter().map(Into::into).collect();
        if session.setup.mode == Some(Mode::Online) {
            session.terms = self.seat_terms(session.key).await?;
        }
        Ok(Some(session))
    }

    /// Whether the id is taken, even by a session that has been erased.
    pub async fn has_session(&self, id: &SessionId) -> Result<bool> {
        let exists = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM sessions WHERE id = ?)");
        Ok(exists.bind(id).fetch_one(&self.pool).await?)
    }

    pub async fn session_by_invitation(&self, code: &InvitationCode) -> Result<Option<SessionId>> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE invitation = ?");
        Ok(id.bind(code).fetch_optional(&self.pool).await?)
    }

    pub async fn session_id(&self, key: SessionKey) -> Result<SessionId> {
        let id = sqlx::query_scalar("SELECT id FROM sessions WHERE key = ?");
        Ok(id.bind(key).fetch_one(&self.pool).await?)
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
               AND (?1 >= coalesce(turn_seconds * 1000, ?2) + coalesce(
                        (SELECT at FROM log WHERE session = s.key ORDER BY number DESC LIMIT 1),
                        created_at)
                    OR ?1 >= listed_until
                       AND (SELECT count(*) FROM seats WHERE session = s.key) = 1)",
        );
        Ok(ids.bind(now).bind(idle).fetch_all(&self.pool).await?)
    }
}

/// Takes the seats in `?2`, each a [`seat_row`], of the session whose id is `?1`. Opening a level is
/// an attempt even without a move, so analytics is told of each person.
macro_rules! take_seats {
    () => {
        "INSERT INTO seats (session, seat, player, bot, taken_at)
         SELECT s.key, value ->> 0, value ->> 1, value ->> 2, value ->> 3
         FROM sessions s CROSS JOIN json_each(?2) WHERE s.id = ?1;
         INSERT INTO session_changes (session)
         SELECT s.key FROM sessions s CROSS JOIN json_each(?2)
         WHERE s.id = ?1 AND value ->> 1 IS NOT NULL"
    };
}

impl Writer {
    pub async fn add_session(
        &self,
        setup: SessionSetup,
        seats: Vec<SeatRecord>,
    ) -> Result<SessionRecord> {
        self.run(move |db| Box::pin(insert(db, setup, seats))).await
    }

    /// Makes a session nobody's rematch, so that the one before it can have another.
    pub async fn detach_rematch(&self, rematch: SessionKey) -> Result<()> {
        let update = sqlx::query("UPDATE sessions SET rematch_of = NULL WHERE key = ?");
        self.change(update.bind(rematch)).await.map(drop)
    }

    /// Fills the seat that an online game was waiting for.
    pub async fn take_seat(&self, session: &SessionId, seat: &SeatRecord) -> Result<()> {
        let insert = sqlx::query(take_seats!()).bind(session).bind(AsJson([seat_row(seat)]));
        let session = session.clone();
        let now = seat.taken_at;
        self.run(move |db| {
            Box::pin(async move {
                insert.execute(&mut *db).await?;
                player_ratings::start_game(db, &session, now).await
            })
        })
        .await
    }
}

/// In one query, since every move that is waiting to be stored waits for this too.
pub(super) async fn insert(
    db: &mut SqliteConnection,
    setup: SessionSetup,
    seats: Vec<SeatRecord>,
) -> sqlx::Result<SessionRecord> {
    let insert = sqlx::query_scalar(concat!(
        "INSERT INTO sessions (id, revision, purpose, rules_version, seed, seed_chosen, mode,
                               turn_seconds, invitation, rematch_of, created_at, secret_until,
                               pace, listed_until)
         VALUES (?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15) RETURNING key;
         UPDATE authored_levels SET plays = plays + 1 WHERE published = ?3 AND ?4 = 'play';
         INSERT INTO training_tries (session, revision, is_rated)
         SELECT key, ?3, ?4 = 'training' FROM sessions
         WHERE ?4 IN ('training', 'review') AND id = ?1;",
        take_seats!()
    ))
    .bind(setup.id.clone())
    .bind(AsJson(seats.iter().map(seat_row).collect::<Vec<_>>()))
    .bind(setup.revision)
    .bind(setup.purpose)
    .bind(setup.rules_version)
    .bind(setup.seed.clone())
    .bind(setup.seed_chosen)
    .bind(setup.mode)
    .bind(setup.turn_seconds)
    .bind(setup.invitation.clone())
    .bind(setup.rematch_of)
    .bind(setup.created_at)
    .bind(setup.day_ends_at)
    .bind(setup.pace)
    .bind(setup.listed_until);
    // `fetch_one` would stop at the first row, before the other statements.
    let keys: Vec<SessionKey> = insert.fetch_all(db).await?;
    let key = keys.into_iter().next().ok_or(sqlx::Error::RowNotFound)?;
    Ok(SessionRecord { key, setup, seats, terms: Default::default(), rematch: None })
}

fn seat_row(taken: &SeatRecord) -> (Seat, Option<i64>, Option<BotSkill>, i64) {
    let player = taken.occupant.player().map(|player| player.key.0);
    (taken.seat, player, taken.occupant.bot(), taken.taken_at)
}
