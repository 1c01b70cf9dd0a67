//! Reading the text of a draft.

use std::sync::Arc;

use turnstone_shared::api::{LevelId, LevelSummary};
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::core::limits;
use turnstone_shared::core::problem::Problem;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::level_file::{Loaded, Source};

use crate::platform::error::{Error, Result};
use crate::platform::lru::Lru;
use crate::services::catalog::{self, Fingerprint};
use crate::store::{DraftContent, NewRevision};

/// A checked draft, with its level and its file, for each byte of that file.
const BYTES_PER_FILE_BYTE: usize = 5;
const WARNING_BYTES: usize = 256;

/// A draft without errors.
#[derive(Clone)]
pub struct Checked {
    pub name: String,
    pub level: Arc<dyn AnyLevel>,
    /// In its normal form.
    pub file: Json,
    pub warnings: Vec<Problem>,
}

/// The drafts that have been checked lately. One that is saved is usually tested next.
pub struct DraftCache(Lru<Fingerprint, Checked>);

impl DraftCache {
    pub fn new(bytes: usize) -> Self {
        Self(Lru::new(bytes))
    }

    pub fn check(&self, game: &dyn AnyGame, text: &str) -> Result<Checked> {
        let key = catalog::fingerprint(game.info().id, game.info().rules_version, text);
        if let Some(checked) = self.0.get(&key) {
            return Ok(checked);
        }
        let checked = Checked::read(game, text)?;
        let warnings = checked.warnings.len() * WARNING_BYTES;
        self.0.insert(
            key,
            checked.clone(),
            checked.file.get().len() * BYTES_PER_FILE_BYTE + warnings,
        );
        Ok(checked)
    }
}

impl Checked {
    fn read(game: &dyn AnyGame, text: &str) -> Result<Self> {
        let Loaded { header, level, warnings } =
            game.load(&Source::new(text)?).map_err(Error::InvalidLevel)?;
        let file = level.normalised(&header);
        // A revision is read again whenever it is played, so it must fit the limit too.
        if file.get().len() > limits::LEVEL_FILE_BYTES {
            return Err(Error::LevelTooLarge);
        }
        Ok(Self { name: header.name, level, file, warnings })
    }

    pub fn revision(&self, level: &LevelId) -> NewRevision {
        NewRevision {
            level: level.clone(),
            game: self.level.game(),
            name: self.name.clone(),
            file: self.file.clone(),
            proof: None,
            par: None,
            difficulty: None,
        }
    }

    pub fn summary(&self, level: &LevelId) -> LevelSummary {
        LevelSummary {
            id: level.clone().into(),
            game: self.level.game().id.to_owned(),
            name: self.name.clone(),
            description: String::new(),
            tags: Vec::new(),
            revision: 0,
            chapter: None,
            setting: None,
            par: None,
            difficulty: None,
            teaches: Vec::new(),
            picture: catalog::picture(&*self.level),
            secret: catalog::holds_secret(&*self.level),
            credit: None,
        }
    }

    /// For lists.
    pub fn picture(&self) -> Json {
        json(&catalog::listed_picture(&*self.level))
    }

    pub fn content(&self, text: String) -> DraftContent {
        DraftContent {
            text,
            name: self.name.clone(),
            file: Some(self.file.clone()),
            picture: Some(self.picture()),
        }
    }
}

/// What to store of a draft's text, whatever is wrong with it.
pub fn content(cache: &DraftCache, game: &dyn AnyGame, text: String) -> Result<DraftContent> {
    if text.len() > limits::LEVEL_FILE_BYTES {
        return Err(Error::LevelTooLarge);
    }
    Ok(match cache.check(game, &text) {
        Ok(checked) => checked.content(text),
        Err(_) => {
            let name = Source::new(&text).unwrap_or_default().name();
            DraftContent { text, name, file: None, picture: None }
        }
    })
}
