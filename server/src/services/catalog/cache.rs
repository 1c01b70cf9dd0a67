//! Levels that have been loaded lately.

use std::sync::Arc;

use anyhow::Result;
use sha2::{Digest, Sha256};
use turnstone_shared::engine::erased::AnyLevel;

use super::Revision;
use crate::platform::lru::Lru;
use crate::store::RevisionRecord;

/// A level is known by the hash of what it was read from, so no entry can be out of date.
pub type Fingerprint = [u8; 32];

pub struct LevelCache(Lru<Fingerprint, Arc<dyn AnyLevel>>);

impl LevelCache {
    pub fn new(bytes: usize) -> Self {
        Self(Lru::new(bytes))
    }

    /// As [`Revision::load`].
    pub fn load(&self, record: RevisionRecord, rules_version: u32) -> Result<Revision> {
        let key = fingerprint(&record.game, rules_version, record.file.get());
        if let Some(level) = self.0.get(&key) {
            return Ok(Revision::new(record, level));
        }
        let revision = Revision::load(record, rules_version)?;
        self.0.insert(key, Arc::clone(&revision.level), revision.level_weight());
        Ok(revision)
    }
}

pub fn fingerprint(game: &str, rules_version: u32, text: &str) -> Fingerprint {
    Sha256::new_with_prefix(format!("{game} {rules_version} ")).chain_update(text).finalize().into()
}
