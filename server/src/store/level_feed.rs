//! What analytics shows of levels that no session's log tells it: packs, and puzzles' ratings.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{CollectionId, LevelId, Rating};

use super::{Reader, Result};

#[derive(FromRow)]
pub struct RatedPuzzle {
    pub level: LevelId,
    pub number: u32,
    pub game: String,
    pub name: String,
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
    pub rating: f64,
}

#[derive(FromRow)]
pub struct PackedLevel {
    pub pack: CollectionId,
    pub pack_name: String,
    /// From 1.
    pub place: u32,
    pub level: LevelId,
    pub name: String,
}

impl Reader {
    /// The puzzles of training that someone has finished a try at.
    pub async fn rated_puzzles(&self) -> Result<Vec<RatedPuzzle>> {
        let puzzles = sqlx::query_as(
            "SELECT level, number, game, name, par, difficulty, rating
             FROM training_puzzles z CROSS JOIN revisions r ON r.key = z.revision
             WHERE EXISTS (SELECT 1 FROM training_tries
                           WHERE revision = z.revision AND won IS NOT NULL)",
        );
        Ok(puzzles.fetch_all(&self.pool).await?)
    }

    /// The listed packs, as a stranger sees them.
    pub async fn packed_levels(&self, shipped: &[&LevelId]) -> Result<Vec<PackedLevel>> {
        let levels = sqlx::query_as(
            "SELECT c.id AS pack, c.name AS pack_name, held.level,
                    row_number() OVER (PARTITION BY c.id ORDER BY position) AS place,
                    (SELECT name FROM revisions r WHERE r.level = held.level
                       AND r.key = coalesce(l.published, r.key) ORDER BY number DESC) AS name
             FROM collections c CROSS JOIN players p ON p.key = owner
             CROSS JOIN collection_levels held ON collection = c.id
             LEFT JOIN authored_levels l ON l.level = held.level
             WHERE listed_at IS NOT NULL AND c.hidden_at IS NULL AND suspended_at IS NULL
               AND (EXISTS (SELECT 1 FROM listed_levels WHERE level = held.level)
                    OR +held.level IN (SELECT value FROM json_each(?)))",
        );
        Ok(levels.bind(AsJson(shipped)).fetch_all(&self.pool).await?)
    }
}
