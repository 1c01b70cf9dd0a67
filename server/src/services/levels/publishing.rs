//! Giving a level to everyone, and taking it back.

use std::sync::Arc;

use turnstone_shared::api::{Publication, PublishRequest};
use turnstone_shared::core::game::GameKind;
use turnstone_shared::engine::proof::Proof;

use super::proving::{self, Proven};
use super::{Checked, Levels};
use crate::platform::error::{Error, Result};
use crate::platform::names;
use crate::services::access::{NO_LEVEL, OwnedLevel};
use crate::services::catalog;
use crate::store::Listing;

impl Levels {
    pub async fn publish(
        &self,
        level: &OwnedLevel,
        request: PublishRequest,
    ) -> Result<Publication> {
        level.require_shareable()?;
        let draft = self.draft_record(level.id()).await?;
        if request.version.is_some_and(|version| version != draft.version) {
            return Err(Error::DraftConflict);
        }
        let checked = self.check(draft).await?;
        let mut revision = checked.revision(level.id());
        if revision.game.kind == GameKind::Puzzle {
            let solution = request.solution.as_deref().map(Proof::from);
            let proven = self.prove(level, &checked, solution).await?;
            revision.proof = Some(proven.proof);
            revision.par = Some(proven.par);
            revision.difficulty = proven.difficulty;
        }
        let listing = Listing {
            folded_name: names::fold(&checked.name),
            picture: checked.picture(),
            secret: catalog::holds_secret(&*checked.level),
        };
        let published = self.store.write.publish(revision, listing, self.clock.now()).await?;
        let published = published.ok_or(NO_LEVEL)?;
        Ok(Publication { id: published.level, revision: published.number, par: published.par })
    }

    /// Sessions that are under way go on.
    pub async fn unpublish(&self, level: &OwnedLevel) -> Result<()> {
        Ok(self.store.write.unpublish(level.id()).await?)
    }

    /// Wins of other revisions are tried too, so that a new name needs no new proof.
    async fn prove(
        &self,
        level: &OwnedLevel,
        checked: &Checked,
        solution: Option<Proof>,
    ) -> Result<Proven> {
        let past_wins =
            self.store.read.past_wins(level.id(), level.author(), &checked.file).await?;
        let level = Arc::clone(&checked.level);
        self.workers.run(move || proving::shortest(&*level, solution, &past_wins)).await
    }
}
