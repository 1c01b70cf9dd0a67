//! Rating the levels whose difficulty an earlier release worked out, or an import had no time for.

use std::time::Duration;

use anyhow::Context;
use turnstone_shared::engine::proof::Proof;

use super::{Levels, proving};
use crate::platform::error::Result;
use crate::platform::scheduler::{Priority, Work};
use crate::store::RevisionKey;

/// Ten times that of a level which is being published, since play may take most of it.
const LONGEST_RATING: Duration = Duration::from_secs(100);

impl Levels {
    /// Takes one level at a time, the newest first. Each shows its old rating until its turn.
    pub async fn update_ratings(&self) -> Result<()> {
        let _alone = self.rating.lock().await;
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
        let estimate = move |work: &mut Work| {
            work.limit_time(LONGEST_RATING);
            Ok(proving::estimate(&*revision.level, &proof, work))
        };
        let rating = self.scheduler.run(Priority::Background, estimate).await?;
        Ok(self.store.write.replace_rating(key, rating).await?)
    }
}
