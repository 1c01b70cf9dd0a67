//! A level to simulate.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::AnyNoisySolver;

use crate::commands::files;
use crate::services::catalog::shipped;

pub struct Subject {
    /// A shipped level's id, or the path of a file.
    pub name: String,
    pub is_shipped: bool,
    pub level: Arc<dyn AnyLevel>,
    proof: Option<Proof>,
}

impl Subject {
    pub fn find(name: &Path) -> Result<Self> {
        let mut shipped = shipped::campaigns()?.iter().flat_map(|campaign| &campaign.levels);
        if let Some(found) = shipped.find(|level| name == Path::new(level.id.as_str())) {
            return Ok(Self {
                name: found.id.to_string(),
                is_shipped: true,
                level: Arc::clone(&found.level),
                proof: found.proof.clone(),
            });
        }
        ensure!(name.exists(), "{} is neither a shipped level's id nor a file", name.display());
        let proof = files::read_text(&name.with_extension("proof.jsonl")).ok().flatten();
        Ok(Self {
            name: name.display().to_string(),
            is_shipped: false,
            level: files::load_level(name)?.level,
            proof: proof.and_then(|text| text.parse().ok()),
        })
    }

    /// `None` for a contest. Without a readable proof, this searches for a win first.
    pub fn noisy_solver(&self) -> Option<Box<dyn AnyNoisySolver>> {
        Some(self.level.solver()?.noisy(self.proof.as_ref().map(Proof::actions)))
    }
}
