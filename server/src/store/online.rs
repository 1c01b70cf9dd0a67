//! What online games add to sessions: the lobby, each player's list, and consent to be watched.

use sqlx::FromRow;
use turnstone_shared::api::{LevelId, Purpose, SessionId};
use turnstone_shared::core::game::Seat;

use super::{PlayerKey, Reader, Result, SessionKey, StoredRating, Writer};

/// How many of the newest games the lobby is chosen from.
const LOBBY_CANDIDATES: u32 = 1000;

/// What an online game stores for each of its seats. An empty seat has the default.
#[derive(Clone, Copy, Debug, Default, FromRow)]
pub struct SeatTerms {
    pub allows_watching: bool,
    /// These two are null unless the game is rated, and the last until it has ended.
    pub rating: Option<f64>,
    pub deviation: Option<f64>,
    pub rating_after: Option<f64>,
}

/// An online game, with all that decides who may find it.
#[derive(Clone, Debug, FromRow)]
pub struct OnlineRecord {
    pub id: SessionId,
    pub game: String,
    pub level: LevelId,
    pub level_name: String,
    pub purpose: Purpose,
    pub pace: Option<u32>,
    pub turn_seconds: Option<u32>,
    pub created_at: i64,
    pub listed_until: Option<i64>,
    pub closed_at: Option<i64>,
    pub is_rated: bool,
    /// By seat, without any who have been deleted.
    #[sqlx(skip)]
    pub players: Vec<OnlinePlayer>,
    pub seats_taken: u8,
}

#[derive(Clone, Debug, FromRow)]
pub struct OnlinePlayer {
    pub player: PlayerKey,
    pub name: String,
    pub seat: Seat,
    pub allows_watching: bool,
    pub has_account: bool,
    pub is_suspended: bool,
    #[sqlx(flatten)]
    pub rating: StoredRating,
}

#[derive(FromRow)]
struct OnlineRow {
    #[sqlx(flatten)]
    game: OnlineRecord,
    #[sqlx(flatten)]
    player: OnlinePlayer,
}

/// An [`OnlineRow`] for each player of the sessions whose keys `$chosen` selects, oldest first.
macro_rules! online_rows {
    ($chosen:literal) => {
        concat!(
            "SELECT s.id, levels.game, r.level, r.name AS level_name, purpose, pace, turn_seconds,
                    s.created_at, listed_until, closed_at,
                    EXISTS (SELECT 1 FROM rated_seats WHERE session = s.key) AS is_rated,
                    (SELECT count(*) FROM seats WHERE session = s.key) AS seats_taken,
                    seats.player, players.name, seat, allows_watching,
                    accounts.player IS NOT NULL AS has_account,
                    suspended_at IS NOT NULL AS is_suspended,
                    rating, deviation, volatility, rated_at, games
             FROM (",
            $chosen,
            ") chosen
             CROSS JOIN sessions s ON s.key = chosen.key
             CROSS JOIN revisions r ON r.key = s.revision
             CROSS JOIN levels ON levels.id = r.level
             CROSS JOIN seats ON session = s.key
             CROSS JOIN players ON players.key = seats.player
             LEFT JOIN accounts ON accounts.player = seats.player
             LEFT JOIN player_ratings p ON p.player = seats.player AND p.game = levels.game
             ORDER BY s.key, seat"
        )
    };
}

impl Reader {
    pub async fn online_game(&self, id: &SessionId) -> Result<Option<OnlineRecord>> {
        let rows = sqlx::query_as(online_rows!(
            "SELECT key FROM sessions WHERE id = ? AND mode = 'online' AND NOT erased"
        ));
        Ok(by_game(rows.bind(id).fetch_all(&self.pool).await?).pop())
    }

    /// The open games that might be in the lobby, as challenges or to be watched.
    pub async fn lobby_candidates(&self, now: i64) -> Result<Vec<OnlineRecord>> {
        let rows = sqlx::query_as(online_rows!(
            "SELECT key FROM sessions WHERE mode = 'online' AND closed_at IS NULL
               AND (SELECT count(*) = 1 AND listed_until > ?1 OR sum(allows_watching) = 2
                    FROM seats WHERE session = key)
             ORDER BY key DESC LIMIT ?2"
        ));
        Ok(by_game(rows.bind(now).bind(LOBBY_CANDIDATES).fetch_all(&self.pool).await?))
    }

    /// How many of a player's challenges are still waiting.
    pub async fn open_challenges_of(&self, player: PlayerKey, now: i64) -> Result<u32> {
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM seats CROSS JOIN sessions ON key = seats.session
             WHERE player = ? AND listed_until > ? AND closed_at IS NULL
               AND (SELECT count(*) FROM seats WHERE session = key) = 1",
        );
        Ok(count.bind(player).bind(now).fetch_one(&self.pool).await?)
    }

    /// A player's newest `open` unfinished games, then the last `finished` to end after `since`.
    pub async fn online_games_of(
        &self,
        player: PlayerKey,
        open: u32,
        finished: u32,
        since: i64,
    ) -> Result<Vec<SessionId>> {
        let ids = sqlx::query_scalar(
            "WITH own AS MATERIALIZED (
                 SELECT key, id, closed_at FROM seats CROSS JOIN sessions ON key = session
                 WHERE player = ?1 AND mode = 'online' AND NOT erased)
             SELECT * FROM (SELECT id FROM own WHERE closed_at IS NULL ORDER BY key DESC LIMIT ?2)
             UNION ALL
             SELECT * FROM (
                 SELECT id FROM own
                 WHERE closed_at > ?4 AND (SELECT count(*) FROM seats WHERE session = key) = 2
                 ORDER BY closed_at DESC LIMIT ?3)",
        );
        Ok(ids.bind(player).bind(open).bind(finished).bind(since).fetch_all(&self.pool).await?)
    }

    /// By seat.
    pub async fn seat_terms(&self, session: SessionKey) -> Result<[SeatTerms; 2]> {
        let rows = sqlx::query_as(
            "WITH sides (seat) AS (VALUES (0), (1))
             SELECT coalesce(allows_watching, 0) AS allows_watching, rating, deviation, rating_after
             FROM sides
             LEFT JOIN seats ON seats.session = ?1 AND seats.seat = sides.seat
             LEFT JOIN rated_seats rated ON rated.session = ?1 AND rated.seat = sides.seat
             ORDER BY sides.seat",
        );
        let rows: Vec<SeatTerms> = rows.bind(session).fetch_all(&self.pool).await?;
        Ok(rows.try_into().unwrap_or_default())
    }
}

impl Writer {
    pub async fn allow_watching(
        &self,
        session: SessionKey,
        seat: Seat,
        allows: bool,
    ) -> Result<()> {
        let update =
            sqlx::query("UPDATE seats SET allows_watching = ? WHERE session = ? AND seat = ?");
        self.change(update.bind(allows).bind(session).bind(seat)).await.map(drop)
    }
}

fn by_game(rows: Vec<OnlineRow>) -> Vec<OnlineRecord> {
    let mut games: Vec<OnlineRecord> = Vec::new();
    for OnlineRow { game, player } in rows {
        match games.last_mut().filter(|last| last.id == game.id) {
            Some(last) => last.players.push(player),
            None => games.push(OnlineRecord { players: vec![player], ..game }),
        }
    }
    games
}
