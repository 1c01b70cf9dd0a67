//! Reporting levels, and what admins decide about them.

use turnstone_shared::api::{About, FlaggedLevel, LevelId, NewReport, Page, Player, Report};
use turnstone_shared::core::limits;

use super::Community;
use crate::platform::error::{Error, Result};
use crate::services::access::{Admin, ListedLevel};
use crate::services::paging::page;
use crate::store::{FlaggedLevelRecord, PlayerKey, ReportRecord, Window};

impl Community {
    /// Replaces the player's earlier report of the level.
    pub async fn report(
        &self,
        level: &ListedLevel,
        player: PlayerKey,
        NewReport { reason, note }: NewReport,
    ) -> Result<()> {
        check_length(&note)?;
        Ok(self.store.write.add_report(level.id(), player, reason, &note, self.clock.now()).await?)
    }

    pub async fn flagged_levels(&self, _: &Admin, window: Window) -> Result<Page<FlaggedLevel>> {
        Ok(page(self.store.read.flagged_levels(window).await?, flagged_level))
    }

    /// Settles the level's reports either way.
    pub async fn moderate(&self, admin: &Admin, level: &LevelId, hidden: bool) -> Result<()> {
        if !self.store.write.moderate(level, hidden, self.clock.now()).await? {
            return Err(Error::NotFound("community level"));
        }
        let admin = admin.player().id.as_str();
        tracing::info!(admin, level = level.as_str(), hidden, "moderated a level");
        Ok(())
    }
}

/// Of a note to an author, or that of a report.
pub(super) fn check_length(note: &str) -> Result<()> {
    if note.chars().count() > limits::NOTE_CHARS {
        return Err(Error::InvalidText("A note has at most 500 characters."));
    }
    Ok(())
}

fn flagged_level(record: FlaggedLevelRecord) -> FlaggedLevel {
    let report = |ReportRecord { reporter, reason, note, created_at }| Report {
        reporter,
        reason,
        note,
        created_at,
    };
    let About { description, tags } = record.about.into();
    FlaggedLevel {
        id: record.level,
        game: record.game,
        name: record.name,
        description,
        tags,
        author: Player { id: record.author_id, name: record.author_name },
        picture: record.picture,
        hidden: record.hidden,
        reports: record.reports.into_iter().map(report).collect(),
        settled_reports: record.settled_reports.into_iter().map(report).collect(),
    }
}
