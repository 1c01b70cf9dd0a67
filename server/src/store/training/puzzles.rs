//! The pool of puzzles.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::LevelId;

use super::needs_mechanic;
use crate::scoring::training::{self, Candidate};
use crate::store::{NewRevision, PlayerKey, Reader, Result, RevisionKey, Tenure, Writer, levels};

pub struct NewPuzzle {
    pub revision: NewRevision,
    pub mechanics: Vec<String>,
    pub estimate: f64,
}

#[derive(FromRow)]
pub struct PuzzleRecord {
    pub revision: RevisionKey,
    rating: f64,
    #[sqlx(json)]
    mechanics: Vec<String>,
}

impl Candidate for PuzzleRecord {
    fn rating(&self) -> f64 {
        self.rating
    }

    fn mechanics(&self) -> &[String] {
        &self.mechanics
    }
}

impl Reader {
    pub async fn puzzle(&self, level: &LevelId) -> Result<Option<RevisionKey>> {
        let key = sqlx::query_scalar(
            "SELECT revision FROM revisions CROSS JOIN training_puzzles ON revision = key
             WHERE level = ?",
        );
        Ok(key.bind(level).fetch_optional(&self.pool).await?)
    }

    /// The puzzles nearest a rating that a player has neither been served nor seen in a replay.
    pub async fn unseen_puzzles(
        &self,
        player: PlayerKey,
        game: &str,
        mechanic: Option<&str>,
        aim: f64,
    ) -> Result<Vec<PuzzleRecord>> {
        let nearest = sqlx::query_as(concat!(
            "SELECT revision, rating, mechanics FROM training_puzzles z
             WHERE game = ?2 AND revision NOT IN (
                 SELECT revision FROM seats CROSS JOIN training_tries USING (session)
                 WHERE player = ?1
                 UNION ALL
                 SELECT key FROM unranked CROSS JOIN revisions USING (level) WHERE player = ?1)
               AND",
            needs_mechanic!(),
            "ORDER BY abs(rating - ?4), revision LIMIT ?5"
        ));
        let nearest = nearest.bind(player).bind(game).bind(mechanic).bind(aim);
        Ok(nearest.bind(training::CANDIDATES).fetch_all(&self.pool).await?)
    }

    /// The puzzles in the band of a rating that nobody has been served.
    pub async fn unserved_puzzles(&self, game: &str, rating: f64) -> Result<Vec<PuzzleRecord>> {
        let unserved = sqlx::query_as(
            "SELECT revision, rating, mechanics FROM training_puzzles z
             WHERE game = ? AND rating >= ? AND rating < ?
               AND NOT EXISTS (SELECT 1 FROM training_tries WHERE revision = z.revision)",
        );
        let (least, beyond) = training::band(rating);
        Ok(unserved.bind(game).bind(least).bind(beyond).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Passes over any that is stored already. Returns the revisions of the others.
    pub async fn add_puzzles(&self, puzzles: Vec<NewPuzzle>, now: i64) -> Result<Vec<RevisionKey>> {
        let bytes = puzzles.iter().map(|puzzle| puzzle.revision.file.get().len()).sum();
        self.run_sized(bytes, move |db| {
            Box::pin(async move {
                let ids: Vec<_> = puzzles.iter().map(|it| it.revision.level.clone()).collect();
                let stored = sqlx::query_scalar(
                    "SELECT levels.id FROM json_each(?) CROSS JOIN levels ON levels.id = value",
                );
                let stored: Vec<LevelId> = stored.bind(AsJson(ids)).fetch_all(&mut *db).await?;
                let mut added = Vec::new();
                for puzzle in puzzles {
                    if stored.contains(&puzzle.revision.level) {
                        continue;
                    }
                    let key = levels::insert(db, &puzzle.revision, Tenure::Lasting, now).await?;
                    let start = training::untried_puzzle(puzzle.estimate);
                    sqlx::query("INSERT INTO training_puzzles VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6)")
                        .bind(key)
                        .bind(puzzle.revision.game.id)
                        .bind(AsJson(puzzle.mechanics))
                        .bind(start.rating)
                        .bind(start.deviation)
                        .bind(start.volatility)
                        .execute(&mut *db)
                        .await?;
                    added.push(key);
                }
                Ok(added)
            })
        })
        .await
    }
}
