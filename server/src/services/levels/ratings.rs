//! Rating anew the levels whose difficulty an earlier release worked out.

use anyhow::Context;
use turnstone_shared::engine::proof::Proof;

use super::{Levels, proving};
use crate::platform::error::Result;
use crate::platform::workers;
use crate::store::RevisionKey;

impl Levels {
    /// Takes one level at a time, the newest first. Each shows its old rating until its turn.
    pub async fn update_ratings(&self) -> Result<()> {
        let mut last = None;
        while let Some(outdated) = self.store.read.outdated_rating(last).await? {
            last = Some(outdated.key);
            if let Err(error) = self.rate(outdated.key, &outdated.proof).await {
                tracing::error!(?error, revision = ?outdated.key, "could not rate a level anew");
            }
        }
        Ok(())
    }

    async fn rate(&self, key: RevisionKey, proof: &str) -> Result<()> {
        let revision = self.load(key).await?;
        let proof: Proof = proof.parse().context("reading the stored proof")?;
        let estimate = move || proving::estimate(&*revision.level, &proof);
        let rating = workers::in_background("rating", estimate).await?;
        Ok(self.store.write.replace_rating(key, rating).await?)
    }
}
