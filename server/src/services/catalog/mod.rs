//! The games and their shipped levels, each level at its current revision.

mod cache;
mod likeness;
mod offline;
mod pictures;
mod revision;
pub mod shipped;

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use turnstone_shared::api::{GameSummary, LevelId, LevelSummary};
use turnstone_shared::engine::proof::Proof;

pub use self::cache::{Fingerprint, LevelCache, fingerprint};
pub use self::likeness::first_alike;
use self::offline::OfflineDocument;
pub use self::pictures::{listed_picture, opening, picture, shrink_stored_pictures};
pub use self::revision::{Revision, holds_secret, load_valid};
use self::shipped::{Campaign, ShippedLevel};
use crate::platform::error::{Error, Result};
use crate::store::{NewRevision, RevisionKey, RevisionRecord, Store};

pub struct Catalog {
    games: Vec<GameSummary>,
    levels: Vec<CatalogLevel>,
    offline: OnceLock<OfflineDocument>,
}

pub struct CatalogLevel {
    pub summary: LevelSummary,
    pub revision: Arc<Revision>,
    pub proof: Option<Proof>,
    /// What the first step of a hint tells of the level.
    pub idea: Option<String>,
}

impl Catalog {
    /// Stores a new revision of each shipped level that differs from its last.
    pub async fn install(store: &Store, campaigns: &[Campaign], now: i64) -> anyhow::Result<Self> {
        let shipped: Vec<_> = (campaigns.iter())
            .flat_map(|campaign| campaign.levels.iter().map(move |level| (campaign, level)))
            .collect();
        let mut revisions = Vec::new();
        for (_, level) in &shipped {
            let new = new_revision(level);
            let inherited = match store.read.current_if_unchanged(&new).await? {
                Some(_) => None,
                None => first_alike(&*level.level, store.read.files_with_records(&new).await?),
            };
            revisions.push((new, inherited));
        }
        let records = store.write.revise(revisions, now).await;
        let records = records.context("storing the shipped levels")?;
        let levels: Vec<_> = (shipped.into_iter().zip(records))
            .map(|((campaign, level), record)| catalog_level(campaign, level, record))
            .collect();
        let games = campaigns.iter().map(|campaign| summarise(campaign, &levels)).collect();
        Ok(Self { games, levels, offline: OnceLock::new() })
    }

    pub fn games(&self) -> &[GameSummary] {
        &self.games
    }

    /// In the order of play.
    pub fn levels(&self) -> &[CatalogLevel] {
        &self.levels
    }

    pub fn level(&self, id: &LevelId) -> Result<&CatalogLevel> {
        find(&self.levels, id).ok_or(Error::NotFound("level"))
    }

    /// A revision that is current, and so is already loaded.
    pub fn current(&self, key: RevisionKey, rules_version: u32) -> Option<Arc<Revision>> {
        let is_wanted = |revision: &&Arc<Revision>| {
            revision.record.key == key && revision.level.game().rules_version == rules_version
        };
        self.levels.iter().map(|level| &level.revision).find(is_wanted).cloned()
    }
}

fn find<'a>(levels: &'a [CatalogLevel], id: &LevelId) -> Option<&'a CatalogLevel> {
    levels.iter().find(|level| level.revision.record.level == *id)
}

pub(crate) fn new_revision(shipped: &ShippedLevel) -> NewRevision {
    NewRevision {
        level: shipped.id.clone(),
        game: shipped.level.game(),
        name: shipped.name.clone(),
        file: shipped.file.clone(),
        proof: shipped.proof.clone(),
        par: shipped.par,
        difficulty: shipped.difficulty,
    }
}

fn catalog_level(
    campaign: &Campaign,
    shipped: &ShippedLevel,
    record: RevisionRecord,
) -> CatalogLevel {
    let revision =
        Revision { is_shipped: true, ..Revision::new(record, Arc::clone(&shipped.level)) };
    let summary = LevelSummary {
        chapter: Some(shipped.chapter.clone()),
        setting: shipped.setting.clone(),
        teaches: shipped.teaches.clone(),
        ..revision.summary()
    };
    CatalogLevel {
        summary,
        revision: Arc::new(revision),
        proof: shipped.proof.clone(),
        idea: shipped.idea.clone().filter(|_| !campaign.is_wordless),
    }
}

fn summarise(campaign: &Campaign, levels: &[CatalogLevel]) -> GameSummary {
    let info = campaign.game.info();
    let cover = campaign.cover.as_ref().and_then(|cover| find(levels, cover));
    let extras = campaign.levels.iter().filter(|level| level.is_extra);
    GameSummary {
        id: info.id.to_owned(),
        name: info.name.to_owned(),
        kind: info.kind,
        rules_version: info.rules_version,
        levels: campaign.levels.iter().map(|level| level.id.clone()).collect(),
        extras: extras.map(|level| level.id.clone()).collect(),
        chapters: campaign.chapters.clone(),
        finale: campaign.finale.clone(),
        cover: cover.map(|level| level.summary.picture.clone()),
        contest: campaign.game.contest().map(Into::into),
        training: campaign.training.is_some(),
    }
}
