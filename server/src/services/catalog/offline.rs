//! The puzzle campaigns as one document, for devices to keep.

use sha2::{Digest, Sha256};
use turnstone_shared::api::{OfflineLevel, OfflineLevels};
use turnstone_shared::core::json::json;

use super::{Catalog, CatalogLevel};

/// [`OfflineLevels`], written out once.
pub struct OfflineDocument {
    pub json: String,
    /// Changes whenever the text does.
    pub version: String,
}

impl Catalog {
    pub fn offline_document(&self) -> &OfflineDocument {
        self.offline.get_or_init(|| {
            let is_puzzle = |level: &&CatalogLevel| level.revision.level.contest().is_none();
            let levels = self.levels.iter().filter(is_puzzle).map(|level| OfflineLevel {
                summary: level.summary.clone(),
                file: level.revision.record.file.clone(),
            });
            let levels = OfflineLevels { games: self.games.clone(), levels: levels.collect() };
            let json = json(&levels).get().to_owned();
            OfflineDocument { version: hex::encode(&Sha256::digest(&json)[..8]), json }
        })
    }
}
