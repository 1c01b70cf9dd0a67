//! Players' ratings, and what each rated game did to them.

use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::{Purpose, SessionId};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::Mode;

use super::{PlayerKey, Reader, Result, SessionKey, Writer, training};
use crate::scoring::{self, Glicko, Outcome};

/// A row of `player_ratings`, or else nulls, as an outer join gives for a newcomer.
#[derive(Clone, Copy, Debug, Default, FromRow)]
pub struct StoredRating {
    rating: Option<f64>,
    deviation: Option<f64>,
    volatility: Option<f64>,
    rated_at: Option<i64>,
    games: Option<u32>,
}

impl StoredRating {
    pub fn at(self, time: i64) -> Glicko {
        let stored = || {
            let rating = Glicko {
                rating: self.rating?,
                deviation: self.deviation?,
                volatility: self.volatility?,
            };
            Some(scoring::after_absence(rating, time - self.rated_at?))
        };
        stored().unwrap_or_default()
    }

    pub fn games(self) -> u32 {
        self.games.unwrap_or(0)
    }

    /// Once one more game has led to this rating.
    pub(super) fn after_game(self, rating: Glicko, time: i64) -> Self {
        Self {
            rating: Some(rating.rating),
            deviation: Some(rating.deviation),
            volatility: Some(rating.volatility),
            rated_at: Some(time),
            games: Some(self.games() + 1),
        }
    }
}

#[derive(FromRow)]
struct StartingSeat {
    session: SessionKey,
    seat: Seat,
    mode: Option<Mode>,
    purpose: Purpose,
    has_account: bool,
    #[sqlx(flatten)]
    stored: StoredRating,
}

#[derive(FromRow)]
struct FinishedSeat {
    seat: Seat,
    /// `None` once they have been deleted.
    player: Option<PlayerKey>,
    game: String,
    #[sqlx(try_from = "&'a str")]
    outcome: Outcome,
    ended_at: i64,
    seat_rating: f64,
    seat_deviation: f64,
    #[sqlx(flatten)]
    stored: StoredRating,
}

impl FinishedSeat {
    /// A player who has been deleted counts as what their seat last recorded.
    fn rating_before(&self) -> Glicko {
        if self.player.is_some() {
            return self.stored.at(self.ended_at);
        }
        Glicko { rating: self.seat_rating, deviation: self.seat_deviation, ..Glicko::default() }
    }
}

impl Reader {
    pub async fn player_rating(&self, player: PlayerKey, game: &str) -> Result<StoredRating> {
        let row = sqlx::query_as("SELECT * FROM player_ratings WHERE player = ? AND game = ?");
        Ok(row.bind(player).bind(game).fetch_optional(&self.pool).await?.unwrap_or_default())
    }
}

impl Writer {
    /// Works out every rating again from the results, in their order. Returns how many online games
    /// that was, and how many tries at training.
    pub async fn rebuild_player_ratings(&self) -> Result<(usize, usize)> {
        self.run(|db| {
            Box::pin(async move { Ok((rebuild(db).await?, training::ratings::rebuild(db).await?)) })
        })
        .await
    }
}

async fn rebuild(db: &mut SqliteConnection) -> sqlx::Result<usize> {
    let sessions = sqlx::query_scalar(
        "DELETE FROM player_ratings;
         SELECT session FROM rated_seats CROSS JOIN results USING (session, seat)
         WHERE seat = 0 ORDER BY entry",
    );
    let sessions: Vec<SessionKey> = sessions.fetch_all(&mut *db).await?;
    for &session in &sessions {
        finish_game(db, session).await?;
    }
    Ok(sessions.len())
}

/// Settles whether a game is rated, as its last seat is taken. Nothing later changes that.
pub(super) async fn start_game(
    db: &mut SqliteConnection,
    session: &SessionId,
    now: i64,
) -> sqlx::Result<()> {
    let seats = sqlx::query_as(
        "SELECT session, seat, mode, purpose, accounts.player IS NOT NULL AS has_account,
                rating, deviation, volatility, rated_at, games
         FROM sessions s
         CROSS JOIN revisions r ON r.key = s.revision
         CROSS JOIN levels ON levels.id = r.level
         CROSS JOIN seats ON session = s.key
         LEFT JOIN accounts ON accounts.player = seats.player
         LEFT JOIN player_ratings p ON p.player = seats.player AND p.game = levels.game
         WHERE s.id = ?",
    );
    let seats: Vec<StartingSeat> = seats.bind(session).fetch_all(&mut *db).await?;
    let [first, second] = &seats[..] else { return Ok(()) };
    if !scoring::is_rated(first.mode, first.purpose, [first.has_account, second.has_account]) {
        return Ok(());
    }
    for StartingSeat { session, seat, stored, .. } in seats {
        let Glicko { rating, deviation, .. } = stored.at(now);
        let insert = sqlx::query("INSERT INTO rated_seats VALUES (?, ?, ?, ?, NULL)");
        insert.bind(session).bind(seat).bind(rating).bind(deviation).execute(&mut *db).await?;
    }
    Ok(())
}

/// Rates the players of a game whose results are stored, if it is a rated one.
pub(super) async fn finish_game(
    db: &mut SqliteConnection,
    session: SessionKey,
) -> sqlx::Result<()> {
    let seats = sqlx::query_as(
        "SELECT seats.seat, seats.player, levels.game, outcome, closed_at AS ended_at,
                rated.rating AS seat_rating, rated.deviation AS seat_deviation,
                p.rating, p.deviation, volatility, rated_at, games
         FROM rated_seats rated
         CROSS JOIN seats USING (session, seat)
         CROSS JOIN results USING (session, seat)
         CROSS JOIN sessions s ON s.key = rated.session
         CROSS JOIN revisions r ON r.key = s.revision
         CROSS JOIN levels ON levels.id = r.level
         LEFT JOIN player_ratings p ON p.player = seats.player AND p.game = levels.game
         WHERE rated.session = ?",
    );
    let seats: Vec<FinishedSeat> = seats.bind(session).fetch_all(&mut *db).await?;
    let [first, second] = &seats[..] else { return Ok(()) };
    rate_seat(db, session, first, second).await?;
    rate_seat(db, session, second, first).await
}

async fn rate_seat(
    db: &mut SqliteConnection,
    session: SessionKey,
    own: &FinishedSeat,
    opponent: &FinishedSeat,
) -> sqlx::Result<()> {
    let Some(player) = own.player else { return Ok(()) };
    let before = own.rating_before();
    let after = scoring::after_game(before, opponent.rating_before(), own.outcome);
    sqlx::query(
        "UPDATE rated_seats SET rating = ?, deviation = ?, rating_after = ?
         WHERE session = ? AND seat = ?",
    )
    .bind(before.rating)
    .bind(before.deviation)
    .bind(after.rating)
    .bind(session)
    .bind(own.seat)
    .execute(&mut *db)
    .await?;
    save(db, player, &own.game, own.stored.after_game(after, own.ended_at)).await
}

pub(super) async fn save(
    db: &mut SqliteConnection,
    player: PlayerKey,
    game: &str,
    stored: StoredRating,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT OR REPLACE INTO player_ratings
             (player, game, rating, deviation, volatility, games, rated_at)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
    )
    .bind(player)
    .bind(game)
    .bind(stored.rating)
    .bind(stored.deviation)
    .bind(stored.volatility)
    .bind(stored.games)
    .bind(stored.rated_at)
    .execute(db)
    .await
    .map(drop)
}
