//! Publishing all of a pack's drafts by one action.

use std::time::{Duration, Instant};

use turnstone_shared::api::{
    OwnLevel, PackPublication, PackPublishRequest, Publication, PublishRequest, RecordsAtStake,
    RefusedLevel,
};
use turnstone_shared::core::json::parse;
use turnstone_shared::engine::search::Answer;

use super::{Packs, blame, refused};
use crate::platform::error::{Error, Result};
use crate::services::access::OwnedCollection;
use crate::store::PlayerKey;

/// No level is begun after this long, so that the reply comes before a proxy gives up on it.
const LONGEST_RUN: Duration = Duration::from_secs(30);

const OUT_OF_TIME: &str = "The time ran out before its turn. Publish the pack again to go on.";
const UNWINNABLE: &str = "The solver has shown that it cannot be won.";
const UNPROVEN: &str = "The solver found no win in its time. Win it yourself in Test, or publish \
                        it from the editor, whose solver searches for longer.";

enum Outcome {
    Published(Publication),
    Refused(RefusedLevel),
}

impl Packs {
    /// Each level stands or falls alone. The pack is listed once none is refused.
    pub async fn publish(
        &self,
        pack: &OwnedCollection,
        request: PackPublishRequest,
    ) -> Result<PackPublication> {
        let record = pack.record();
        if record.levels.is_empty() {
            return Err(Error::InvalidOptions("The pack has no levels to publish."));
        }
        let began = Instant::now();
        let mut published = Vec::new();
        let mut refusals = Vec::new();
        for draft in self.drafts(pack).await?.iter().filter(|it| it.changed || it.hidden) {
            if began.elapsed() > LONGEST_RUN {
                refusals.push(refused(draft, OUT_OF_TIME));
                continue;
            }
            match self.publish_draft(draft, record.owner.key, request.reset_records).await {
                Ok(Outcome::Published(publication)) => published.push(publication),
                Ok(Outcome::Refused(refusal)) => refusals.push(refusal),
                Err(error) => refusals.push(blame(draft, error)?),
            }
        }
        if refusals.is_empty() {
            self.set_listed(pack, true).await?;
        }
        let listed = (refusals.is_empty() || record.is_listed) && !record.is_hidden;
        Ok(PackPublication { published, refused: refusals, listed })
    }

    async fn publish_draft(
        &self,
        draft: &OwnLevel,
        owner: PlayerKey,
        may_reset_records: bool,
    ) -> Result<Outcome> {
        let level = self.access.own_level(&draft.id, owner).await?;
        level.require_shareable()?;
        let RecordsAtStake { resets, winners } = self.levels.records_at_stake(&level).await?;
        if resets && winners > 0 && !may_reset_records {
            return Ok(Outcome::Refused(resets_records(draft, winners)));
        }
        // The solver is asked even if the author has a win, which would often make too easy a par.
        let solution = match self.levels.solve_draft(&level).await? {
            Some(Answer::Solved(win)) => Some(win.actions().flat_map(parse).collect()),
            Some(Answer::Unsolvable) => return Ok(Outcome::Refused(refused(draft, UNWINNABLE))),
            Some(Answer::Unknown(_)) | None => None,
        };
        let request = PublishRequest { solution, version: Some(draft.version) };
        match self.levels.publish(&level, request).await {
            Err(Error::ProofNeeded) => Ok(Outcome::Refused(refused(draft, UNPROVEN))),
            published => published.map(Outcome::Published),
        }
    }
}

fn resets_records(draft: &OwnLevel, winners: u32) -> RefusedLevel {
    let players = if winners == 1 { "player" } else { "players" };
    let detail = format!(
        "Its edit may change how it plays, so its leaderboard would start afresh, and {winners} \
         {players} who won it would go back to one star."
    );
    RefusedLevel { resets_records: true, ..refused(draft, detail) }
}
