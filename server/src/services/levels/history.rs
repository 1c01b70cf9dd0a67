//! What a level has been: its revisions, and the snapshots of its draft.

use turnstone_shared::api::{DraftSnapshot, DraftSnapshotSummary, Page, RevisionSummary};
use turnstone_shared::core::json::Json;

use super::{Content, Levels};
use crate::platform::error::{Error, Result};
use crate::services::access::{OwnedLevel, VisibleLevel};
use crate::services::paging::page;
use crate::store::{DraftSnapshotRecord, ListedRevision, Window};

const NO_REVISION: Error = Error::NotFound("revision");

impl Levels {
    /// The newest first.
    pub async fn revisions(
        &self,
        level: &OwnedLevel,
        window: Window,
    ) -> Result<Page<RevisionSummary>> {
        Ok(page(self.store.read.revisions(level.id(), window).await?, revision_summary))
    }

    /// The file of exactly this revision, or without a number the level's [`Levels::file`].
    pub async fn file_at(&self, level: &VisibleLevel, revision: Option<u32>) -> Result<Json> {
        let Some(number) = revision else { return self.file(level).await };
        if level.opens_every_revision() {
            return self.store.read.revision_file(level.id(), number).await?.ok_or(NO_REVISION);
        }
        match self.content(level).await? {
            Content::Revision(shown) if shown.record.number == number => self.file(level).await,
            _ => Err(NO_REVISION),
        }
    }

    /// The newest first.
    pub async fn draft_snapshots(&self, level: &OwnedLevel) -> Result<Vec<DraftSnapshotSummary>> {
        let snapshots = self.store.read.draft_snapshots(level.id()).await?;
        Ok(snapshots.into_iter().map(snapshot_summary).collect())
    }

    pub async fn draft_snapshot(&self, level: &OwnedLevel, version: u32) -> Result<DraftSnapshot> {
        let found = self.store.read.draft_snapshot(level.id(), version).await?;
        let found = found.ok_or(Error::NotFound("snapshot"))?;
        Ok(DraftSnapshot { snapshot: snapshot_summary(found.snapshot), text: found.text })
    }

    pub async fn take_draft_snapshot(&self, level: &OwnedLevel) -> Result<()> {
        let id = level.id().clone();
        let bytes = self.draft_record(&id).await?.text.len();
        Ok(self.store.write.take_draft_snapshot(id, bytes, self.clock.now()).await?)
    }
}

fn revision_summary(record: ListedRevision) -> RevisionSummary {
    RevisionSummary {
        revision: record.number,
        name: record.name,
        created_at: record.created_at,
        par: record.par,
        difficulty: record.difficulty,
        published: record.is_published,
        playtest: record.has_playtest,
    }
}

fn snapshot_summary(record: DraftSnapshotRecord) -> DraftSnapshotSummary {
    DraftSnapshotSummary { version: record.version, name: record.name, saved_at: record.saved_at }
}
