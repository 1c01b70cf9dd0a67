//! The games and their shipped levels, each level at its current revision.

use std::sync::Arc;

use anyhow::Context;
use turnstone_shared::api::{GameSummary, Json, LevelSummary, Picture};
use turnstone_shared::erased::AnyLevel;
use turnstone_shared::game::{Seat, Setup};
use turnstone_shared::games;

use crate::error::{Error, Result};
use crate::shipped::{self, Campaign, ShippedLevel};
use crate::store::{NewRevision, RevisionKey, RevisionRecord, Store};

/// Pictures must not change from one request to the next, nor show a game that anyone is playing.
const PICTURE_SEED: &str = "picture";

/// A stored revision, ready to be played under one version of the rules.
pub struct Revision {
    pub record: RevisionRecord,
    pub level: Arc<dyn AnyLevel>,
    pub board: Json,
}

pub struct Listed {
    pub summary: LevelSummary,
    pub revision: Arc<Revision>,
}

pub struct Catalog {
    games: Vec<GameSummary>,
    levels: Vec<Listed>,
}

impl Catalog {
    /// Stores a new revision of each shipped level that differs from its last.
    pub async fn install(store: &Store, campaigns: &[Campaign], now: i64) -> anyhow::Result<Self> {
        let shipped = || campaigns.iter().flat_map(|campaign| &campaign.levels);
        let records = store.write.revise(shipped().map(new_revision).collect(), now).await;
        let records = records.context("storing the shipped levels")?;
        let levels: Vec<_> = shipped().zip(records).map(list).collect();
        let games = campaigns.iter().map(|campaign| summarise(campaign, &levels)).collect();
        Ok(Self { games, levels })
    }

    pub fn games(&self) -> &[GameSummary] {
        &self.games
    }

    /// In the order of play.
    pub fn levels(&self) -> &[Listed] {
        &self.levels
    }

    pub fn level(&self, id: &str) -> Result<&Listed> {
        self.levels.iter().find(|level| level.summary.id == id).ok_or(Error::NotFound("level"))
    }

    /// A revision that is current, and so is already loaded.
    pub fn current(&self, key: RevisionKey, rules_version: u32) -> Option<Arc<Revision>> {
        let is_wanted = |revision: &&Arc<Revision>| {
            (revision.record.key, revision.level.game().rules_version) == (key, rules_version)
        };
        self.levels.iter().map(|level| &level.revision).find(is_wanted).cloned()
    }
}

impl Revision {
    pub fn load(record: RevisionRecord, rules_version: u32) -> anyhow::Result<Self> {
        let game = games::find_version(&record.game, rules_version)
            .with_context(|| format!("no version {rules_version} of `{}`", record.game))?;
        let loaded = shipped::load(game, record.file.get())
            .with_context(|| format!("in revision {} of {}", record.number, record.level))?;
        Ok(Self::new(record, loaded.level))
    }

    pub fn new(record: RevisionRecord, level: Arc<dyn AnyLevel>) -> Self {
        Self { record, board: level.board(), level }
    }
}

pub fn picture(level: &dyn AnyLevel) -> Picture {
    opening(level, PICTURE_SEED)
}

/// What anyone sees who opens a session with this seed.
pub fn opening(level: &dyn AnyLevel, seed: &str) -> Picture {
    let view = level.start(&Setup { seed: seed.to_owned() }).view(Seat::FIRST);
    Picture { board: level.board(), view }
}

/// Whether the level's file gives away a secret of the game.
pub fn is_secret(level: &dyn AnyLevel) -> bool {
    level.contest().is_some_and(|terms| terms.secret_file)
}

fn new_revision(shipped: &ShippedLevel) -> NewRevision {
    NewRevision {
        level: shipped.id.clone(),
        game: shipped.level.game(),
        name: shipped.name.clone(),
        file: shipped.file.clone(),
        proof: shipped.proof.map(str::to_owned),
        par: shipped.par,
        difficulty: shipped.difficulty,
    }
}

fn list((shipped, record): (&ShippedLevel, RevisionRecord)) -> Listed {
    let revision = Revision::new(record, Arc::clone(&shipped.level));
    let summary = LevelSummary {
        id: shipped.id.clone(),
        game: revision.record.game.clone(),
        name: shipped.name.clone(),
        revision: revision.record.number,
        chapter: Some(shipped.chapter.clone()),
        par: shipped.par,
        difficulty: shipped.difficulty,
        teaches: shipped.teaches.clone(),
        picture: picture(&*shipped.level),
        secret: is_secret(&*shipped.level),
        credit: None,
    };
    Listed { summary, revision: Arc::new(revision) }
}

fn summarise(campaign: &Campaign, levels: &[Listed]) -> GameSummary {
    let info = campaign.game.info();
    let cover = levels.iter().find(|level| Some(&level.summary.id) == campaign.cover.as_ref());
    GameSummary {
        id: info.id.to_owned(),
        name: info.name.to_owned(),
        kind: info.kind,
        rules_version: info.rules_version,
        levels: campaign.levels.iter().map(|level| level.id.clone()).collect(),
        cover: cover.map(|level| level.summary.picture.clone()),
        contest: campaign.game.contest().map(Into::into),
    }
}
