//! A stored revision of any level, loaded and ready to be played.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use turnstone_shared::api::LevelSummary;
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::level_file::{Loaded, Source};
use turnstone_shared::games;

use super::Fingerprint;
use super::likeness::likeness;
use super::pictures::{PICTURE_SEED, opening};
use crate::store::RevisionRecord;

/// A loaded level, for each byte of its file.
const LEVEL_BYTES_PER_FILE_BYTE: usize = 4;

/// Under one version of the rules.
pub struct Revision {
    pub record: RevisionRecord,
    pub level: Arc<dyn AnyLevel>,
    pub board: Json,
    /// Whether it is one of this release's own levels, all of whose turns are quick.
    pub is_shipped: bool,
    pub(super) likeness: OnceLock<Fingerprint>,
}

impl Revision {
    pub fn load(record: RevisionRecord, rules_version: u32) -> Result<Self> {
        let game = games::find_version(&record.game, rules_version)
            .with_context(|| format!("no version {rules_version} of `{}`", record.game))?;
        let loaded = load_valid(game, record.file.get())
            .with_context(|| format!("in revision {} of {}", record.number, record.level))?;
        Ok(Self::new(record, loaded.level))
    }

    pub fn new(record: RevisionRecord, level: Arc<dyn AnyLevel>) -> Self {
        Self { record, board: level.board(), level, is_shipped: false, likeness: OnceLock::new() }
    }

    /// The same for revisions that play alike.
    pub fn likeness(&self) -> &Fingerprint {
        self.likeness.get_or_init(|| likeness(&*self.level))
    }

    /// An estimate of the bytes that its loaded level holds.
    pub fn level_weight(&self) -> usize {
        self.record.file.get().len() * LEVEL_BYTES_PER_FILE_BYTE
    }

    /// What the revision itself says. It knows nothing of campaigns or authors.
    pub fn summary(&self) -> LevelSummary {
        self.summary_on_seed(PICTURE_SEED)
    }

    /// Pictures what anyone sees who opens a session with this seed.
    pub fn summary_on_seed(&self, seed: &str) -> LevelSummary {
        let record = &self.record;
        LevelSummary {
            id: record.level.clone().into(),
            game: record.game.clone(),
            name: record.name.clone(),
            description: String::new(),
            tags: Vec::new(),
            revision: record.number,
            chapter: None,
            setting: None,
            par: record.par,
            difficulty: record.difficulty,
            teaches: Vec::new(),
            picture: opening(&*self.level, seed),
            secret: holds_secret(&*self.level),
            credit: None,
        }
    }
}

/// Loads a level that was valid when it was stored.
pub fn load_valid(game: &dyn AnyGame, file: &str) -> Result<Loaded<Arc<dyn AnyLevel>>> {
    let source = Source::stored(file).map_err(|problem| anyhow!("{problem}"))?;
    game.load(&source).map_err(|problems| {
        anyhow!(problems.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    })
}

/// Whether the level's file gives away a secret of the game.
pub fn holds_secret(level: &dyn AnyLevel) -> bool {
    level.contest().is_some_and(|contest| contest.secret_file)
}
