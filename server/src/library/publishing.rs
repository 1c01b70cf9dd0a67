//! Giving a level to everyone, and taking it back.

use std::sync::Arc;

use serde_json::Value;
use turnstone_shared::api::{Publication, PublishRequest};
use turnstone_shared::game::GameKind;

use super::proof::Proof;
use super::{Checked, Library, NO_LEVEL};
use crate::error::{Error, Result};
use crate::store::{Listing, PlayerKey};
use crate::{catalog, text};

impl Library {
    pub async fn publish(
        &self,
        id: &str,
        author: PlayerKey,
        request: PublishRequest,
    ) -> Result<Publication> {
        let draft = self.own_draft(id, author).await?;
        if draft.hidden {
            return Err(Error::LevelHidden);
        }
        if request.version.is_some_and(|version| version != draft.version) {
            return Err(Error::DraftConflict);
        }
        let checked = self.check(draft).await?;
        let mut revision = checked.revision(id.to_owned());
        if revision.game.kind == GameKind::Puzzle {
            let proof = self.prove(id, author, &checked, request.solution).await?;
            (revision.proof, revision.par) = (Some(proof.actions), Some(proof.turns));
            revision.difficulty = proof.difficulty;
        }
        let listing = Listing {
            folded_name: text::fold(&checked.name),
            picture: checked.picture(),
            secret: catalog::is_secret(&*checked.level),
        };
        let published = self.store.write.publish(revision, listing, self.clock.now()).await?;
        let published = published.ok_or(NO_LEVEL)?;
        Ok(Publication { id: published.level, revision: published.number, par: published.par })
    }

    /// Sessions that are under way go on.
    pub async fn unpublish(&self, id: &str, author: PlayerKey) -> Result<()> {
        self.require_author(id, author).await?;
        Ok(self.store.write.unpublish(id).await?)
    }

    /// Wins of other revisions are tried too, so that a new name needs no new proof.
    async fn prove(
        &self,
        id: &str,
        author: PlayerKey,
        checked: &Checked,
        solution: Option<Vec<Value>>,
    ) -> Result<Proof> {
        let past_wins = self.store.read.past_wins(id, author, &checked.file).await?;
        let level = Arc::clone(&checked.level);
        self.workers.run(move || Proof::shortest(&*level, solution.as_deref(), &past_wins)).await
    }
}
