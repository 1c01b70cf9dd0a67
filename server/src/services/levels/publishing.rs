//! Giving a level to everyone, and taking it back.

use std::sync::Arc;

use turnstone_shared::api::{Publication, PublishRequest, RecordsAtStake};
use turnstone_shared::core::game::GameKind;
use turnstone_shared::engine::proof::Proof;

use super::proving::{self, Proven};
use super::{Checked, Levels};
use crate::platform::error::{Error, Result};
use crate::platform::names;
use crate::platform::scheduler::{Priority, Work};
use crate::services::access::{NO_LEVEL, OwnedLevel};
use crate::services::catalog;
use crate::store::{Listing, PlayerKey, RankedFile, RevisionKey};

impl Levels {
    pub async fn publish(
        &self,
        level: &OwnedLevel,
        request: PublishRequest,
    ) -> Result<Publication> {
        let checked = self.draft_to_share(level, request.version).await?;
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
        let inherited = self.inherited_records(level, &checked).await?;
        let published = self.store.write.publish(revision, inherited, listing, self.clock.now());
        let published = published.await?.ok_or(NO_LEVEL)?;
        Ok(Publication { id: published.level, revision: published.number, par: published.par })
    }

    pub async fn records_at_stake(&self, level: &OwnedLevel) -> Result<RecordsAtStake> {
        let checked = self.check(self.draft_record(level.id()).await?).await?;
        let Some((present, winners)) = self.store.read.published_records(level.id()).await? else {
            return Ok(RecordsAtStake { resets: false, winners: 0 });
        };
        let resets = self.inherited_records(level, &checked).await? != Some(present);
        Ok(RecordsAtStake { resets, winners })
    }

    /// Sessions that are under way go on.
    pub async fn unpublish(&self, level: &OwnedLevel) -> Result<()> {
        Ok(self.store.write.unpublish(level.id()).await?)
    }

    /// The draft, unless it has left `version` behind or would bring a hidden level back.
    pub(super) async fn draft_to_share(
        &self,
        level: &OwnedLevel,
        version: Option<u32>,
    ) -> Result<Checked> {
        level.require_shareable()?;
        let draft = self.draft_record(level.id()).await?;
        if version.is_some_and(|version| version != draft.version) {
            return Err(Error::DraftConflict);
        }
        let checked = self.check(draft).await?;
        self.require_unlike_hidden(level.author(), &checked).await?;
        Ok(checked)
    }

    pub(super) async fn require_unlike_hidden(
        &self,
        author: PlayerKey,
        checked: &Checked,
    ) -> Result<()> {
        let hidden = self.store.read.hidden_files(author, checked.level.game().id).await?;
        if !hidden.is_empty() && self.first_alike(checked, hidden).await?.is_some() {
            return Err(Error::CopyOfHiddenLevel);
        }
        Ok(())
    }

    pub(super) async fn inherited_records(
        &self,
        level: &OwnedLevel,
        checked: &Checked,
    ) -> Result<Option<RevisionKey>> {
        let files = self.store.read.files_with_records(&checked.revision(level.id())).await?;
        self.first_alike(checked, files).await
    }

    async fn first_alike(
        &self,
        checked: &Checked,
        files: Vec<RankedFile>,
    ) -> Result<Option<RevisionKey>> {
        let level = Arc::clone(&checked.level);
        let compare = move |work: &mut Work| {
            // The answer decides what is stored, so it is never cut short.
            let files = files.into_iter().inspect(|_| _ = work.check());
            Ok(catalog::first_alike(&*level, files))
        };
        self.scheduler.run(Priority::Interactive, compare).await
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
        let prove = move |work: &mut Work| proving::shortest(&*level, solution, &past_wins, work);
        self.scheduler.run(Priority::Interactive, prove).await
    }
}
