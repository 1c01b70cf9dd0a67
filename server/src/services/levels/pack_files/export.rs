//! Exporting a collection, as far as its secrets and spoilers allow.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use turnstone_shared::api::pack_file::{Carried, Entry, Label, Pack, PackedLevel, Win};
use turnstone_shared::api::{LevelId, Unranked};
use turnstone_shared::core::json::parse;
use turnstone_shared::core::limits;
use turnstone_shared::engine::erased::AnyLevel;

use super::{PackFiles, naming, refusal};
use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Work};
use crate::services::access::{self, NO_LEVEL, Version, VisibleCollection, VisibleLevel};
use crate::services::catalog::{self, Revision};
use crate::services::levels::Content;
use crate::services::levels::checked::Checked;
use crate::store::{CollectionRecord, PlayerKey};

/// After this, a draft goes without a proof.
const LONGEST_REPLAY: Duration = Duration::from_secs(5);

struct Gathered {
    pack: Pack<PackedLevel>,
    /// The levels on which the exporter could still be ranked, and whose proofs it holds.
    spoilt: Vec<LevelId>,
}

impl PackFiles {
    /// Proofs are spoilers, so the exporter leaves the leaderboards of others' puzzles that they have
    /// not won. Unless they accept that, such a pack is refused.
    pub async fn export(
        &self,
        collection: VisibleCollection,
        exporter: PlayerKey,
        accepts_spoilers: bool,
    ) -> Result<String> {
        let levels = &self.levels;
        let Gathered { pack, spoilt } = self.gather(collection.into_record(), exporter).await?;
        if !spoilt.is_empty() && !accepts_spoilers {
            return Err(Error::PackSpoiler(spoilt.len()));
        }
        let write = move |_: &mut Work| Ok(pack.write());
        let file = levels.scheduler.run(Priority::Interactive, write).await?;
        if file.len() > limits::PACK_FILE_BYTES {
            return Err(Error::PackTooLarge);
        }
        if !spoilt.is_empty() {
            let now = levels.clock.now();
            levels.store.write.unrank_on_all(exporter, spoilt, Unranked::Replay, now).await?;
        }
        Ok(file)
    }

    async fn gather(&self, collection: CollectionRecord, exporter: PlayerKey) -> Result<Gathered> {
        let read = &self.levels.store.read;
        let is_owner = collection.owner.key == exporter;
        let origin = read.collection_origin(&collection.id).await?.filter(|_| is_owner);
        let label = Label {
            id: origin.unwrap_or_else(|| collection.id.to_string()),
            author: Some(collection.claimed_author.unwrap_or(collection.owner.name)),
            about: collection.about.into(),
        };
        let mut entries: Vec<Entry<PackedLevel>> = Vec::new();
        let mut spoilt = Vec::new();
        let mut bytes = 0;
        for (index, id) in collection.levels.iter().enumerate() {
            let Some(level) = self.access.level(id).await?.view_to_export(exporter) else {
                continue;
            };
            if let Version::Shipped = level.version() {
                let name = self.levels.catalog.level(id)?.summary.name.clone();
                entries.push(Entry::Shipped { id: id.clone(), name });
                continue;
            }
            let (packed, size) = self.pack_level(index, &level).await?;
            bytes += size;
            if bytes > limits::PACK_FILE_BYTES {
                return Err(Error::PackTooLarge);
            }
            if access::is_spoiler(id, &*packed.level, read.level_history(exporter, id).await?) {
                spoilt.push(id.clone());
            }
            let mut label = self.label(id, exporter, &label.id).await?;
            let is_taken = collection.levels.contains(&label.id.as_str().into())
                || entries.iter().any(|earlier| earlier.id() == label.id);
            if is_taken {
                label.id = id.to_string();
            }
            let is_draft = matches!(level.version(), Version::Draft);
            entries.push(Entry::Carried(Carried { label, is_draft, level: packed }));
        }
        Ok(Gathered { pack: Pack { name: collection.name, label, entries }, spoilt })
    }

    /// Only the exporter's own levels go by the ids that they came with. So a level that goes back
    /// to where it came from updates the original there, and nobody can make another's file do so.
    async fn label(&self, level: &LevelId, exporter: PlayerKey, pack_id: &str) -> Result<Label> {
        let record = self.levels.store.read.level_label(level).await?.ok_or(NO_LEVEL)?;
        let keeps_origin =
            record.author == exporter && record.origin_pack.is_none_or(|pack| pack == pack_id);
        Ok(Label {
            id: record.origin.filter(|_| keeps_origin).unwrap_or_else(|| level.to_string()),
            author: Some(record.credit),
            about: record.about.into(),
        })
    }

    /// With the bytes of its normal form.
    async fn pack_level(&self, index: usize, level: &VisibleLevel) -> Result<(PackedLevel, usize)> {
        let (file, loaded, win) = match self.levels.content(level).await {
            Ok(Content::Revision(revision)) => {
                let allowed = level.require_file(catalog::holds_secret(&*revision.level));
                allowed.map_err(naming(index, &revision.record.name))?;
                let win = self.published_win(&revision).await?;
                (revision.record.file.clone(), Arc::clone(&revision.level), win)
            }
            Ok(Content::Draft(checked)) => {
                let win = self.draft_win(level, &checked).await?;
                (checked.file, checked.level, win)
            }
            Err(Error::InvalidLevel(_)) => {
                let own = self.levels.store.read.own_level(level.id()).await?;
                let message = "This draft has errors. Mend them, or take it out of the pack.";
                return Err(refusal(index, &own.ok_or(NO_LEVEL)?.0.name, message));
            }
            Err(error) => return Err(error),
        };
        let header = parse(&file).context("reading a stored level's name")?;
        Ok((PackedLevel { header, level: loaded, win }, file.get().len()))
    }

    async fn published_win(&self, revision: &Revision) -> Result<Option<Win>> {
        let proof = self.levels.store.read.proof(revision.record.key).await?;
        let Some((proof, par)) = proof.zip(revision.record.par) else { return Ok(None) };
        Ok(Some(Win { proof: proof.parse().context("reading a stored proof")?, par }))
    }

    /// The shortest of its earlier proofs and its author's wins that wins the draft as it stands.
    async fn draft_win(&self, level: &VisibleLevel, draft: &Checked) -> Result<Option<Win>> {
        let author = level.viewer().ok_or(NO_LEVEL)?;
        let wins = self.levels.store.read.past_wins(level.id(), author, &draft.file).await?;
        let loaded: Arc<dyn AnyLevel> = Arc::clone(&draft.level);
        let replay = move |work: &mut Work| {
            work.limit_time(LONGEST_REPLAY);
            let won = wins.iter().filter_map(|win| win.trimmed(&*loaded, &mut work.watcher()).ok());
            Ok(won.min_by_key(|&(_, par)| par).map(|(proof, par)| Win { proof, par }))
        };
        self.levels.scheduler.run(Priority::Interactive, replay).await
    }
}
