//! Finding and replacing difficulties that an earlier method worked out.

use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::Rating;
use turnstone_shared::engine::search::Estimate;

use super::{Reader, Result, RevisionKey, Writer, feed};

#[derive(FromRow)]
pub struct OutdatedRating {
    pub key: RevisionKey,
    pub proof: String,
}

impl Reader {
    /// The newest one, among the revisions that are older than `before`.
    pub async fn outdated_rating(
        &self,
        before: Option<RevisionKey>,
    ) -> Result<Option<OutdatedRating>> {
        let newest = sqlx::query_as(
            "SELECT key, proof FROM revisions
             WHERE key < ? AND estimate_version < ? AND proof IS NOT NULL
             ORDER BY key DESC LIMIT 1",
        );
        let before = before.unwrap_or(RevisionKey(i64::MAX));
        Ok(newest.bind(before).bind(Estimate::VERSION).fetch_optional(&self.pool).await?)
    }
}

impl Writer {
    /// Leaves alone a revision that has been published with a new proof meanwhile.
    pub async fn replace_rating(&self, key: RevisionKey, rating: Option<Rating>) -> Result<()> {
        self.run(move |db| Box::pin(replace(db, key, rating))).await
    }
}

async fn replace(
    db: &mut SqliteConnection,
    key: RevisionKey,
    rating: Option<Rating>,
) -> sqlx::Result<()> {
    let par =
        sqlx::query_scalar("SELECT par FROM revisions WHERE key = ? AND estimate_version < ?");
    let par = par.bind(key).bind(Estimate::VERSION).fetch_optional(&mut *db).await?;
    let Some(par) = par else { return Ok(()) };
    feed::note_proof(db, key, par, rating).await?;
    let update =
        sqlx::query("UPDATE revisions SET difficulty = ?, estimate_version = ? WHERE key = ?");
    update.bind(rating).bind(Estimate::VERSION).bind(key).execute(db).await.map(drop)
}
