//! Finding and replacing difficulties that an earlier method worked out.

use sqlx::FromRow;
use turnstone_shared::api::Rating;
use turnstone_shared::engine::search::Estimate;

use super::{Reader, Result, RevisionKey, Writer};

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
        let update = sqlx::query(
            "UPDATE revisions SET difficulty = ?2, estimate_version = ?3
             WHERE key = ?1 AND estimate_version < ?3",
        );
        let update = update.bind(key).bind(rating).bind(Estimate::VERSION);
        self.run(move |db| Box::pin(async move { update.execute(db).await.map(drop) })).await
    }
}
