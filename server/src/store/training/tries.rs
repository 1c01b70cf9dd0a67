//! Reading a player's tries.

use sqlx::FromRow;
use turnstone_shared::api::{LevelId, Purpose, SessionId};

use super::{needs_mechanic, own_tries};
use crate::store::{PlayerKey, Reader, Result, RevisionKey, SessionKey};

#[derive(FromRow)]
pub struct TryRecord {
    pub id: SessionId,
    pub purpose: Purpose,
    pub is_rated: bool,
    #[sqlx(json)]
    pub mechanics: Vec<String>,
    /// As it was before a rated try, and otherwise as it is.
    pub puzzle_rating: f64,
    /// The rest is `None` until the try is decided.
    pub won: Option<bool>,
    pub entries: Option<u32>,
    pub rating: Option<f64>,
    pub deviation: Option<f64>,
    pub rating_after: Option<f64>,
}

#[derive(FromRow)]
pub struct RatedTry {
    pub decided_at: i64,
    pub won: bool,
    pub rating_after: f64,
    #[sqlx(json)]
    pub mechanics: Vec<String>,
}

/// A puzzle that a player missed at their latest try.
#[derive(FromRow)]
pub struct MissedPuzzle {
    pub revision: RevisionKey,
    pub misses: u32,
    pub missed_at: i64,
}

/// What a player has had to do with a puzzle.
#[derive(Clone, Copy, Debug, Default, FromRow)]
pub struct Acquaintance {
    pub was_served: bool,
    /// Whether they have a rated try at it that has yet to be decided.
    pub is_at_stake: bool,
}

macro_rules! select_try {
    () => {
        "SELECT (SELECT id FROM sessions WHERE key = t.session) AS id,
                (SELECT purpose FROM sessions WHERE key = t.session) AS purpose,
                is_rated, mechanics, coalesce(puzzle_rating, z.rating) AS puzzle_rating,
                won, entries, t.rating, t.deviation, rating_after"
    };
}

impl Reader {
    /// `None` unless the session is a try, and this player's.
    pub async fn training_try(
        &self,
        player: PlayerKey,
        session: SessionKey,
    ) -> Result<Option<TryRecord>> {
        let found = sqlx::query_as(concat!(select_try!(), own_tries!(), "AND seats.session = ?2"));
        Ok(found.bind(player).bind(session).fetch_optional(&self.pool).await?)
    }

    /// A player's undecided tries at a game, any rated one first, and then their latest others.
    pub async fn latest_tries(
        &self,
        player: PlayerKey,
        game: &str,
        most: u32,
    ) -> Result<Vec<TryRecord>> {
        let tries = sqlx::query_as(concat!(
            select_try!(),
            own_tries!(),
            "AND game = ?2
             ORDER BY won IS NULL AND is_rated DESC, won IS NULL DESC, t.session DESC LIMIT ?3"
        ));
        Ok(tries.bind(player).bind(game).bind(most).fetch_all(&self.pool).await?)
    }

    pub async fn undecided_try(
        &self,
        player: PlayerKey,
        puzzle: RevisionKey,
    ) -> Result<Option<SessionId>> {
        let id = sqlx::query_scalar(concat!(
            "SELECT (SELECT id FROM sessions WHERE key = t.session)",
            own_tries!(),
            "AND t.revision = ?2 AND won IS NULL ORDER BY is_rated DESC, t.session DESC LIMIT 1"
        ));
        Ok(id.bind(player).bind(puzzle).fetch_optional(&self.pool).await?)
    }

    /// In the order in which they were decided.
    pub async fn rated_tries(&self, player: PlayerKey, game: &str) -> Result<Vec<RatedTry>> {
        let tries = sqlx::query_as(concat!(
            "SELECT decided_at, won, rating_after, mechanics",
            own_tries!(),
            "AND game = ?2 AND is_rated AND won IS NOT NULL ORDER BY log_end, hint"
        ));
        Ok(tries.bind(player).bind(game).fetch_all(&self.pool).await?)
    }

    /// The one that has waited longest comes first.
    pub async fn missed_puzzles(
        &self,
        player: PlayerKey,
        game: &str,
        mechanic: Option<&str>,
    ) -> Result<Vec<MissedPuzzle>> {
        // Beside a lone `max`, SQLite takes the bare columns from the row that has the greatest.
        let missed = sqlx::query_as(concat!(
            "SELECT t.revision, sum(NOT won) AS misses, decided_at AS missed_at, max(t.session)",
            own_tries!(),
            "AND game = ?2 AND won IS NOT NULL AND",
            needs_mechanic!(),
            "GROUP BY t.revision HAVING NOT won ORDER BY log_end, hint"
        ));
        Ok(missed.bind(player).bind(game).bind(mechanic).fetch_all(&self.pool).await?)
    }

    /// Of the puzzles that a player has tried, the one that they have not for longest.
    pub async fn longest_untried(
        &self,
        player: PlayerKey,
        game: &str,
        mechanic: Option<&str>,
    ) -> Result<Option<RevisionKey>> {
        let oldest = sqlx::query_scalar(concat!(
            "SELECT t.revision",
            own_tries!(),
            "AND game = ?2 AND",
            needs_mechanic!(),
            "GROUP BY t.revision ORDER BY max(t.session) LIMIT 1"
        ));
        Ok(oldest.bind(player).bind(game).bind(mechanic).fetch_optional(&self.pool).await?)
    }

    pub async fn acquaintance(&self, player: PlayerKey, level: &LevelId) -> Result<Acquaintance> {
        let found = sqlx::query_as(concat!(
            "SELECT count(*) > 0 AS was_served,
                    count(*) FILTER (WHERE is_rated AND won IS NULL) > 0 AS is_at_stake",
            own_tries!(),
            "AND t.revision IN (SELECT key FROM revisions WHERE level = ?2)"
        ));
        Ok(found.bind(player).bind(level).fetch_one(&self.pool).await?)
    }

    /// Whether a session is a rated try that has yet to be decided.
    pub async fn is_try_at_stake(&self, session: SessionKey) -> Result<bool> {
        let exists = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM training_tries
                            WHERE session = ? AND is_rated AND won IS NULL)",
        );
        Ok(exists.bind(session).fetch_one(&self.pool).await?)
    }
}
