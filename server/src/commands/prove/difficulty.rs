//! Keeps each game's `difficulty.toml` true to the solver's estimates.

use std::fs;

use anyhow::{Context, Result};
use turnstone_shared::api::{LevelId, Rating};
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::search::{AnySolver, Estimate};

use super::{Finding, Mark, Options};
use crate::commands::estimates;
use crate::services::catalog::shipped::Ratings;

const PREAMBLE: &str =
    "# The solver's estimates. `turnstone prove levels --write` writes this file.\n";

impl Options {
    /// Estimates a level along its proof, which is known to win.
    pub(super) fn estimate(&self, stem: &str, solver: &dyn AnySolver) -> Result<Estimate> {
        let proof = self.read(&format!("{stem}.proof.jsonl"))?.unwrap_or_default();
        estimates::along(solver, proof.parse::<Proof>()?.actions())
    }

    /// Holds a level's rating against the one that is listed.
    pub(super) fn settle_difficulty(
        &self,
        game: &str,
        id: &LevelId,
        rating: Rating,
    ) -> Result<Finding> {
        let path = format!("{game}/difficulty.toml");
        let mut ratings: Ratings = toml::from_str(&self.read(&path)?.unwrap_or_default())
            .with_context(|| format!("in {path}"))?;
        let listed = ratings.insert(id.clone(), rating);
        let found = format!("difficulty {rating}");
        if listed == Some(rating) {
            return Ok((Mark::Proven, found));
        }
        let Some(folder) = self.folder.as_ref().filter(|_| self.write) else {
            let listed = listed.map_or("none".to_owned(), |listed| listed.to_string());
            return Ok((Mark::Failed, format!("{found}, but {path} has {listed} (--write)")));
        };
        ratings.retain(|id, _| folder.join(format!("{game}/{id}.json")).exists());
        let lines: String =
            ratings.iter().map(|(id, it)| format!("{:?} = {it}\n", id.as_str())).collect();
        fs::write(folder.join(&path), PREAMBLE.to_owned() + &lines)
            .with_context(|| format!("cannot write {path}"))?;
        Ok((Mark::Proven, format!("{found}, written")))
    }
}
