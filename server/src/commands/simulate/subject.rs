//! A level to simulate.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::Value;
use turnstone_shared::erased::AnyLevel;
use turnstone_shared::search::AnyNoisySolver;

use crate::commands::files;
use crate::shipped;

pub struct Subject {
    /// A shipped level's id, or the path of a file.
    pub name: String,
    pub is_shipped: bool,
    pub level: Arc<dyn AnyLevel>,
    proof: Option<String>,
}

impl Subject {
    pub fn find(name: &Path) -> Result<Self> {
        let mut shipped = shipped::campaigns()?.iter().flat_map(|campaign| &campaign.levels);
        if let Some(found) = shipped.find(|level| name == Path::new(&level.id)) {
            let (level, proof) = (Arc::clone(&found.level), found.proof.map(str::to_owned));
            return Ok(Self { name: found.id.clone(), is_shipped: true, level, proof });
        }
        ensure!(name.exists(), "{} is neither a shipped level's id nor a file", name.display());
        Ok(Self {
            name: name.display().to_string(),
            is_shipped: false,
            level: files::load_level(name)?.level,
            proof: fs::read_to_string(name.with_extension("proof.jsonl")).ok(),
        })
    }

    /// `None` for a contest. Without a readable proof, this searches for a win first.
    pub fn noisy_solver(&self) -> Option<Box<dyn AnyNoisySolver>> {
        let read = |proof: &str| -> Option<Vec<Value>> {
            serde_json::Deserializer::from_str(proof).into_iter().map(Result::ok).collect()
        };
        let proof = self.proof.as_deref().and_then(read);
        Some(self.level.solver()?.noisy(proof.as_deref()))
    }
}
