//! What a player's page shows that nothing else reads, and who may see it.

use sqlx::FromRow;
use turnstone_shared::api::PlayerId;
use turnstone_shared::engine::contest::BotSkill;

use super::{PlayerKey, PlayerRecord, Reader, Result, Writer};

#[derive(FromRow)]
pub struct ProfileOwner {
    #[sqlx(flatten)]
    pub player: PlayerRecord,
    pub is_shared: bool,
    pub is_suspended: bool,
}

/// How a player's contests of one game against one kind of opponent have ended.
#[derive(FromRow)]
pub struct TallyRecord {
    pub game: String,
    pub against: Option<BotSkill>,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(FromRow)]
pub struct RatingRecord {
    pub at: i64,
    pub rating: f64,
}

impl Reader {
    pub async fn profile_owner(&self, id: &PlayerId) -> Result<Option<ProfileOwner>> {
        let owner = sqlx::query_as(
            "SELECT key, id, name, profile_shared_at IS NOT NULL AS is_shared,
                    suspended_at IS NOT NULL AS is_suspended
             FROM players WHERE id = ?",
        );
        Ok(owner.bind(id).fetch_optional(&self.pool).await?)
    }

    /// A challenge that nobody took has no other seat, and so no part in it.
    pub async fn contest_tallies(&self, player: PlayerKey) -> Result<Vec<TallyRecord>> {
        let tallies = sqlx::query_as(
            "SELECT game, other.bot AS against, sum(outcome = 'won') AS won,
                    sum(outcome = 'draw') AS drawn, sum(outcome = 'lost') AS lost
             FROM seats own
             CROSS JOIN seats other ON other.session = own.session AND other.seat <> own.seat
             CROSS JOIN results ON results.session = own.session AND results.seat = own.seat
             CROSS JOIN sessions s ON s.key = own.session
             CROSS JOIN revisions r ON r.key = s.revision
             CROSS JOIN levels ON levels.id = r.level
             WHERE own.player = ? AND counts_for <> 'nothing' AND purpose <> 'test'
             GROUP BY game, against",
        );
        Ok(tallies.bind(player).fetch_all(&self.pool).await?)
    }

    /// The player's rating after each of their rated online games, in order.
    pub async fn online_ratings(&self, player: PlayerKey, game: &str) -> Result<Vec<RatingRecord>> {
        let ratings = sqlx::query_as(
            "SELECT closed_at AS at, rating_after AS rating
             FROM seats
             CROSS JOIN rated_seats USING (session, seat)
             CROSS JOIN results USING (session, seat)
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN revisions r ON r.key = s.revision
             CROSS JOIN levels ON levels.id = r.level
             WHERE player = ? AND game = ? AND rating_after IS NOT NULL ORDER BY entry",
        );
        Ok(ratings.bind(player).bind(game).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// `None` makes it private again.
    pub async fn share_profile(&self, player: PlayerKey, since: Option<i64>) -> Result<()> {
        let update = sqlx::query("UPDATE players SET profile_shared_at = ? WHERE key = ?");
        self.change(update.bind(since).bind(player)).await.map(drop)
    }
}
